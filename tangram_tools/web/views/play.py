"""The Play screen: the data that play.html embeds, fetched as the page needs it."""

from tangram_tools.app.games import game_json, hint_order_json
from tangram_tools.app.workshop.contents import set_record
from tangram_tools.web.calls import Call, Json
from tangram_tools.web.views.deck import given_deck
from tangram_tools.web.views.shapes import given_figure


def game(call: Call) -> Json:
    deck = given_deck(call).deck
    return {**game_json(deck, call.lang), "record": set_record(deck.piece_set)}


def hints(call: Call) -> Json:
    """The order in which hints reveal the pieces, as indices. Send the pieces largest first."""
    return {"order": hint_order_json(given_figure(call))}
