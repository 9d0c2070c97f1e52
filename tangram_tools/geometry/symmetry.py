"""The turns and reflections that leave an outline as it is."""

from typing import NamedTuple

from shapely import affinity

from tangram_tools.geometry.grids import grids_of
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import (
    Arrangement,
    mirrored,
    moved,
)
from tangram_tools.geometry.plane import Point, compass

_GRID_SLACK = 0.05


class Motion(NamedTuple):
    """A rotation about `centre`. If `mirror`, a top-to-bottom reflection about it comes first."""

    centre: Point
    turn: Point
    mirror: bool

    def of(self, pieces: Arrangement) -> Arrangement:
        centred = moved(pieces, shift=-self.centre)
        return moved(mirrored(centred) if self.mirror else centred, self.turn, self.centre)


def symmetries(outline: Outline, within: float = 0.002, fold: int = 8) -> list[Motion]:
    """The outline's symmetries, except the identity.

    Each may change up to the share `within` of the area. Only rotations and reflections that suit a
    grid of `fold` directions are tried.
    """
    centre = outline.centre
    centred = affinity.translate(outline.shape, -centre.real, -centre.imag)
    grids = [grid.direction for grid in grids_of(outline.edges, _GRID_SLACK, fold)]
    found = []
    # A symmetry maps the main grid onto one of the outline's grids, which leaves few to try.
    for mirror, main, sign in ((False, grids[0], 1), (True, grids[0].conjugate(), -1)):
        for turn in (grid * direction / main for grid in grids[:4] for direction in compass(fold)):
            if mirror or abs(turn - 1) > 0.4:
                matrix = [turn.real, -sign * turn.imag, turn.imag, sign * turn.real, 0, 0]
                image = affinity.affine_transform(centred, matrix)
                near = max(abs(a - b) for a, b in zip(image.bounds, centred.bounds, strict=True))
                if near < 0.5 and (
                    image.symmetric_difference(centred, grid_size=1e-7).area
                    <= within * centred.area
                ):
                    found.append(Motion(centre, turn, mirror))
    return found
