"""Play: what play.html carries with it, a deck or a figure's hints at a time."""

from tangram_tools.app.games import game_json, hint_order_json
from tangram_tools.app.workshop.contents import set_record
from tangram_tools.web.calls import Call, Json
from tangram_tools.web.views.deck import given_deck
from tangram_tools.web.views.shapes import given_figure


def game(call: Call) -> Json:
    deck = given_deck(call).deck
    return {**game_json(deck, call.lang), "record": set_record(deck.piece_set)}


def hints(call: Call) -> Json:
    """Each piece is counted among those given, which must come largest first."""
    return {"order": hint_order_json(given_figure(call))}
