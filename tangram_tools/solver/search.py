"""The settings, errors and types that all engines share."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.progress import checkpoint

EXACT_SLACK = 0.004
"""The error, in units, allowed in an exact figure: enough for coordinates with three decimals."""


_ROUGH_STEPS = 5000


class OutOfTimeError(Exception):
    """A search stopped before it had seen everything."""


class OutOfWorkError(OutOfTimeError):
    """A search used up its steps. Unlike a time limit, this happens alike on every machine."""


@dataclass(frozen=True)
class Search:
    slack: float = EXACT_SLACK
    """How far, in units, a piece may reach outside the outline or into another piece."""
    flip: bool = True
    """Whether pieces may be turned over."""
    deadline: float = math.inf
    """When to give up, on the clock of `time.monotonic`."""

    piece_set: PieceSet = CLASSIC
    steps: float = math.inf
    """How many regions the corner engine may examine. CP-SAT gets roughly the equivalent time."""

    def roughly(self, slack: float) -> "Search":
        """A short search with this slack, reduced for thin pieces. Its failure proves nothing."""
        scaled = slack * self.piece_set.fineness
        return replace(self, slack=max(EXACT_SLACK, round(scaled, 4)), steps=_ROUGH_STEPS)

    def seconds_left(self) -> float:
        """The seconds until the deadline. Raises `OutOfTimeError` if it has passed."""
        checkpoint()
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise OutOfTimeError
        return left


Engine = Callable[[Outline, Search], Iterator[Arrangement]]
"""A function that yields every dissection of an outline. Finishing proves there are no more."""
Branch = Callable[[], Iterator[Arrangement]]
"""One part of a search, which can be sent to another process."""


def within_steps(found: Iterator[Arrangement]) -> Iterator[Arrangement]:
    """Yield what a search finds, and stop without an error when its steps run out."""
    with suppress(OutOfWorkError):
        yield from found
