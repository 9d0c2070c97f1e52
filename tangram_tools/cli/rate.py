from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.app.figures import rate_all, scores_picture
from tangram_tools.app.sources import found_in, notes_on
from tangram_tools.cli.options import AsJson, Figures, Force, Jobs, Pieces, Split, Tolerance
from tangram_tools.cli.pictures import PictureFile
from tangram_tools.cli.speech import complain, exit_code, finish, note, say, say_json
from tangram_tools.errors import TangramError
from tangram_tools.notation.names import one_line


def command(
    figures: Figures,
    as_json: AsJson = False,
    plot: Annotated[Path | None, typer.Option(help="Plot the scores: .svg or .png.")] = None,
    tolerance: Tolerance = None,
    pieces: Pieces = None,
    split: Split = False,
    jobs: Jobs = None,
    force: Force = False,
) -> None:
    """Give each figure a score from 0 to 100, a level from 1 to 5, and the reasons."""
    picture = PictureFile(plot, force)
    found = found_in(figures, split=split, pieces=pieces)
    note(*notes_on(found))
    scores, codes = [], []
    with closing(rate_all(found, tolerance=tolerance, jobs=jobs)) as ratings:
        for each in ratings:
            name, rating = one_line(each.name), each.rating
            if isinstance(rating, TangramError):
                complain(rating)
                codes.append(exit_code(rating.code))
                lines = [f"{name}: not rated: {each.verdict}"]
            else:
                scores.append(rating.score)
                lines = [f"{name}: level {rating.level}, score {rating.score}", *rating.reasons]
            if as_json:
                say_json(each.as_json())
            else:
                say("\n  ".join(lines))
    if scores:
        picture.draw(partial(scores_picture, scores))
    finish(codes)
