"""Design: judge the pieces as they lie, and save them as a figure file."""

from tangram_tools.app import figures as designing
from tangram_tools.app.sources import theme_called
from tangram_tools.errors import TangramError
from tangram_tools.figures.exact import exact_arrangement
from tangram_tools.geometry.contacts import overlapping_pair
from tangram_tools.geometry.outline import WELD
from tangram_tools.notation.names import slug
from tangram_tools.storage import figure_toml
from tangram_tools.storage.figure_values import read_names, read_themes
from tangram_tools.storage.files import version_of
from tangram_tools.web.calls import Call, Json
from tangram_tools.web.views.shapes import given_figure, thumbnail_json


def examine(call: Call) -> Json:
    figure = given_figure(call)
    if designing.is_scattered(figure):
        return {"level": None}
    found = designing.examine(figure)
    return {
        "parts": designing.separate_parts(figure),
        "level": found.rating.level,
        "crack": found.has_crack,
        "reasons": list(map(call.said, found.rating.reasons)),
        "alike": found.look_alike and {**thumbnail_json(found.look_alike), "same": found.is_copy},
    }


def count(call: Call) -> Json:
    return {"solutions": designing.count_solutions(given_figure(call))}


def save(call: Call) -> Json:
    """Over the file that the figure came from, if one is given, or else as a new one."""
    if not (names := read_names(call.given, ""))["en"]:
        raise TangramError("the figure has no name", "Type one, and save it again.")
    themes = tuple(theme_called(word) or word for word in read_themes(call.given))
    figure = given_figure(call).labelled(names, themes)
    if designing.is_scattered(figure):
        raise TangramError("most of the pieces lie apart", "Drag them together first.")
    pieces = figure.solution or ()
    if overlapping_pair(pieces, WELD / 100):  # by rounding, which a file may not have
        figure = figure.with_pieces(exact_arrangement(pieces, 0, figure.piece_set) or pieces)
    text = figure_toml.write([figure])
    if name := call.name():
        call.folder.replace(name, text.encode(), call.given.text("version"))
    else:
        name = call.folder.create(slug(figure.name), text)
    return {"file": name, "version": version_of(text.encode())}
