"""The deck that ships with the tool, taken as it is written, for printing.

Reading a deck file checks and rebuilds every outline and piece, which is most of the time that
plain printing would take. This file is ours, so a test does that checking once for everyone.
"""

from typing import Any

import shapely
import tomli

from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Card, Cell, Colour, Colouring, Deck
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.rings import enclosed, repaired
from tangram_tools.storage.figure_values import touching
from tangram_tools.storage.files import shipped


def standard_deck() -> tuple[Deck, str]:
    """The deck, and the text of its file."""
    text = (shipped("cards") / "standard.toml").read_text("utf-8")
    document = tomli.loads(text)
    cards = (Card(card["number"], tuple(map(_cell, card["figure"]))) for card in document["card"])
    deck = Deck(tuple(cards), document["title"], Colouring(document["colours"]), document["seed"])
    return deck, text


def _cell(values: dict[str, Any]) -> Cell:
    solution = tuple(
        Placement(piece["kind"], tuple(complex(*point) for point in piece["points"]))
        for piece in values["solution"]
    )
    names, themes = values["name"], values.get("theme", ())
    figure = Figure(
        names["en"],
        Outline(_shape(values["outline"])),
        solution=solution,
        other_names=names,
        themes=[themes] if isinstance(themes, str) else themes,
    )
    pinned = values.get("pinned", False)
    return Cell(Colour(values["colour"]), figure, values["score"], values["level"], pinned=pinned)


def _shape(outline: list[Any]) -> shapely.MultiPolygon:
    """Build a shape from one list of points, or from a list of such lists."""
    rings = outline if isinstance(outline[0][0], list) else [outline]
    if len(rings) == 1:
        return shapely.MultiPolygon([shapely.polygons(rings[0])])
    return repaired(enclosed(touching([[complex(*point) for point in ring] for ring in rings])))
