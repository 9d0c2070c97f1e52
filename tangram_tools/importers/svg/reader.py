"""Read an SVG drawing as a browser would show it.

The reader is our own because a renderer gives pixels and not exact corners, and because resvg draws
wide-gamut colours, `translate3d` and `@media` unlike Chromium.
"""

import numpy as np

from tangram_tools.errors import TangramError
from tangram_tools.importers.svg.document import MAX_DEPTH, parse
from tangram_tools.importers.svg.shapes import SvgDrawing
from tangram_tools.messages import msg
from tangram_tools.shapes import VectorDrawing, over_limit


def read_svg(text: str) -> VectorDrawing:
    try:
        with np.errstate(all="ignore"):
            svg = SvgDrawing(*parse(text))
            shapes = svg.shapes()
    except RecursionError:
        raise over_limit(MAX_DEPTH, msg("levels of nesting, in its styles or clip paths")) from None
    drawing = VectorDrawing.cut_to_page(shapes, svg.page)
    if not drawing.shapes and not all(shape.is_caption for shape in shapes):
        raise TangramError(
            msg("everything in the drawing lies off its page, so a browser shows nothing"),
            msg("Fit the page (the viewBox) to the drawing."),
        )
    return drawing
