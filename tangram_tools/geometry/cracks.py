"""Find gaps in an outline that are too thin to be intended."""

import numpy as np
from shapely import MultiPolygon
from shapely.geometry.base import BaseGeometry

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.rings import repaired

HAIRLINE = 0.06
"""A gap narrower than this many units would print as a line, and show where the pieces meet. The
narrowest slit that the classic pieces make by design is 0.086."""
_HAIRLINE_AREA = 0.008
"""The area of hairline gaps, in square units, above which an outline counts as cracked. The tip of
a narrow notch has less."""


def grown(shape: BaseGeometry, depth: float, mitre_limit: float = 6.0) -> MultiPolygon:
    """The shape with each side moved out by `depth`. By default, corners down to 20° stay sharp."""
    # GEOS may divide by zero at a corner and recover, which numpy would print as a warning.
    with np.errstate(divide="ignore", invalid="ignore"):
        return repaired(shape.buffer(depth, join_style="mitre", mitre_limit=mitre_limit))


def has_hairline(outline: Outline) -> bool:
    def is_cracked() -> bool:
        closed = grown(grown(outline.shape, HAIRLINE / 2, 3), -HAIRLINE / 2, 3)
        return closed.area - outline.shape.area > _HAIRLINE_AREA

    return outline.recall("hairline", is_cracked)
