"""What an engine is: a function from an outline to its dissections."""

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
"""Units by which an exact figure may be off: coordinates typed with three decimals are."""


_ROUGH_STEPS = 5000


class OutOfTimeError(Exception):
    """A search stopped before it had seen everything."""


class OutOfWorkError(OutOfTimeError):
    """It used up its steps, which unlike time are the same on any machine."""


@dataclass(frozen=True)
class Search:
    slack: float = EXACT_SLACK
    """Units by which a piece may reach over the outline or into another piece."""
    flip: bool = True
    """Whether pieces may be turned over."""
    deadline: float = math.inf
    """When to give up, on the clock of `time.monotonic`."""

    piece_set: PieceSet = CLASSIC
    steps: float = math.inf
    """How many regions the corner engine may look at. CP-SAT gets as much time, roughly."""

    def roughly(self, slack: float) -> "Search":
        """A short search with this slack, or less for fine pieces. Failing proves nothing."""
        scaled = slack * self.piece_set.fineness
        return replace(self, slack=max(EXACT_SLACK, round(scaled, 4)), steps=_ROUGH_STEPS)

    def seconds_left(self) -> float:
        """Raises `OutOfTimeError` if there are none."""
        checkpoint()
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise OutOfTimeError
        return left


Engine = Callable[[Outline, Search], Iterator[Arrangement]]
"""Yields every dissection, so that coming to the end is a proof that there are no more."""
Branch = Callable[[], Iterator[Arrangement]]
"""One part of a search, which can be sent to another process."""


def within_steps(found: Iterator[Arrangement]) -> Iterator[Arrangement]:
    """What a search finds before its steps are used up."""
    with suppress(OutOfWorkError):
        yield from found
