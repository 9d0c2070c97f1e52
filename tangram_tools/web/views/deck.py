"""Deck: compose one, show its real cards, and change it. Each change is saved at once."""

from collections.abc import Callable
from functools import lru_cache

from tangram_tools.app import decks as editing
from tangram_tools.app.decks import check, open_deck, plan_deck
from tangram_tools.drawing.svg_writer import svg
from tangram_tools.errors import Code, TangramError, unknown
from tangram_tools.game.compose.new_deck import DeckRequest
from tangram_tools.game.deck import Card, Deck, Place
from tangram_tools.game.fairness import EVEN_SPREAD
from tangram_tools.notation.names import slug
from tangram_tools.printing.cards.look import Side
from tangram_tools.printing.cards.painter import CardPainter
from tangram_tools.printing.options import PrintOptions
from tangram_tools.printing.order import Order, make_order
from tangram_tools.progress import checkpoint, tracked
from tangram_tools.storage import deck_toml
from tangram_tools.storage.files import shipped, version_of
from tangram_tools.storage.tables import Table
from tangram_tools.web.calls import Call, Download, Json
from tangram_tools.web.contents import figure_called
from tangram_tools.web.views.shapes import given_set

_SHOWN: dict[str, Deck] = {}
"""Each card that the page may ask to see, as a deck of one, by its digest."""


def given_deck(call: Call) -> tuple[Deck, str]:
    """The deck in the file named, and its version. No name means the standard deck."""
    name = call.name()
    path = call.folder.path(name) if name else shipped("cards") / "standard.toml"
    opened = open_deck(path, within=call.folder.root)
    return opened.deck, opened.version


@lru_cache(maxsize=8)
def _order(title: str, lang: str) -> Order:
    """It outlives an edit, as its painter remembers where the figures of each card go."""
    return make_order(Deck((), title), PrintOptions(lang=lang))


def painter_of(deck: Deck, lang: str) -> CardPainter:
    return _order(deck.title, lang).painter


def compose(call: Call) -> Json:
    given = call.given
    request = DeckRequest(
        title=given.text("title") or Deck.title,
        cards=given.whole("cards"),
        seed=given.whole("seed", 0),
        levels=(given.whole("easiest", 1), given.whole("hardest", 5)),
        themes=[theme] if (theme := given.text("theme", "")) else [],
        include=[figure_called(call.folder, str(key))[0] for key in given.items("include")],
        fill=True,
        pieces=given_set(call),
    )
    made = plan_deck(request).compose()
    checkpoint()
    name = call.folder.create(slug(made.deck.title), deck_toml.write(made.deck))
    return {"file": name, "notes": list(map(call.said, made.notes))}


def show(call: Call) -> Json:
    deck, version = given_deck(call)
    checked, painter = check(deck), painter_of(deck, call.lang)
    return {
        "title": deck.title,
        "version": version,
        "set": deck.piece_set.name,
        "size": painter.style.card,
        "cards": [
            _card_json(c, deck, painter) for c in tracked(deck.cards, len(deck.cards), "drawing")
        ],
        "fairness": {**checked.fairness.as_json(), "even": EVEN_SPREAD},
        "faults": [call.error_json(fault) for fault in checked.faults if fault.place],
    }


def _card_json(card: Card, deck: Deck, painter: CardPainter) -> Json:
    """Its digest names its picture, so that the browser fetches only the cards that changed."""
    places, (width, height) = painter.places(card), painter.style.card
    cells = [
        {
            "colour": cell.colour,
            "names": cell.figure.names,
            "level": cell.level,
            "pinned": cell.pinned,
            "box": (box.left / width, box.top / height, box.width / width, box.height / height),
        }
        for cell, box in ((cell, places[cell.colour]) for cell in card.cells)
    ]
    alone = Deck((card,), deck.title)
    _SHOWN[digest := deck_toml.deck_digest(alone)] = alone
    return {"number": card.number, "digest": digest, "cells": cells}


def card(call: Call) -> Download:
    if not (shown := _SHOWN.get(call.given.text("digest"))):
        raise TangramError("this card is gone", "Reload the page.", code=Code.UNKNOWN_NAME)
    side = Side.BLACK if call.given.text("side") == Side.BLACK else Side.WHITE
    face = _order(shown.title, call.lang).single_face(shown.cards[0], side)
    return Download(svg(face).encode(), "image/svg+xml")


def _place(call: Call, key: str = "at") -> Place:
    place = Table(call.given.required(key))
    return place.whole("card"), place.text("colour")


_EDITS: dict[str, Callable[[Deck, Call], editing.Edited]] = {
    "exchange": lambda deck, call: editing.exchange(deck, _place(call), _place(call, "other")),
    "place": lambda deck, call: editing.place(
        deck, figure_called(call.folder, call.name("key"))[0], *_place(call)
    ),
    "pin": lambda deck, call: editing.pin(deck, [_place(call)], call.given.flag("pinned")),
    "swap": lambda deck, call: editing.swap(deck, _place(call), seed=call.given.whole("seed", 0)),
    "rebalance": lambda deck, call: editing.rebalance(deck),
}


def edit(call: Call) -> Json:
    """An edit of the standard deck goes to a copy in the folder."""
    deck, version = given_deck(call)
    if (kind := call.given.text("edit")) not in _EDITS:
        raise unknown("edit", kind, _EDITS)
    if version != call.given.text("version"):
        cause = "the file was changed elsewhere, so this edit was not saved"
        cure = "Here it is as it is now: make the edit again."
        raise TangramError(cause, cure, call.name(), Code.CHANGED)
    edited = _EDITS[kind](deck, call)
    checkpoint()
    if not (name := call.name()):
        name = call.folder.create(slug(deck.title), copy := deck_toml.write(deck))
        version = version_of(copy.encode())
    ticket = call.folder.replace(name, deck_toml.write(edited.deck).encode(), version)
    return {"file": name, "ticket": ticket, "moved": len(edited.changes)}


def undo(call: Call) -> Json:
    call.folder.undo(call.given.text("ticket"))
    return {}
