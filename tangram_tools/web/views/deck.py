"""The Deck screen: compose a deck, show its cards, and edit it. Each edit is saved at once."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from tangram_tools.app import decks
from tangram_tools.app.decks import Edited, OpenedDeck
from tangram_tools.app.printing import card_size, card_svg, cell_boxes
from tangram_tools.app.workshop.contents import exact_figure, figure_digest, set_key
from tangram_tools.errors import Code, TangramError
from tangram_tools.game.compose.new_deck import DeckRequest
from tangram_tools.game.deck import Card, Cell, Colour, Colouring, Deck, Place
from tangram_tools.messages import Message, msg
from tangram_tools.progress import checkpoint, tracked
from tangram_tools.web.calls import Call, Download, Json, damaged
from tangram_tools.web.views.shapes import given_set

_SHOWN: dict[str, Deck] = {}
"""Each card whose picture the page may ask for, as a one-card deck, by its digest."""
_SCORE_TENTHS = range(1001)


def given_deck(call: Call, key: str = "file") -> OpenedDeck:
    """Open the deck that the call names. An empty file name means the standard deck."""
    name = call.given.text(key)
    return decks.open_deck(call.folder.path(name) if name else None, within=call.folder.root)


# Composing


def plan(call: Call) -> Json:
    """What the form tells the user before the deck is composed."""
    request, left_out = _request(call)
    planned = decks.plan_deck(request)
    return {
        "summary": call.all_said([planned.summary, *left_out]),
        "isShort": planned.shortage is not None,
        "set": request.pieces and set_key(request.pieces),
    }


def compose(call: Call) -> Json:
    request, left_out = _request(call)
    made = decks.plan_deck(request).compose()
    checkpoint()
    name = call.folder.create(made.deck.title, decks.deck_text(made.deck))
    return {"file": name, "notes": call.all_said([*left_out, *made.notes])}


def _request(call: Call) -> tuple[DeckRequest, list[Message]]:
    """The deck that the form asks for, and notes on the user's figures that had to be left out."""
    given, included, unusable = call.given, [], []
    for key in given.texts("include"):
        try:
            included.append(exact_figure(call.folder, key))
        except TangramError as error:
            unusable.append(error)
    bases = [given_deck(call, "base").deck] if "base" in given.values else []
    request = DeckRequest(
        title=given.text("title").strip() or Deck.title,
        cards=given.whole("cards"),
        seed=given.whole("seed"),
        spell=given.text("spell"),
        levels=(given.whole("easiest", 1), given.whole("hardest", 5)),
        themes=[theme] if (theme := given.text("theme")) else [],
        include=included,
        avoid=bases,
        fill=given.flag("fill") or None,
        pieces=bases[0].piece_set if bases else given_set(call),
    )
    return request, decks.notes_of_left_out(unusable)


# Showing


def show(call: Call) -> Json:
    opened, name = given_deck(call), call.given.text("file")
    deck = opened.deck
    cards = tracked(deck.cards, len(deck.cards), "drawing")
    return {
        "version": opened.version,
        "canUndo": bool(name) and call.folder.can_undo(name, opened.version),
        "set": set_key(deck.piece_set),
        "colouring": deck.colouring,
        "bands": _bands(deck),
        "size": card_size(),
        "cards": [_card_json(card, deck, call.lang) for card in cards],
        "fairness": {**decks.fairness(deck).as_json(), "even": decks.EVEN_SPREAD},
    }


def verdict(call: Call) -> Json:
    """The verdict of `tangram deck check`. A separate call, as finding the cure can be slow."""
    checked = decks.check(given_deck(call).deck)
    return {
        "heading": call.said(checked.verdict),
        "passes": checked.passes,
        "isSound": checked.cure is None,
        "cure": call.said(checked.cure or ""),
        "faults": list(map(call.error_json, checked.broken_rules)),
    }


def _bands(deck: Deck) -> list[Json]:
    """The lowest score that belongs on each colour of this deck. Empty if its colours are mixed."""

    def rank_at(tenths: int) -> int:
        return colour.rank if (colour := decks.colour_for(deck, tenths / 10)) else -1

    starts = {colour: bisect_left(_SCORE_TENTHS, colour.rank, key=rank_at) for colour in Colour}
    return [{"colour": c, "from": at / 10} for c, at in starts.items() if at in _SCORE_TENTHS]


def _card_json(card: Card, deck: Deck, lang: str) -> Json:
    """A card for the page. Pictures are fetched by digest, so only changed cards are reloaded."""
    boxes = cell_boxes(deck, card, lang) if card.cells else {}
    alone = replace(deck, cards=(card,))
    cells = [
        {
            "colour": cell.colour,
            "holds": _holding(cell),
            "names": cell.figure.names,
            "pinned": cell.pinned,
            "box": boxes[cell.colour],
        }
        for cell in card.cells
    ]
    _SHOWN[digest := decks.deck_digest(alone)] = alone
    return {"number": card.number, "digest": digest, "cells": cells}


def _holding(cell: Cell) -> str:
    """An id for a cell's figure and pin. Edits send it back, so that a stale edit is refused."""
    return figure_digest(cell.figure) + "-pinned" * cell.pinned


def card(call: Call) -> Download:
    if not (shown := _SHOWN.get(call.given.text("digest"))):
        raise damaged()
    face = card_svg(shown, shown.cards[0], call.given.text("side"), call.lang)
    return Download(face.encode(), "image/svg+xml")


# Editing


def _place(deck: Deck, call: Call, key: str = "at") -> Place:
    given = call.given.part(key)
    place = (given.whole("card"), given.text("colour"))
    if _holding(deck.cell(*place)) != given.text("holds"):
        cause = msg("the card was changed elsewhere, so this edit was not saved")
        cure = msg("Here it is as it is now: make the edit again.")
        raise TangramError(cause, cure, call.given.text("file"), Code.CHANGED)
    return place


def _rebalance(deck: Deck, call: Call) -> Edited:
    colours = {str(each): each for each in Colouring}.get(call.given.text("colours"))
    return decks.rebalance(deck, new_figures=call.given.flag("newFigures"), colours=colours)


_EDITS: dict[str, Callable[[Deck, Call], Edited]] = {
    "exchange": lambda deck, call: decks.exchange(
        deck, _place(deck, call), _place(deck, call, "other")
    ),
    "place": lambda deck, call: decks.place(
        deck, exact_figure(call.folder, call.given.text("key")), *_place(deck, call)
    ),
    "pin": lambda deck, call: decks.pin(deck, [_place(deck, call)], call.given.flag("pinned")),
    "swap": lambda deck, call: decks.swap(deck, _place(deck, call)),
    "rebalance": _rebalance,
    "complete": lambda deck, call: decks.complete(deck),
}


def edit(call: Call) -> Json:
    """Apply one edit and save it. The standard deck is first copied into the folder."""
    opened, folder = given_deck(call), call.folder
    if (kind := call.given.text("edit")) not in _EDITS:
        raise damaged()
    edited = _EDITS[kind](opened.deck, call)
    checkpoint()
    if name := call.given.text("file"):
        folder.replace(name, opened.text_of(edited.deck), opened.version)
    else:
        name = folder.create(opened.deck.title, opened.text_of(opened.deck, folder=folder.root))
        folder.replace(name, opened.text_of(edited.deck, folder=folder.root), folder.version(name))
    return {"file": name, "moved": len(edited.changes), "notes": call.all_said(edited.remarks)}


def undo(call: Call) -> Json:
    call.folder.undo(call.given.text("file"), call.given.text("version"))
    return {}
