"""Rate figures."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from tangram_tools.errors import TangramError
from tangram_tools.figures.rating.score import Rating, rate
from tangram_tools.parallel import in_parallel
from tangram_tools.progress import tracked
from tangram_tools.solver.answer import verdict_of
from tangram_tools.solver.policy import check_options
from tangram_tools.storage.found import Found, Unreadable


@dataclass(frozen=True)
class Rated:
    name: str
    rating: Rating | TangramError
    """Or why it has none."""

    def as_json(self) -> dict[str, object]:
        rating = self.rating
        if isinstance(rating, Rating):
            return {"name": self.name, **vars(rating)}
        unrated = {"score": None, "level": None, "reasons": [rating.cause]}
        return {"name": self.name, **unrated, "verdict": verdict_of(rating)}


def rate_all(
    found: Sequence[Found], *, tolerance: float | None = None, jobs: int | None = 1
) -> Generator[Rated, None, None]:
    check_options(tolerance=tolerance)
    with closing(in_parallel(partial(rate_one, tolerance=tolerance), found, jobs)) as ratings:
        yield from tracked(ratings, len(found), "rating")


def rate_one(found: Found, tolerance: float | None = None) -> Rated:
    if isinstance(found, Unreadable):
        return Rated(found.name, found.error)
    try:
        return Rated(found.name, rate(found, tolerance=tolerance))
    except TangramError as error:
        return Rated(found.name, error)


def scores_picture(scores: Sequence[float], kind: str) -> bytes:
    from tangram_tools.drawing.charts import plot_scores

    return plot_scores(scores, kind)
