"""The style file, which sets the cards' size, layout and palette: see docs/printing.md."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from tangram_tools.errors import TangramError, inside, quoted
from tangram_tools.game.deck import Colour
from tangram_tools.notation.lengths import Size, read_card_size, read_length
from tangram_tools.storage.files import read_bytes, shipped
from tangram_tools.storage.tables import Table, read_table
from tangram_tools.storage.text import decode

FORMAT = 1
DEFAULT_STYLE = "classic"
_LENGTHS = {
    # The narrowest border and padding still keep a figure clear of a cut that is 2 mm off.
    "border": (2, 30),
    "padding": (0.5, 20),
    "gutter": (0, 20),
    "corner": (0, 20),
    "line": (0.05, 1),
}


@dataclass(frozen=True)
class Style:
    """Lengths are in millimetres, and colours are written #RRGGBB."""

    card: Size
    palette: Mapping[Colour, str]
    border_colour: str
    names: bool
    border: float
    padding: float
    gutter: float
    corner: float
    line: float


def presets() -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped("cards") / "styles").glob("*.toml"))}


def read_style(style: str | Path = DEFAULT_STYLE) -> Style:
    """The preset of this name, or the style in a file. What it leaves out is as in the default."""
    known = presets()
    path = known.get(style.lower(), Path(style)) if isinstance(style, str) else style
    if path.name == str(style) and not path.suffix and not path.is_file():
        raise TangramError(
            f"there is no style {quoted(style)}", f"Use one of: {', '.join(known)}; or a file."
        )
    default = _document(known[DEFAULT_STYLE])
    with inside(str(path)):
        document = _document(path).allow(default.values)
        card, layout, palette = (
            _section(name, document, default) for name in ("card", "layout", "palette")
        )
        with inside('"size"'):
            size = read_card_size(card.required("size"))
        return Style(
            card=size,
            palette={colour: _colour(palette, colour) for colour in Colour},
            border_colour=_colour(palette, "border"),
            names=layout.flag("names"),
            **{key: _length(layout, key) for key in _LENGTHS},
        )


def _document(path: Path) -> Table:
    document = read_table(decode(read_bytes(path)))
    document.check_version(FORMAT)
    return document


def _section(name: str, document: Table, default: Table) -> Table:
    usual = default.required(name)
    with inside(f"[{name}]"):
        return Table(usual | Table(document.values.get(name, {}), "it").allow(usual).values)


def _length(layout: Table, key: str) -> float:
    with inside(f'"{key}"'):
        return read_length(layout.required(key), *_LENGTHS[key])


def _colour(palette: Table, key: str) -> str:
    text = palette.text(key)
    found = re.fullmatch(r"#?([0-9A-F]{6})|#([0-9A-F]{3})", text.upper())
    if not found:
        raise TangramError(
            f"{quoted(text)} is not a colour", 'Write one such as "#0F96FF".', f'"{key}"'
        )
    return "#" + (found[1] or "".join(digit * 2 for digit in found[2]))
