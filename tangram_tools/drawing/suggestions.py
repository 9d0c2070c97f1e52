"""A picture's silhouette beside the figures suggested for it."""

from collections.abc import Sequence

from tangram_tools.drawing.artwork import Artwork
from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import BLACK, WHITE, piece_colour
from tangram_tools.drawing.lettering import Font
from tangram_tools.drawing.rect import Rect
from tangram_tools.drawing.render import picture_file
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.suggest.overlay import Suggestion
from tangram_tools.geometry.rings import rings_of
from tangram_tools.notation.lengths import INCH, Size

_CELL = Size(46, 66)
_SILHOUETTE, _PIECES = Rect(5, 4, 36, 36), Rect(15, 48.5, 16, 15)
_CAPTION = complex(23, 44.5)
_SKETCH = "#6F8FAF"
_MOST_COLUMNS = 8
_PIXELS, _MOST_PIXELS = 300, 12_000
"""The width of a cell and the greatest height of the whole picture, in pixels."""


def draw_suggestions(rows: Sequence[tuple[Figure, Sequence[Suggestion]]], kind: str) -> bytes:
    """Draw each sketch beside its numbered suggestions, as an "svg" or "png" file.

    A suggestion is shown in black, as on a card, with its pieces below.
    """
    columns = min(_MOST_COLUMNS, max(len(suggestions) for _, suggestions in rows))
    heights = [-(-len(suggestions) // columns) * _CELL.height for _, suggestions in rows]
    canvas = Canvas(Size((columns + 1) * _CELL.width, sum(heights)))
    canvas.rect(canvas.area, WHITE)
    for row, (sketch, suggestions) in enumerate(rows):
        with canvas.group(1j * sum(heights[:row])):
            _draw_sketch(canvas, sketch)
            for index, suggestion in enumerate(suggestions):
                line, column = divmod(index, columns)
                with canvas.group(complex((column + 1) * _CELL.width, line * _CELL.height)):
                    _draw_suggestion(canvas, suggestion, index + 1)
    dpi = INCH * min(_PIXELS / _CELL.width, _MOST_PIXELS / canvas.size.height)
    return picture_file(canvas.drawing(), kind, dpi)


def _draw_sketch(canvas: Canvas, sketch: Figure) -> None:
    rings = tuple(tuple(p.conjugate() for p in ring) for ring in rings_of(sketch.outline.shape))
    canvas.shape(Artwork(rings, rings).fitted(_SILHOUETTE).silhouette, _SKETCH)
    canvas.text(sketch.name, _CAPTION, Font(3.6), CENTRE, 42)


def _draw_suggestion(canvas: Canvas, suggestion: Suggestion, number: int) -> None:
    pieces = suggestion.figure.solution or ()
    artwork = Artwork.of(pieces)
    canvas.shape(artwork.fitted(_SILHOUETTE).silhouette, BLACK)
    if suggestion.library_name:
        caption = f"{number}: the library’s {suggestion.library_name}"
        canvas.text(caption, _CAPTION, Font(3.6), CENTRE, 42)
    else:
        canvas.text(str(number), _CAPTION, Font(4.4), CENTRE)
    for piece, ring in zip(pieces, artwork.fitted(_PIECES).pieces, strict=True):
        canvas.shape([ring], piece_colour(suggestion.figure.piece_set, piece.kind), Pen(WHITE, 0.2))
