"""How simulated players behave. docs/simulation.md says which numbers rest on timings."""

import math
import random
from dataclasses import dataclass, replace

from tangram_tools.errors import TangramError, unknown
from tangram_tools.messages import msg, option

SIDES = ("white", "black")
GIVING = ("random", "leader")
_SKILLS, _SECONDS, _LUCK = (0.01, 100), (1, 3600), (0.001, 5)
"""The allowed ranges of skill, of median seconds and of luck."""


def _check_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise TangramError(
            msg("{option} is {value}", option=option(name), value=value),
            msg("Give a number from {low} to {high}.", low=low, high=high),
        )


def _clamped(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@dataclass(frozen=True)
class Player:
    side: str = "black"
    """The side of the cards that the player uses: "white" shows the pieces, "black" does not."""
    skill: float = 1.0
    """Speed: a player of skill 2 takes half the time."""

    def __post_init__(self) -> None:
        if self.side not in SIDES:
            raise unknown(msg("side"), self.side, SIDES)
        _check_range("skills", self.skill, *_SKILLS)

    def hastened(self, factor: float) -> "Player":
        return replace(self, skill=_clamped(factor * self.skill, *_SKILLS))


@dataclass(frozen=True, kw_only=True)
class Assumptions:
    black_seconds: float = 115.0
    """The median time for a silhouette of score 50, at skill 1."""
    white_seconds: float = 46.0
    """The median time for a figure of score 50 with its pieces showing, at skill 1."""
    black_growth: float = 6.0
    """How many times longer a silhouette of score 100 takes than one of score 0."""
    white_growth: float = 1.3
    luck: float = 0.6
    """How much times vary by chance: the standard deviation of their logarithm."""
    pause_seconds: float = 15.0
    """The time between rounds, for rolling, checking and passing a card."""
    error_rate: float = 0.05
    """The share of calls that are wrong."""
    tie_rate: float = 0.02
    """The share of rolls on which two players call at once."""
    giving: str = "random"
    """Who gets the winner's card: a "random" player, or the "leader", who has fewest cards."""

    def __post_init__(self) -> None:
        _check_range("black_seconds", self.black_seconds, *_SECONDS)
        _check_range("white_seconds", self.white_seconds, *_SECONDS)
        _check_range("black_growth", self.black_growth, 1, 1000)
        _check_range("white_growth", self.white_growth, 1, 1000)
        _check_range("luck", self.luck, *_LUCK)
        _check_range("pause_seconds", self.pause_seconds, 0, 3600)
        _check_range("error_rate", self.error_rate, 0, 1)
        _check_range("tie_rate", self.tie_rate, 0, 0.9)
        if self.giving not in GIVING:
            raise unknown(msg("way of giving"), self.giving, GIVING)

    def pace(self, side: str, skill: float) -> tuple[float, float]:
        """Return the median seconds at score 50, and the logarithm of the side's growth factor."""
        if side == "white":
            return self.white_seconds / skill, math.log(self.white_growth)
        return self.black_seconds / skill, math.log(self.black_growth)

    def seconds(self, player: Player, score: float, rng: random.Random) -> float:
        """Draw a random time for this player to build a figure of this score."""
        median, slope = self.pace(player.side, player.skill)
        return median * math.exp(slope * (score - 50) / 100 + rng.gauss(0, self.luck))

    def slowed(self, black: float, white: float) -> "Assumptions":
        """Return a copy with each side's median time multiplied by its factor."""
        return replace(
            self,
            black_seconds=_clamped(black * self.black_seconds, *_SECONDS),
            white_seconds=_clamped(white * self.white_seconds, *_SECONDS),
        )

    def varied(self, factor: float) -> "Assumptions":
        """Return a copy with `luck` multiplied by `factor`."""
        return replace(self, luck=_clamped(factor * self.luck, *_LUCK))
