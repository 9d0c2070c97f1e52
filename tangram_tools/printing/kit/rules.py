"""The words of the rules, for the rule sheet and the rules card.

They say only what is true of this deck and its pieces.
"""

from typing import NamedTuple

from tangram_tools.game.deck import Colouring
from tangram_tools.game.rules import HAND_SIZES, PLAYERS
from tangram_tools.game.simulate import ladder
from tangram_tools.messages import Message, joined, msg
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.printing.order import Order


class Rule(NamedTuple):
    heading: Message
    text: str


AIM = msg(
    "A race for two or more players. Build figures faster than the others, "
    "and be the first to get rid of all your cards."
)
ROLL = Rule(
    msg("Roll"), msg("The youngest player rolls first. The die shows a colour and its symbol.")
)
PICK = Rule(
    msg("Pick"),
    msg(
        "Everyone picks a figure with that symbol from their own cards. On the joker, any will do."
    ),
)
CHECK = Rule(
    msg("Check"),
    msg(
        "The other players check the figure against the white side of the card, "
        "and its colour against the die."
    ),
)
TIE = Rule(
    msg("Two shouts at once?"),
    msg("The round is cancelled, and no card moves. Whoever rolled last rolls again."),
)
RIGHT = Rule(
    msg("Right? Give the card away"),
    msg("If the figure and its colour are right, the caller gives that card to any other player."),
)
WRONG = Rule(
    msg("Wrong? Take a card"),
    msg(
        "If a piece is misplaced, or the symbol is wrong, "
        "the caller takes a card from any opponent."
    ),
)
WINNING = Rule(
    msg("Winning"),
    msg(
        "Right or wrong, the caller rolls next. The first player with no cards wins at once, "
        "even if a wrong caller took their last one."
    ),
)
LADDER = Rule(
    msg("An even game: the ladder"),
    joined(" ", [ladder.CLIMBING, ladder.EXTRA_CARD, ladder.SEVERAL_FIGURES]),
)
RUNGS = [rung.words for rung in ladder.RUNGS]
HOUSE_RULE = msg("Our house rule")


def set_up(order: Order, table_mark: str = "") -> Rule:
    pieces, most = order.deck.piece_set.count, len(order.deck.cards) // PLAYERS[0]
    sentences = [
        msg(
            "Each player takes a set of {pieces} pieces and {cards} cards.",
            pieces=pieces,
            cards=HAND_SIZES["quick"],
        )
        if most >= HAND_SIZES["quick"]
        else msg(
            "Each player takes a set of {pieces} pieces and an equal share of the cards.",
            pieces=pieces,
        )
    ]
    if most >= HAND_SIZES["long"]:
        sentences.append(msg("For a long game, take {cards} cards.", cards=HAND_SIZES["long"]))
    sentences += [
        msg("Lay your cards side by side on the table in front of you."),
        msg(
            "Beginners play on the side that shows the pieces. "
            "Advanced players turn their cards over, and see only the outline."
        ),
    ]
    if table_mark:
        sentences.append(msg("All that is marked {mark} belongs to this table.", mark=table_mark))
    return Rule(msg("Set up"), joined(" ", sentences))


def turning_over(order: Order) -> str:
    """The rule that pieces may be turned over; empty if each piece is its own mirror image."""
    chiral = [kind.name for kind in order.deck.piece_set.chiral_kinds]
    if chiral == [kind.name for kind in CLASSIC.chiral_kinds]:
        return msg("The parallelogram may be turned over. Some figures need that!")
    return msg("Any piece may be turned over. A figure may need that!") if chiral else ""


def round_steps(order: Order) -> list[Rule]:
    build = msg(
        "Everyone builds at once, with all {pieces} pieces laid flat and none overlapping.",
        pieces=order.deck.piece_set.count,
    )
    shout = msg(
        "The first to finish shouts “{shout}” while holding up the card with that figure. "
        "This stops the round.",
        shout=order.deck.shout,
    )
    return [ROLL, PICK, Rule(msg("Build"), build), Rule(msg("Shout"), shout)]


def colours(order: Order) -> Message:
    if order.deck.colouring is Colouring.BANDED:
        return msg("The colours go from the easiest figures to the hardest.")
    return msg("A figure’s colour does not tell how hard it is.")
