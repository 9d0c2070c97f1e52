"""A figure's silhouette with some of its pieces drawn in."""

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import BLACK, WHITE, piece_colour
from tangram_tools.drawing.lettering import Font
from tangram_tools.drawing.rect import Rect
from tangram_tools.drawing.render import picture_file
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.notation.lengths import Size
from tangram_tools.pieces.piece_set import PieceSet

_BARE = "#D5D8DC"


def draw_hint(
    order: Arrangement, step: int, piece_set: PieceSet, lines: tuple[str, str], kind: str
) -> bytes:
    """Draw the silhouette with the first `step` pieces in it, the last of them outlined.

    `lines` holds the heading to go above it and the sentence to go below.
    """
    canvas = Canvas(Size(100, 116))
    canvas.rect(canvas.area, WHITE)
    artwork = Artwork.of(order).fitted(Rect(8, 15, 84, 82))
    canvas.shape(artwork.silhouette, _BARE)
    for index, ring in enumerate(artwork.pieces[:step]):
        pen = Pen(BLACK, 0.8) if index == step - 1 else Pen(WHITE, 0.4)
        canvas.shape([ring], piece_colour(piece_set, order[index].kind), pen)
    canvas.text(lines[0], complex(50, 7), Font(5), CENTRE, 92)
    canvas.paragraph(lines[1], complex(50, 104), Font(4), 88, CENTRE)
    return picture_file(canvas.drawing(), kind, 200)
