"""What the solver says about an outline."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from tangram_tools.errors import Code, TangramError
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.messages import Message
from tangram_tools.notebook import DrawsItself
from tangram_tools.pieces.checker import EXACT_MISFIT


class Verdict(StrEnum):
    """The outcome of solving an outline. See docs/solver.md for what each verdict guarantees."""

    SOLVABLE = "solvable"
    UNSOLVABLE = "unsolvable"
    UNDECIDED = "undecided"
    INVALID = "invalid"


def verdict_of(error: TangramError) -> Verdict:
    """The verdict that an error implies: invalid, unless its code is unsolvable or undecided."""
    is_figure = error.code in (Code.UNSOLVABLE, Code.UNDECIDED)
    return Verdict(error.code) if is_figure else Verdict.INVALID


@dataclass(frozen=True, kw_only=True)
class Answer(DrawsItself):
    """The solver's result. Its pieces are in the coordinates that the outline was given in."""

    verdict: Verdict
    engine: str = ""
    seconds: float = 0.0
    pieces: Arrangement = ()
    """A solution, when solvable."""
    misfit: float | None = None
    """The misfit of `pieces`, or of `attempt` if there is no solution."""
    reason: Message | Literal[""] = ""
    """Why the verdict is not "solvable". Empty if it is."""
    attempt: Arrangement = ()
    """The nearest miss, when not solvable."""
    solutions: tuple[Arrangement, ...] = ()
    """Every dissection, if all were asked for."""
    at_least: int | None = None
    """The number of solutions found, if counting stopped early. `solutions` is then empty."""
    distinct: int | None = None
    """How many of `solutions` differ by more than the figure's own symmetry."""
    families: tuple[int, ...] = ()
    """A family number for each of `solutions`. Rotations and mirror images share a number."""
    must_flip: bool | None = None
    """Whether some piece is turned over in each of `solutions`."""

    def __repr__(self) -> str:
        detail = self.reason or ("exact" if self.exact else f"{self.misfit or 0:.1%} off")
        return f"<Answer {self.verdict}: {detail}>"

    @property
    def exact(self) -> bool:
        return bool(self.pieces) and self.misfit is not None and self.misfit <= EXACT_MISFIT
