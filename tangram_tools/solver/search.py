"""What an engine is: a function from an outline to its dissections."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.progress import checkpoint

EXACT_SLACK = 0.004
"""Units by which an exact figure may be off: coordinates typed with three decimals are."""


class OutOfTimeError(Exception):
    """A search stopped before it had seen everything."""


@dataclass(frozen=True)
class Search:
    slack: float = EXACT_SLACK
    """Units by which a piece may reach over the outline or into another piece."""
    flip: bool = True
    """Whether the parallelogram may be turned over."""
    deadline: float = math.inf
    """When to give up, on the clock of `time.monotonic`."""

    piece_set: PieceSet = CLASSIC

    def seconds_left(self) -> float:
        """Raises `OutOfTimeError` if there are none."""
        checkpoint()
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise OutOfTimeError
        return left


Engine = Callable[[Outline, Search], Iterator[Arrangement]]
"""Yields every dissection, so that coming to the end is a proof that there are no more."""
