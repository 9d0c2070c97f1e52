"""Figures and piece sets, on their way to the page and back."""

from tangram_tools.app.figures import laid_figure
from tangram_tools.figures.figure import Figure
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.play import data
from tangram_tools.storage import set_toml
from tangram_tools.storage.tables import Table, read_points
from tangram_tools.web.calls import Call, Json

_THUMBNAIL_DECIMALS = 2


def set_json(piece_set: PieceSet) -> Json:
    """Its `record` is as in a figure file, and is how the page names the set to us."""
    return {**data.set_json(piece_set), "record": set_toml.as_value(piece_set)}


def figure_json(figure: Figure) -> Json:
    """All of an exact figure."""
    labels = {"names": figure.names, "themes": figure.themes}
    return {**labels, **data.shape_json(figure), "set": set_json(figure.piece_set)}


def thumbnail_json(figure: Figure) -> Json:
    outline = [data.ring_json(ring, _THUMBNAIL_DECIMALS) for ring in figure.outline.rings]
    return {"names": figure.names, "outline": outline}


def given_set(call: Call) -> PieceSet:
    return set_toml.recorded(call.given) or CLASSIC


def given_figure(call: Call) -> Figure:
    rings = (read_points(Table(piece).items("points")) for piece in call.given.items("pieces"))
    return laid_figure(rings, given_set(call))
