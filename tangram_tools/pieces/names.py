"""What people call the built-in sets and their pieces, in any language."""

from tangram_tools.messages import Message, joined, msg, msg_for
from tangram_tools.pieces.piece_set import PieceSet

_SETS = {
    "classic": (msg_for("piece set", "classic tangram"), msg("The Chinese tangram")),
    "bruegner": (
        msg_for("piece set", "Brügner's triangles"),
        msg("Georg Brügner's three similar triangles, which make sixteen convex shapes"),
    ),
    "chie-no-ita": (
        msg_for("piece set", "Chie no Ita"),
        msg("The Japanese seven, from the Sei Shōnagon Chie no Ita of 1742"),
    ),
    "double-tangram": (msg_for("piece set", "double tangram"), msg("Two classic sets together")),
    "egg": (
        msg_for("piece set", "egg"),
        msg("The egg of Columbus: nine pieces, six of them curved"),
    ),
    "heart": (
        msg_for("piece set", "broken heart"),
        msg("The broken heart: nine pieces, five of them curved"),
    ),
    "pentominoes": (msg_for("piece set", "pentominoes"), msg("The twelve shapes of five squares")),
    "pythagoras": (
        msg_for("piece set", "Pythagoras puzzle"),
        msg("Richter's Anchor puzzle: two squares, four triangles and a parallelogram"),
    ),
    "starter-3": (
        msg_for("piece set", "starter set of three"),
        msg("Three of the classic pieces, for the youngest"),
    ),
    "starter-4": (
        msg_for("piece set", "starter set of four"),
        msg("Four of the classic pieces, which make a square"),
    ),
    "starter-5": (
        msg_for("piece set", "starter set of five"),
        msg("The five smaller classic pieces, which make a square"),
    ),
    "stomachion": (
        msg_for("piece set", "Stomachion"),
        msg("Archimedes' square of fourteen pieces, as Heinrich Suter read it"),
    ),
    "t-puzzle": (
        msg_for("piece set", "T puzzle"),
        msg("Four pieces that make a capital T, 3 wide and 4 high"),
    ),
    "tetrominoes": (msg_for("piece set", "tetrominoes"), msg("The five shapes of four squares")),
}
"""The name and the description of each built-in set."""

_SHAPES = {
    "triangle": msg_for("piece", "triangle"),
    "square": msg_for("piece", "square"),
    "rectangle": msg_for("piece", "rectangle"),
    "rhombus": msg_for("piece", "rhombus"),
    "parallelogram": msg_for("piece", "parallelogram"),
    "trapezoid": msg_for("piece", "trapezium"),
    "quadrilateral": msg_for("piece", "quadrilateral"),
    "pentagon": msg_for("piece", "pentagon"),
    "hexagon": msg_for("piece", "hexagon"),
    "polygon": msg_for("piece", "polygon"),
    "curved": msg_for("piece", "curved piece"),
}
"""The names to show, in any set, for pieces that its file leaves unnamed."""

_BUILT_IN_PIECES = {
    "large": msg_for("piece", "large triangle"),
    "medium": msg_for("piece", "medium triangle"),
    "small": msg_for("piece", "small triangle"),
    "big-square": msg_for("piece", "large square"),
    "long": msg_for("piece", "long piece"),
    "stem": msg_for("piece", "long piece"),
    "wing": msg_for("piece", "long curved piece"),
    "base": msg_for("piece", "wide curved piece"),
    "tip": msg_for("piece", "small curved piece"),
    "quarter": msg_for("piece", "quarter circle"),
    "eighth": msg_for("piece", "eighth of a circle"),
    "notched": msg_for("piece", "notched piece"),
}


def set_name(piece_set: PieceSet) -> Message:
    """The set's name to show, such as "classic tangram". A user's set keeps its given name."""
    return _SETS[piece_set.name][0] if _is_built_in(piece_set) else joined("", [piece_set.name])


def set_description(piece_set: PieceSet) -> Message:
    return _SETS[piece_set.name][1] if _is_built_in(piece_set) else joined("", [piece_set.about])


def piece_name(piece_set: PieceSet, kind: str) -> Message:
    """The piece's name to show, with no article: "large triangle", "triangle B" or "piece F"."""
    shape, _, letter = kind.partition("-")
    if shape in _SHAPES and len(letter) == 1:
        return msg_for("piece", "{shape} {letter}", shape=_SHAPES[shape], letter=letter.upper())
    if kind in _SHAPES:
        return _SHAPES[kind]
    if kind in _BUILT_IN_PIECES and _is_built_in(piece_set):
        return _BUILT_IN_PIECES[kind]
    if len(kind) == 1:
        return msg_for("piece", "piece {letter}", letter=kind.upper())
    return msg_for("piece", "piece “{name}”", name=kind)


def _is_built_in(piece_set: PieceSet) -> bool:
    """Whether both name and description are a built-in set's, as a user's file may reuse a name."""
    return piece_set.name in _SETS and piece_set.about == _SETS[piece_set.name][1]
