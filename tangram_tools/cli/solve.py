"""`solve` and `verify`. They differ only in that `solve` prints each piece's coordinates."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterator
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
from tangram_tools.figures.found import Unreadable
from tangram_tools.messages import joined, plural
from tangram_tools.notation.names import one_line
from tangram_tools.solver.answer import Verdict


def _answering(in_words: Callable[[Answered], str], summary: str) -> Callable[..., None]:
    """Build a command that solves figures, and formats each answer with `in_words`."""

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
        time_limit: Annotated[float, typer.Option(help="Seconds a figure.")] = Question.time_limit,
        jobs: Jobs = None,
        force: Force = False,
    ) -> None:
        picture = PictureFile(output, force)
        question = Question(
            engine=engine,
            tolerance=tolerance,
            all_solutions=all_solutions,
            flip=flip,
            time_limit=time_limit,
        )
        question = question.exact_only() if exact else question
        found = found_in(figures, split=split, pieces=pieces)
        note(*notes_on(found))
        verdicts: Counter[Verdict] = Counter()
        to_draw, is_cut_short = [], False
        with closing(answer_all(found, question, jobs=jobs)) as answers:
            for each in answers:
                verdicts[each.answer.verdict] += 1
                is_cut_short |= bool(each.answer.at_least)
                to_draw += [each] if output else []
                if isinstance(each.found, Unreadable):
                    complain(each.found.error)
                if as_json:
                    say_json(each.as_json())
                else:
                    say(in_words(each))
        if not as_json:
            parts = (f"{verdicts[verdict]} {verdict}" for verdict in Verdict if verdicts[verdict])
            total = plural("{count:,} figure", "{count:,} figures", len(found))
            say(f"{total}: {', '.join(parts)}")
        picture.draw(partial(answers_picture, to_draw))
        if output and (verdicts[Verdict.UNSOLVABLE] or verdicts[Verdict.UNDECIDED]):
            words = [*figures, *(["--pieces", pieces] if pieces else []), *["--split"] * split]
            note(
                "The picture shows the nearest true figure, with the change in red. To save it:",
                f"  tangram suggest {shlex.join(words)} --nearest -o mended.toml",
            )
        finish(map(exit_code, [*verdicts, *[Verdict.UNDECIDED] * is_cut_short]))

    command.__doc__ = summary
    return command


def _verdict_line(answered: Answered) -> str:
    answer, name = answered.answer, one_line(answered.found.name)
    if not answer.pieces:
        best = f" (the best attempt is {answer.misfit:.1%} off)" if answer.attempt else ""
        return joined("", [f"{name}: {answer.verdict}: ", answer.reason, best])
    fit = "exact" if answer.exact else f"but only approximately ({answer.misfit:.2%} off)"
    return joined("; ", [f"{name}: solvable, {fit}", *_remarks(answered)])


def _remarks(answered: Answered) -> Iterator[str]:
    answer = answered.answer
    if answered.has_hairline:
        yield "it has a hairline gap, which would print as a crack"
    if answered.parts > 1:
        yield f"it is in {answered.parts} separate parts"
    if answer.at_least:
        least = plural(
            "at least {count:,} solution", "at least {count:,} solutions", answer.at_least
        )
        yield f"{least} (counting stopped early; --time-limit allows it longer)"
    if answer.solutions:
        count = plural("{count:,} solution", "{count:,} solutions", len(answer.solutions))
        yield f"{count}, or {answer.distinct} without turns and mirror images"
        yield answered.about_turning_over


def _with_pieces(answered: Answered) -> str:
    lines = [_verdict_line(answered)]
    for piece in answered.answer.pieces:
        size = abs(piece.corners[1] - piece.corners[0])
        decimals = 3 + max(0, -int(f"{size:e}".partition("e")[2]))
        rounded = ((round(x, decimals) + 0.0, round(y, decimals) + 0.0) for x, y in piece.points)
        lines.append(f"  {piece.kind:<13} " + " ".join(f"({x:.12g}, {y:.12g})" for x, y in rounded))
    return joined("\n", lines)


solve_command = _answering(
    _with_pieces, "Find where the pieces go in each figure, and draw them with -o."
)
verify_command = _answering(
    _verdict_line, "Say whether the pieces can make each figure, and if not, why."
)
