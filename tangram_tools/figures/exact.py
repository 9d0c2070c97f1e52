"""Turn a figure as it was drawn into one that the pieces fill exactly."""

from collections.abc import Iterator
from typing import NamedTuple

from tangram_tools.errors import Code, TangramError, add_note, located
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.arcs import straight_sides
from tangram_tools.geometry.contacts import overlapping_pair, touching_groups
from tangram_tools.geometry.cracks import HAIRLINE, has_hairline
from tangram_tools.geometry.grids import grids_of
from tangram_tools.geometry.outline import WELD, Outline
from tangram_tools.geometry.placement import Arrangement, motion_onto, moved
from tangram_tools.messages import command, msg
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE, EXACT_MISFIT
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.solver.answer import Verdict
from tangram_tools.solver.policy import solve

_EXACT_REACH = 0.012
"""The widest gap, in units, that is closed in an exact figure. Wider gaps are taken as intended."""
_ROUGH_REACHES = (0.07, 0.12, 0.03, 0.2)
"""The widest gap to close in a rough figure, in units. Each value is tried in turn. The first is
small enough to keep the slit of 0.086 between lengths of 1.5 and √2."""


class Settled(NamedTuple):
    pieces: Arrangement
    misfit: float
    """The misfit between the settled pieces and the outline as it was drawn."""
    falls_apart: bool
    """Whether the pieces form more separate parts than the drawing has."""


def make_exact(figure: Figure, *, tolerance: float | None = None) -> Figure:
    """Return the figure with an exact, overlap-free solution, and that solution's outline.

    Raises `TangramError` only if no solution is found. Adds a note if closing the gaps moves the
    figure further from the drawing than the tolerance, or if its pieces come apart.
    """
    if figure.solution:
        return figure
    pieces, misfit, falls_apart = settled_fit(figure, tolerance)
    if falls_apart:
        add_note(located(figure.place, msg("some of its pieces do not touch the others.")))
    elif misfit > (tolerance or DEFAULT_TOLERANCE):
        moved_by = msg("with its gaps closed, it is {share:.1%} off the drawing.", share=misfit)
        add_note(located(figure.place, moved_by))
    # A photo's rotation is accidental, so line the figure up with the axes.
    if figure.traced:
        edges = [side for ring in Outline.around(pieces).rings for side in straight_sides(ring)]
        edges = edges or list(straight_sides(pieces[0].corners)) or [(0, 1)]
        pieces = moved(pieces, 1 / grids_of(edges, WELD, figure.piece_set.fold or 4)[0].direction)
    return figure.with_pieces(pieces)


def settled_fit(figure: Figure, tolerance: float | None = None) -> Settled:
    """Solve a figure and settle its pieces, trying several gap widths.

    The best result stays in one piece, then keeps close to the drawing, then has no hairline gap.
    """
    outline, piece_set = figure.outline, figure.piece_set
    answer = solve(
        outline, tolerance=tolerance, piece_set=piece_set, laid=figure.laid, traced=figure.traced
    )
    if answer.misfit is None or not answer.pieces:
        cause = msg("it is undecided: {reason}", reason=answer.reason)
        if answer.verdict is Verdict.UNSOLVABLE:
            cause = msg("it is unsolvable: {reason}", reason=answer.reason)
        cure = msg("{solve} can draw the best attempt.", solve=command("solve"))
        raise TangramError(cause, cure, figure.place, Code(answer.verdict))
    fit = outline.in_units(answer.pieces)
    parts = len(getattr(outline.shape.buffer(HAIRLINE / 2), "geoms", [outline]))
    ranked = []
    for pieces in _settlings(fit, answer.misfit, piece_set):
        misfit = outline.misfit(moved(pieces, *motion_onto(pieces, fit)))
        falls_apart = len(touching_groups(pieces, WELD)) > parts
        is_cracked = answer.misfit > EXACT_MISFIT and has_hairline(Outline.around(pieces))
        flaws = (falls_apart, max(misfit, DEFAULT_TOLERANCE), is_cracked)
        ranked.append((flaws, Settled(pieces, misfit, falls_apart)))
        if flaws == (False, DEFAULT_TOLERANCE, False):
            break
    unsettled = Settled(fit, answer.misfit, falls_apart=False)
    return min(ranked, key=lambda each: each[0])[1] if ranked else unsettled


def exact_arrangement(
    pieces: Arrangement, misfit: float, piece_set: PieceSet = CLASSIC
) -> Arrangement:
    """A rough arrangement settled into an exact one, without hairline gaps if that can be done."""
    first: Arrangement = ()
    for exact in _settlings(pieces, misfit, piece_set):
        if misfit <= EXACT_MISFIT or not has_hairline(Outline.around(exact)):
            return exact
        first = first or exact
    return first


def _settlings(pieces: Arrangement, misfit: float, piece_set: PieceSet) -> Iterator[Arrangement]:
    from tangram_tools.solver.nearest.settle import settled

    reaches = [reach * piece_set.fineness for reach in _ROUGH_REACHES]
    ways = [(reach, False) for reach in [_EXACT_REACH] * (misfit <= EXACT_MISFIT) + reaches]
    # Some figures are drawn with pieces at odd angles, and are spoilt if those are lined up.
    for reach, freely in [*ways, (reaches[0], True), (_EXACT_REACH, True)]:
        exact = settled(pieces, reach, piece_set, freely=freely)
        if exact and not overlapping_pair(exact, WELD / 10):
            yield exact
