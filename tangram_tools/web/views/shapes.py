"""Convert figures and piece sets to and from the page's JSON."""

from tangram_tools.app import games
from tangram_tools.app.pieces import SetSummary
from tangram_tools.app.workshop.contents import figure_as_laid, set_from_record, set_key, set_record
from tangram_tools.figures.figure import Figure
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.web.calls import Call, Json

_THUMBNAIL_DECIMALS = 2


def set_json(piece_set: PieceSet, lang: str) -> Json:
    """A piece set for the page, which compares sets by `key` and names them to us by `record`."""
    known_by = {"key": set_key(piece_set), "record": set_record(piece_set)}
    title = SetSummary(piece_set).title.in_language(lang)
    return {**games.set_json(piece_set, lang), **known_by, "title": title}


def figure_json(figure: Figure, lang: str) -> Json:
    """An exact figure in full: its names, themes, outline, pieces and piece set."""
    labels = {"names": figure.names, "themes": figure.themes}
    return {**labels, **games.shape_json(figure), "set": set_json(figure.piece_set, lang)}


def thumbnail_json(figure: Figure) -> Json:
    outline = [games.ring_json(ring, _THUMBNAIL_DECIMALS) for ring in figure.outline.rings]
    return {"names": figure.names, "outline": outline}


def given_set(call: Call) -> PieceSet:
    return set_from_record(call.given.values.get("set"))


def given_figure(call: Call) -> Figure:
    return figure_as_laid(call.given.items("pieces"), given_set(call))
