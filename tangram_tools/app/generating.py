"""Make new figures."""

from collections.abc import Sequence

from tangram_tools.app.reading import SetArgument, set_of
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.generate.generator import generate
from tangram_tools.figures.generate.growth import Symmetry
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.progress import tracked
from tangram_tools.storage.library import library


def new_figures(
    count: int,
    *,
    seed: int = 0,
    level: int | None = None,
    symmetry: Symmetry | None = None,
    holes: bool = False,
    point_contacts: bool = False,
    avoid: Sequence[Figure] = (),
    pieces: SetArgument = None,
    jobs: int | None = 1,
) -> list[Figure]:
    """Unlike each other, unlike the library's, and unlike those to `avoid`."""
    piece_set = set_of(pieces) or CLASSIC
    made = generate(
        count,
        seed=seed,
        level=level,
        symmetry=symmetry,
        holes=holes,
        point_contacts=point_contacts,
        avoid=[*library(piece_set=piece_set), *avoid],
        piece_set=piece_set,
        jobs=jobs,
    )
    return list(tracked(made, count, "generating"))
