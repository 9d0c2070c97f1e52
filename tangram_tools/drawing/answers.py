"""The solver's answers as tiles of a picture."""

from tangram_tools.drawing.tiles import Tile
from tangram_tools.figures.figure import Figure
from tangram_tools.solver.answer import Answer
from tangram_tools.solver.explain import trouble


def answer_tiles(figure: Figure, answer: Answer) -> list[Tile]:
    """Each solution, or the best attempt. Where a fit is not exact, the trouble is marked."""
    outline, caption = figure.outline, figure.name
    if not answer.pieces:
        caption += f": {answer.verdict}"
    tiles = []
    for number, given in enumerate(answer.solutions or [answer.pieces or answer.attempt]):
        pieces, label = outline.in_units(given), caption + _family_mark(answer, number)
        if answer.exact or not pieces:
            tiles.append(Tile(label, outline, pieces, piece_set=figure.piece_set))
        else:
            label += f" ({outline.misfit(pieces):.1%} off)"
            marked = trouble(outline, pieces)
            tiles.append(Tile(label, outline, pieces, marked, piece_set=figure.piece_set))
    return tiles


def _family_mark(answer: Answer, index: int) -> str:
    """A solution's number, and that of the one which it only turns or mirrors."""
    if len(answer.solutions) < 2:
        return ""
    first = answer.families.index(answer.families[index])
    return f" {index + 1}" + (f" (as {first + 1})" if first != index else ": new")
