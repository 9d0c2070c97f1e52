"""What `solve` and `verify` share: their options, and the answers as JSON, words or a picture."""

import shlex
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from tangram_tools.app.figures import Answered, Question, answer_all, answers_picture
from tangram_tools.app.sources import found_in, notes_on
from tangram_tools.cli.options import AsJson, Figures, Force, Jobs, Pieces, Split, Tolerance
from tangram_tools.cli.pictures import PictureFile
from tangram_tools.cli.speech import complain, exit_code, finish, note, say, say_json
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Unreadable
from tangram_tools.notation.names import counted, one_line
from tangram_tools.pieces.checker import EXACT_MISFIT
from tangram_tools.solver.answer import Answer, Verdict
from tangram_tools.solver.explain import about_turning_over
from tangram_tools.solver.policy import DEFAULT_TIME_LIMIT


def answering(in_words: Callable[[Answered], str], summary: str) -> Callable[..., None]:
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
        flip: Annotated[bool, typer.Option(help="Pieces may be turned over.")] = True,
        pieces: Pieces = None,
        split: Split = False,
        engine: Annotated[
            Literal["auto", "corner", "cpsat"], typer.Option(case_sensitive=False)
        ] = "auto",
        time_limit: Annotated[float, typer.Option(help="Seconds a figure.")] = DEFAULT_TIME_LIMIT,
        jobs: Jobs = None,
        force: Force = False,
    ) -> None:
        picture = PictureFile(output, force)
        question = Question(
            engine=engine,
            tolerance=min(tolerance or 1, EXACT_MISFIT) if exact else tolerance,
            all_solutions=all_solutions,
            flip=flip,
            time_limit=time_limit,
        )
        found = found_in(figures, split=split, pieces=pieces)
        note(*notes_on(found))
        verdicts: Counter[Verdict] = Counter()
        to_draw = []
        with closing(answer_all(found, question, jobs=jobs)) as answers:
            for each in answers:
                verdicts[each.answer.verdict] += 1
                to_draw += [each] if output else []
                if isinstance(each.found, Unreadable):
                    complain(each.found.error)
                if as_json:
                    say_json(each.as_json())
                else:
                    say(in_words(each))
        if not as_json:
            parts = (f"{verdicts[verdict]} {verdict}" for verdict in Verdict if verdicts[verdict])
            say(f"{counted(len(found), 'figure')}: {', '.join(parts)}")
        picture.draw(partial(answers_picture, to_draw))
        if output and (verdicts[Verdict.UNSOLVABLE] or verdicts[Verdict.UNDECIDED]):
            words = [*figures, *(["--pieces", pieces] if pieces else []), *["--split"] * split]
            note(
                "The picture shows the nearest true figure, with the change in red. To save it:",
                f"  tangram suggest {shlex.join(words)} --nearest -o mended.toml",
            )
        finish(map(exit_code, verdicts))

    command.__doc__ = summary
    return command


def verdict_line(answered: Answered) -> str:
    found, answer = answered.found, answered.answer
    name = one_line(found.name)
    if not answer.pieces:
        best = f" (best misfit {answer.misfit:.1%})" if answer.attempt else ""
        return f"{name}: {answer.verdict}: {answer.reason}{best}"
    line = f"{name}: solvable, " + ("exact" if answer.exact else _roughly(answer))
    if answer.solutions and isinstance(found, Figure):
        line += f"; {counted(len(answer.solutions), 'solution')}, {answer.distinct} beyond symmetry"
        if turning := about_turning_over(found.piece_set, is_needed=bool(answer.must_flip)):
            line += f"; {turning}"
    return line


def _roughly(answer: Answer) -> str:
    return f"but only approximately (misfit {answer.misfit:.2%})"
