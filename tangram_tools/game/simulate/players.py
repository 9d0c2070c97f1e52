"""How simulated players behave. docs/simulation.md says which numbers rest on timings."""

import math
import random
from dataclasses import dataclass, replace

from tangram_tools.errors import TangramError, unknown

SIDES = ("white", "black")
GIVING = ("random", "leader")
_SKILLS, _SECONDS, _LUCK = (0.01, 100), (1, 3600), (0.001, 5)
"""The least and the most."""


def _check_range(what: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise TangramError(f"the {what} is {value:g}", f"Give a number from {low:g} to {high:g}.")


def _kept_within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


@dataclass(frozen=True)
class Player:
    side: str = "black"
    """"white" (the pieces show) or "black" (only the silhouette does)."""
    skill: float = 1.0
    """Speed: a player of skill 2 takes half the time."""

    def __post_init__(self) -> None:
        if self.side not in SIDES:
            raise unknown("side", self.side, SIDES)
        _check_range("skill", self.skill, *_SKILLS)

    def hastened(self, factor: float) -> "Player":
        return replace(self, skill=_kept_within(factor * self.skill, *_SKILLS))


@dataclass(frozen=True, kw_only=True)
class Assumptions:
    black_seconds: float = 115.0
    """The median time for a silhouette of score 50, at skill 1."""
    white_seconds: float = 46.0
    """The same, with the pieces showing."""
    black_growth: float = 6.0
    """How many times longer a silhouette of score 100 takes than one of score 0."""
    white_growth: float = 1.3
    luck: float = 0.6
    """The standard deviation of the logarithm of a time."""
    pause_seconds: float = 15.0
    """For rolling, checking and passing a card."""
    error_rate: float = 0.05
    """The share of calls that are wrong."""
    tie_rate: float = 0.02
    """The share of rolls on which two players call at once."""
    giving: str = "random"
    """Who gets a card: "random", or the "leader", who has fewest."""

    def __post_init__(self) -> None:
        _check_range("time for the black side", self.black_seconds, *_SECONDS)
        _check_range("time for the white side", self.white_seconds, *_SECONDS)
        _check_range("growth for the black side", self.black_growth, 1, 1000)
        _check_range("growth for the white side", self.white_growth, 1, 1000)
        _check_range("luck", self.luck, *_LUCK)
        _check_range("pause", self.pause_seconds, 0, 3600)
        _check_range("error rate", self.error_rate, 0, 1)
        _check_range("tie rate", self.tie_rate, 0, 0.9)
        if self.giving not in GIVING:
            raise unknown("way of giving", self.giving, GIVING)

    def pace(self, side: str, skill: float) -> tuple[float, float]:
        """The median time at score 50, and the logarithm of its growth."""
        if side == "white":
            return self.white_seconds / skill, math.log(self.white_growth)
        return self.black_seconds / skill, math.log(self.black_growth)

    def seconds(self, player: Player, score: float, rng: random.Random) -> float:
        """One player's time for one figure."""
        middling, slope = self.pace(player.side, player.skill)
        return middling * math.exp(slope * (score - 50) / 100 + rng.gauss(0, self.luck))

    def slowed(self, black: float, white: float) -> "Assumptions":
        """With each side's time multiplied."""
        return replace(
            self,
            black_seconds=_kept_within(black * self.black_seconds, *_SECONDS),
            white_seconds=_kept_within(white * self.white_seconds, *_SECONDS),
        )

    def varied(self, factor: float) -> "Assumptions":
        """With the luck multiplied."""
        return replace(self, luck=_kept_within(factor * self.luck, *_LUCK))
