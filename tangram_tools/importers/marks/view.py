"""How a camera sees the table, and how to undo that."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tangram_tools.geometry.curves import Path
from tangram_tools.geometry.plane import Point

Numbers = NDArray[np.float64]

MOST_SQUASH = 0.3
"""That of a tilt of 57°. A phone at 40° sees the far side of the table at about 50°."""
_NUDGE = 1e-5


class View(NamedTuple):
    """A perspective, from a picture to the table as seen from straight above."""

    centre: Point
    """The point of the picture that is the table's origin."""
    unit: float
    """The length of one unit there, in the picture."""
    squash: complex = 0j
    """Foreshortening. Its size is tan²(tilt / 2), and its angle twice that of the shortened way."""
    nearing: complex = 0j
    """The share by which things grow in the picture, for each unit that they move this way."""

    def from_above(self, seen: Path) -> Path:
        """Points of the picture, in units on the table."""
        at = (seen - self.centre) / self.unit
        return (at + self.squash * at.conj()) / (1 + (at * self.nearing.conjugate()).real)

    def as_seen(self, points: Path) -> Path:
        """The reverse of `from_above`."""
        at = (points - self.squash * points.conj()) / (1 - abs(self.squash) ** 2)
        return self.centre + self.unit * at / (1 - (at * self.nearing.conjugate()).real)


def least_squares(errors: Callable[[Numbers], Numbers], guess: Numbers, steps: int) -> Numbers:
    """The few numbers, near a guess, whose errors are least: by Gauss and Newton's method."""
    for _ in range(steps):
        now = errors(guess)
        slopes = [(errors(guess + nudge) - now) / _NUDGE for nudge in _NUDGE * np.eye(len(guess))]
        guess = guess - np.linalg.lstsq(np.transpose(slopes), now, rcond=1e-6)[0]
    return guess
