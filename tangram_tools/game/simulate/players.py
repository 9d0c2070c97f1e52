"""How simulated players behave. All of it is assumed: no solving time was measured."""

import math
import random
from dataclasses import dataclass

from tangram_tools.errors import TangramError, unknown

SIDES = ("white", "black")
GIVING = ("random", "leader")


def _check_range(what: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise TangramError(f"the {what} is {value:g}", f"Give a number from {low:g} to {high:g}.")


@dataclass(frozen=True)
class Player:
    side: str = "black"
    """"white" (the pieces show) or "black" (only the silhouette does)."""
    skill: float = 1.0
    """Speed: a player of skill 2 takes half the time."""

    def __post_init__(self) -> None:
        if self.side not in SIDES:
            raise unknown("side", self.side, SIDES)
        _check_range("skill", self.skill, 0.01, 100)


@dataclass(frozen=True, kw_only=True)
class Assumptions:
    black_seconds: float = 75.0
    """The median time for a silhouette of score 50, at skill 1."""
    white_seconds: float = 30.0
    """The same, with the pieces showing."""
    black_growth: float = 6.0
    """How many times longer a silhouette of score 100 takes than one of score 0."""
    white_growth: float = 1.3
    luck: float = 0.5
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
        _check_range("time for the black side", self.black_seconds, 1, 3600)
        _check_range("time for the white side", self.white_seconds, 1, 3600)
        _check_range("growth for the black side", self.black_growth, 1, 1000)
        _check_range("growth for the white side", self.white_growth, 1, 1000)
        _check_range("luck", self.luck, 0.001, 5)
        _check_range("pause", self.pause_seconds, 0, 3600)
        _check_range("error rate", self.error_rate, 0, 1)
        _check_range("tie rate", self.tie_rate, 0, 0.9)
        if self.giving not in GIVING:
            raise unknown("way of giving", self.giving, GIVING)

    def seconds(self, player: Player, score: float, rng: random.Random) -> float:
        """One player's time for one figure."""
        white = player.side == "white"
        middling = self.white_seconds if white else self.black_seconds
        growth = self.white_growth if white else self.black_growth
        exponent = math.log(growth) * (score - 50) / 100 + rng.gauss(0, self.luck)
        return middling / player.skill * math.exp(exponent)
