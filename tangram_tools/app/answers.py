"""Solve figures."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial

from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.parallel import in_parallel
from tangram_tools.progress import tracked
from tangram_tools.solver.answer import Answer, Verdict
from tangram_tools.solver.policy import DEFAULT_TIME_LIMIT, check_options, solve
from tangram_tools.storage.found import Found, Unreadable


@dataclass(frozen=True, kw_only=True)
class Question:
    """The options of `solve`."""

    engine: str = "auto"
    tolerance: float | None = None
    all_solutions: bool = False
    flip: bool = True
    time_limit: float = DEFAULT_TIME_LIMIT

    def __post_init__(self) -> None:
        check_options(self.engine, self.tolerance, self.time_limit)


@dataclass(frozen=True)
class Answered:
    found: Found
    answer: Answer
    question: Question

    def as_json(self) -> dict[str, object]:
        answer = self.answer
        row: dict[str, object] = {"name": self.found.name, "verdict": answer.verdict}
        if answer.pieces:
            row |= {"pieces": pieces_json(answer.pieces), "misfit": answer.misfit}
        else:
            row["reason"] = answer.reason
        row["exact"] = answer.exact
        if isinstance(self.found, Figure) and self.found.seen:
            row["seen"] = pieces_json(self.found.seen)
        if answer.attempt:
            row["attempt"] = {"pieces": pieces_json(answer.attempt), "misfit": answer.misfit}
        if self.question.all_solutions and answer.verdict in (Verdict.SOLVABLE, Verdict.UNSOLVABLE):
            row |= {"solutions": len(answer.solutions), "distinct": answer.distinct or 0}
        if answer.solutions:
            row["families"] = answer.families
        if answer.must_flip is not None:
            row["must_flip"] = answer.must_flip
        return row | {"engine": answer.engine or None, "seconds": round(answer.seconds, 6)}


def pieces_json(pieces: Arrangement) -> list[dict[str, object]]:
    return [{"kind": piece.kind, "points": piece.points} for piece in pieces]


def answer_all(
    found: Sequence[Found], question: Question, *, jobs: int | None = 1
) -> Generator[Answered, None, None]:
    """An answer for each, in order, as soon as it is known."""
    with closing(in_parallel(partial(answer_one, question=question), found, jobs)) as answers:
        for entry, answer in zip(found, tracked(answers, len(found), "solving"), strict=True):
            yield Answered(entry, answer, question)


def answer_one(found: Found, question: Question) -> Answer:
    if isinstance(found, Unreadable):
        return Answer(verdict=Verdict.INVALID, reason=found.error.cause)
    answer = solve(found.outline, piece_set=found.piece_set, laid=found.laid, **vars(question))
    return replace(answer, reason=found.reason_for(answer.reason))


def answers_picture(answered: Sequence[Answered], kind: str) -> bytes | None:
    """Each solution or best attempt, as "svg" or "png". None if there is nothing to draw.

    A picture that could not be read is shown itself, with what was found drawn over it.
    """
    from tangram_tools.app.mending import mended_tiles
    from tangram_tools.app.photos import photo_tiles
    from tangram_tools.drawing.answers import answer_tiles
    from tangram_tools.drawing.tiles import Photo, Tile, draw_tiles

    tiles: list[Tile | Photo] = []
    for each in tracked(answered, len(answered), "drawing"):
        if isinstance(each.found, Figure):
            tiles += answer_tiles(each.found, each.answer)
            tiles += [] if each.answer.pieces else mended_tiles(each.found, each.answer)
        else:
            tiles += photo_tiles(each.found)
    return draw_tiles(tiles, kind) if tiles else None
