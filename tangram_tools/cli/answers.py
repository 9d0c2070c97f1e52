"""What `solve` and `verify` share: their options, and the answers as JSON, words or a picture."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from tangram_tools.cli.common import (
    AsJson,
    ExitCode,
    Figures,
    Force,
    Jobs,
    Split,
    Tolerance,
    complain,
    count,
    finish,
    note,
    pieces_json,
    say,
    say_json,
    with_progress,
)
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.outline import Outline
from tangram_tools.importers.loader import find_figures
from tangram_tools.parallel import in_parallel
from tangram_tools.pieces.checker import EXACT_MISFIT
from tangram_tools.solver.answer import Answer, Verdict
from tangram_tools.solver.policy import DEFAULT_TIME_LIMIT, check_options, solve
from tangram_tools.storage.found import Found, Unreadable
from tangram_tools.storage.signed_picture import check_picture_path

EXIT_CODES = {
    Verdict.SOLVABLE: ExitCode.SUCCESS,
    Verdict.UNSOLVABLE: ExitCode.FAILED,
    Verdict.INVALID: ExitCode.BAD_INPUT,
    Verdict.UNDECIDED: ExitCode.UNDECIDED,
}


def answering(in_words: Callable[[str, Answer], str], summary: str) -> Callable[..., None]:
    """A command that solves figures, and tells each answer with `in_words`."""

    def command(
        figures: Figures,
        as_json: AsJson = False,
        all_solutions: Annotated[bool, typer.Option("--all", help="Find every solution.")] = False,
        output: Annotated[
            Path | None,
            typer.Option("-o", "--output", help="Draw solutions and best attempts: .svg or .png."),
        ] = None,
        tolerance: Tolerance = None,
        exact: Annotated[bool, typer.Option("--exact", help="Accept exact fits only.")] = False,
        flip: Annotated[bool, typer.Option(help="The parallelogram may be turned over.")] = True,
        split: Split = False,
        engine: Annotated[
            Literal["auto", "corner", "cpsat"], typer.Option(case_sensitive=False)
        ] = "auto",
        time_limit: Annotated[float, typer.Option(help="Seconds a figure.")] = DEFAULT_TIME_LIMIT,
        jobs: Jobs = None,
        force: Force = False,
    ) -> None:
        check_picture_path(output, force)
        tolerance = min(tolerance or 1, EXACT_MISFIT) if exact else tolerance
        check_options(engine, tolerance, time_limit)
        solver = partial(
            solve,
            engine=engine,
            tolerance=tolerance,
            all_solutions=all_solutions,
            flip=flip,
            time_limit=time_limit,
        )
        found = list(find_figures(figures, split=split))
        verdicts: Counter[Verdict] = Counter()
        to_draw = []
        with closing(in_parallel(partial(_answer, solver), found, jobs)) as answers:
            for entry, answer in zip(
                found, with_progress(answers, len(found), "Solving"), strict=True
            ):
                verdicts[answer.verdict] += 1
                if isinstance(entry, Unreadable):
                    complain(entry.error)
                elif output:
                    to_draw.append((entry, answer))
                if as_json:
                    say_json(_as_json(entry.name, answer, all_solutions))
                else:
                    say(in_words(entry.name, answer))
        if not as_json:
            parts = (f"{verdicts[verdict]} {verdict}" for verdict in Verdict if verdicts[verdict])
            say(f"{count(len(found), 'figure')}: {', '.join(parts)}")
        if output and to_draw:
            _draw(to_draw, output)
        finish(EXIT_CODES[verdict] for verdict in verdicts)

    command.__doc__ = summary
    return command


def _answer(solver: Callable[[Outline], Answer], found: Found) -> Answer:
    if isinstance(found, Unreadable):
        return Answer(verdict=Verdict.INVALID, reason=found.error.cause)
    return solver(found.outline)


def _as_json(name: str, answer: Answer, all_solutions: bool) -> dict[str, object]:
    row: dict[str, object] = {"name": name, "verdict": answer.verdict}
    if answer.pieces:
        row |= {"pieces": pieces_json(answer.pieces), "misfit": answer.misfit}
    else:
        row["reason"] = answer.reason
    row["exact"] = answer.exact
    if answer.attempt:
        row["attempt"] = {"pieces": pieces_json(answer.attempt), "misfit": answer.misfit}
    if all_solutions and answer.verdict in (Verdict.SOLVABLE, Verdict.UNSOLVABLE):
        row |= {"solutions": len(answer.solutions), "distinct": answer.distinct or 0}
    if answer.must_flip is not None:
        row["must_flip"] = answer.must_flip
    return row | {"engine": answer.engine or None, "seconds": round(answer.seconds, 6)}


def one_line(name: str, answer: Answer) -> str:
    if not answer.pieces:
        best = f" (best misfit {answer.misfit:.1%})" if answer.attempt else ""
        return f"{name}: {answer.verdict}: {answer.reason}{best}"
    line = f"{name}: solvable, " + ("exact" if answer.exact else _roughly(answer))
    if answer.solutions:
        line += f"; {count(len(answer.solutions), 'solution')}, {answer.distinct} beyond symmetry"
        line += f"; the parallelogram {'must' if answer.must_flip else 'need not'} be turned over"
    return line


def _roughly(answer: Answer) -> str:
    return f"but only approximately (misfit {answer.misfit:.2%})"


def _draw(answered: list[tuple[Figure, Answer]], output: Path) -> None:
    from tangram_tools.drawing.answers import answer_tiles
    from tangram_tools.drawing.tiles import draw_tiles

    draw_tiles([tile for pair in answered for tile in answer_tiles(*pair)], output)
    note(f"Wrote {output}.")
