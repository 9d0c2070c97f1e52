from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.cli.answers import EXIT_CODES
from tangram_tools.cli.common import (
    AsJson,
    Figures,
    Force,
    Jobs,
    Split,
    Tolerance,
    complain,
    finish,
    note,
    say,
    say_json,
    with_progress,
)
from tangram_tools.errors import TangramError
from tangram_tools.figures.exact import UnsolvedError
from tangram_tools.figures.rating.score import Rating, rate
from tangram_tools.importers.loader import find_figures
from tangram_tools.parallel import in_parallel
from tangram_tools.solver.answer import Verdict
from tangram_tools.storage.found import Found, Unreadable
from tangram_tools.storage.signed_picture import check_picture_path


def command(
    figures: Figures,
    as_json: AsJson = False,
    plot: Annotated[Path | None, typer.Option(help="Plot the scores: .svg or .png.")] = None,
    tolerance: Tolerance = None,
    split: Split = False,
    jobs: Jobs = None,
    force: Force = False,
) -> None:
    """Give each figure a score from 0 to 100, a level from 1 to 5, and the reasons."""
    check_picture_path(plot, force)
    found = list(find_figures(figures, split=split))
    scores, codes = [], []
    with closing(in_parallel(partial(_rate, tolerance), found, jobs)) as ratings:
        for entry, rating in zip(found, with_progress(ratings, len(found), "Rating"), strict=True):
            if isinstance(rating, Rating):
                scores.append(rating.score)
                row = {"score": rating.score, "level": rating.level, "reasons": rating.reasons}
                words = f"{entry.name}: level {rating.level}, score {rating.score}"
                text = "\n  ".join((words, *rating.reasons))
            else:
                complain(rating)
                verdict = rating.verdict if isinstance(rating, UnsolvedError) else Verdict.INVALID
                codes.append(EXIT_CODES[verdict])
                row = {"score": None, "level": None, "reasons": [rating.cause], "verdict": verdict}
                text = f"{entry.name}: not rated: {verdict}"
            if as_json:
                say_json({"name": entry.name, **row})
            else:
                say(text)
    if plot and scores:
        from tangram_tools.drawing.charts import plot_scores

        plot_scores(scores, plot)
        note(f"Wrote {plot}.")
    finish(codes)


def _rate(tolerance: float | None, found: Found) -> Rating | TangramError:
    if isinstance(found, Unreadable):
        return found.error
    try:
        return rate(found, tolerance=tolerance)
    except UnsolvedError as error:
        return error
