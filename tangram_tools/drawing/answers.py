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
    for given in answer.solutions or [answer.pieces or answer.attempt]:
        pieces = outline.in_units(given)
        if answer.exact or not pieces:
            tiles.append(Tile(caption, outline, pieces))
        else:
            marked = f"{caption} ({outline.misfit(pieces):.1%} off)"
            tiles.append(Tile(marked, outline, pieces, trouble(outline, pieces)))
    return tiles
