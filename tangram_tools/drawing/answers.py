"""The solver's answers as tiles of a picture."""

from tangram_tools.drawing.tiles import Tile
from tangram_tools.figures.figure import Figure
from tangram_tools.messages import Message, joined, msg
from tangram_tools.solver.answer import Answer
from tangram_tools.solver.explain import trouble


def answer_tiles(figure: Figure, answer: Answer) -> list[Tile]:
    """A tile for each solution, or for the best attempt. An inexact fit has its misfit marked."""
    outline, verdict = figure.outline, "" if answer.pieces else answer.verdict
    caption = joined(": ", [figure.name, verdict])
    tiles = []
    for number, given in enumerate(answer.solutions or [answer.pieces or answer.attempt]):
        pieces, label = outline.in_units(given), _numbered(caption, answer, number)
        if answer.exact or not pieces:
            tiles.append(Tile(label, outline, pieces, piece_set=figure.piece_set))
        else:
            label = msg("{name} ({share:.1%} off)", name=label, share=outline.misfit(pieces))
            marked = trouble(outline, pieces)
            tiles.append(Tile(label, outline, pieces, marked, piece_set=figure.piece_set))
    return tiles


def _numbered(caption: Message, answer: Answer, index: int) -> Message:
    """Add the solution's number to the caption, and say if it turns or mirrors an earlier one."""
    if len(answer.solutions) < 2:
        return caption
    if (first := answer.families.index(answer.families[index])) == index:
        return msg("{name} {number}: new", name=caption, number=index + 1)
    return msg("{name} {number} (as {first})", name=caption, number=index + 1, first=first + 1)
