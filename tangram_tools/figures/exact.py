"""From a figure as it was drawn to one that is exact."""

from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.pieces.checker import EXACT_MISFIT
from tangram_tools.solver.policy import solve

_EXACT_REACH = 0.012
"""Units of gap that are closed in an exact figure. Wider ones are its author's choice."""
_ROUGH_REACHES = (0.07, 0.12, 0.03)
"""Those to try, in turn, on a rough one. The first keeps the 0.086 between 1.5 and √2."""
_HAIRLINE = 0.06
"""Units across which a gap would print as a line, and give the pieces away."""
_HAIRLINE_AREA = 0.008
"""Square units of such gaps. The point of a narrow notch has less."""


def make_exact(figure: Figure, *, tolerance: float | None = None) -> Figure:
    """The figure with an exact, overlap-free solution, and the outline that this makes.

    Raises `TangramError` if the pieces cannot make it.
    """
    if figure.solution:
        return figure
    answer = solve(
        figure.outline, tolerance=tolerance, piece_set=figure.piece_set, laid=figure.laid
    )
    if answer.misfit is None or not answer.pieces:
        cause = f"it is {answer.verdict}: {answer.reason}"
        cure = "`tangram solve` can draw the best attempt."
        raise TangramError(cause, cure, figure.place, Code(answer.verdict))
    pieces = exact_arrangement(figure.outline.in_units(answer.pieces), answer.misfit)
    if not pieces:
        cause = "the pieces fit it only by overlapping"
        raise TangramError(cause, "Draw it more carefully.", figure.place, Code.UNSOLVABLE)
    return figure.with_pieces(pieces)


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
