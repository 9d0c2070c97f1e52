"""The piece set file, and a set within a figure file or a deck: see docs/pieces.md."""

import math
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from tangram_tools import pieces
from tangram_tools.errors import TangramError, inside
from tangram_tools.geometry.arcs import Stretch, ring_along, stretches_of
from tangram_tools.geometry.plane import Point, Ring, sides, signed_area
from tangram_tools.messages import joined, msg, option, quoted
from tangram_tools.notation.names import name_key
from tangram_tools.pieces.define import DrawnPiece, check_arc, check_corner_count, check_count
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.storage.tables import Table, lines, read_points, read_table

_KEYS = ("format", "name", "about", "true_size", "piece", "shape", "cuts")
_FOLDER = Path(pieces.__file__).parent / "sets"
_DECIMALS = 10


def built_in_names() -> list[str]:
    return [CLASSIC.name, *sorted(path.stem for path in _FOLDER.glob("*.toml"))]


@cache
def built_in(name: str) -> PieceSet | None:
    """The built-in set of this name, in any letter case, with spaces or hyphens."""
    key = name_key(name)
    if key in (CLASSIC.name, "tangram"):
        return CLASSIC
    if key not in built_in_names():
        return None
    return read(read_table((_FOLDER / f"{key}.toml").read_text(encoding="utf-8")), key)


def is_set_file(document: Table) -> bool:
    return any(key in document for key in ("piece", "shape", "cuts")) and "outline" not in document


def read(document: Table, stem: str) -> PieceSet:
    from tangram_tools.pieces.cutting import cut_up

    document.check_version()
    document.allow(_KEYS)
    if ("piece" in document) == ("shape" in document or "cuts" in document):
        raise TangramError(
            msg("a set is given by its pieces, or else by a shape and its cuts"),
            msg("Write either [[piece]] tables, or shape = [...] and cuts = [...]."),
        )
    drawn: list[DrawnPiece] = []
    if "piece" in document:
        check_count(len(document.items("piece")))
        for number, entry in enumerate(document.items("piece"), 1):
            with inside(msg("piece {name}", name=number)):
                piece = Table(entry).allow(("name", "points", "copies"))
                if (copies := piece.whole("copies", 1)) < 1:
                    raise TangramError(
                        msg('"copies" is {copies}', copies=copies), msg("Give 1 or more.")
                    )
                one = DrawnPiece(_read_ring(piece.items("points")), piece.text("name", "").lower())
            check_count(len(drawn) + copies)
            drawn += [one] * copies
    else:
        shape, cuts = _read_ring(document.items("shape")), document.items("cuts")
        drawn = [DrawnPiece(ring) for ring in cut_up(shape, [read_points(cut) for cut in cuts])]
    name, about = document.text("name", "") or stem, document.text("about", "")
    return PieceSet.from_drawn(drawn, name, true_size=document.flag("true_size"), about=about)


def _read_ring(items: list[object]) -> list[Point]:
    """Read a ring's corners. `{ arc = degrees }` after a corner curves the side that leaves it."""
    corners = read_points([item for item in items if not isinstance(item, dict)])
    if len(corners) == len(items):
        return corners
    check_corner_count(len(corners))
    sweeps: list[float] = []
    for item in items:
        if not isinstance(item, dict):
            sweeps.append(0.0)
        elif not sweeps or sweeps[-1] or len(corners) < 2:
            raise TangramError(
                msg("an arc does not lie between two corners"),
                msg("Write it after the corner at which it starts."),
            )
        else:
            check_arc(degrees := Table(item).allow(("arc",)).number("arc"))
            sweeps[-1] = math.radians(degrees)
    # An arc bulges outwards whichever way round the corners are given.
    outwards = -1 if signed_area(corners) < 0 else 1
    return list(
        ring_along(
            Stretch(*side, outwards * sweep)
            for side, sweep in zip(sides(corners), sweeps, strict=True)
        )
    )


def recorded(table: Table) -> PieceSet | None:
    """The set that a figure file or a deck names or spells out, if it has one."""
    if "set" not in table:
        return None
    with inside('"set"'):
        if isinstance(table.values["set"], dict):
            return read(Table(table.values["set"]), "my set")
        if found := built_in(table.text("set")):
            return found
        raise TangramError(
            msg("there is no built-in set {name}", name=quoted(table.text("set"))),
            msg(
                "Use one of: {choices}; or leave the line out, and give the set's file "
                "as {option}.",
                choices=joined(", ", built_in_names()),
                option=option("pieces"),
            ),
        )


def record(piece_set: PieceSet) -> str:
    """The lines by which a figure file or a deck records its set."""
    if piece_set == CLASSIC:
        return ""
    value = as_value(piece_set)
    return lines(value, prefix="set.") if isinstance(value, dict) else lines({"set": value})


def as_value(piece_set: PieceSet) -> str | dict[str, object]:
    """The set as a file records it: its name if built in (these never change), or its pieces."""

    def length(units: float) -> float:
        return round(units / piece_set.unit, _DECIMALS) + 0.0

    def written(ring: Ring) -> Iterator[object]:
        for start, _, sweep in stretches_of(ring):
            yield [length(start.real), length(start.imag)]
            if sweep:
                yield {"arc": round(math.degrees(sweep))}

    if built_in(piece_set.name) == piece_set:
        return piece_set.name
    return {
        "name": piece_set.name,
        **({"true_size": True} if piece_set.true_size else {}),
        "piece": [
            {"name": piece.kind, "points": list(written(piece.corners))}
            for piece in piece_set.packing
        ],
    }
