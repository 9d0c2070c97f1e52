"""From a figure as it was drawn to one that is exact."""

from dataclasses import replace

from tangram_tools.errors import TangramError, quoted
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.pieces.checker import EXACT_MISFIT
from tangram_tools.solver.answer import Answer, Verdict
from tangram_tools.solver.policy import solve

_EXACT_REACH = 0.012
"""Units of gap that are closed in an exact figure. Wider ones are its author's choice."""
_ROUGH_REACHES = (0.07, 0.12, 0.03)
"""Those to try, in turn, on a rough one. The first keeps the 0.086 between 1.5 and √2."""
_HAIRLINE = 0.06
"""Units across which a gap would print as a line, and give the pieces away."""
_HAIRLINE_AREA = 0.008
"""Square units of such gaps. The point of a narrow notch has less."""


class UnsolvedError(TangramError):
    """A figure that the solver did not solve, with the verdict that it gave."""

    verdict = Verdict.UNSOLVABLE


def unsolved(figure: Figure, answer: Answer) -> UnsolvedError:
    error = UnsolvedError(
        f"it is {answer.verdict}: {answer.reason}",
        "`tangram solve -o picture.png` shows the best attempt.",
        place_of(figure),
    )
    error.verdict = answer.verdict
    return error


def place_of(figure: Figure) -> str:
    """The figure as a message names it."""
    return ", ".join(filter(None, (figure.source, f"figure {quoted(figure.name)}")))


def make_exact(figure: Figure, *, tolerance: float | None = None) -> Figure:
    """The figure with an exact, overlap-free solution, and the outline that this makes.

    Raises `TangramError` if the pieces cannot make it.
    """
    if figure.solution:
        return figure
    answer = solve(figure.outline, tolerance=tolerance)
    if answer.misfit is None or not answer.pieces:
        raise unsolved(figure, answer)
    pieces = exact_arrangement(figure.outline.in_units(answer.pieces), answer.misfit)
    if not pieces:
        raise UnsolvedError(
            "the pieces fit it only by overlapping", "Draw it more carefully.", place_of(figure)
        )
    exact = Figure.from_pieces(figure.name, pieces, figure.name_fr, figure.theme)
    return replace(exact, source=figure.source)


def exact_arrangement(pieces: Arrangement, misfit: float) -> Arrangement:
    """A fit settled into an exact arrangement, without hairline gaps if that can be done."""
    from tangram_tools.solver.nearest.settle import settled

    first: Arrangement = ()
    for reach in (_EXACT_REACH, *_ROUGH_REACHES) if misfit <= EXACT_MISFIT else _ROUGH_REACHES:
        exact = settled(pieces, reach)
        if exact and not overlapping_pair(exact, WELD / 100):
            if misfit <= EXACT_MISFIT or not has_hairline(Outline.around(exact)):
                return exact
            first = first or exact
    return first


def has_hairline(outline: Outline) -> bool:
    """Whether the outline has a crack too thin to read as a gap on a card."""
    grown = outline.shape.buffer(_HAIRLINE / 2, join_style="mitre", mitre_limit=3)
    closed = grown.buffer(-_HAIRLINE / 2, join_style="mitre", mitre_limit=3)
    return closed.area - outline.shape.area > _HAIRLINE_AREA
