"""The style file, which sets the cards' size, layout, colours and fonts: see docs/styles.md."""

import os
from collections.abc import Callable, Iterable
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

from tangram_tools.errors import TangramError, inside, unknown
from tangram_tools.game.deck import Colour
from tangram_tools.game.style import FONTS, Cmyk, Design, Style, Symbol
from tangram_tools.messages import Message, msg, quoted
from tangram_tools.notation.colour_codes import read_colour
from tangram_tools.notation.lengths import read_card_size, read_length
from tangram_tools.notation.numbers import read_number
from tangram_tools.pictures import Picture, decode_logo
from tangram_tools.storage.edition_toml import read_by_language, read_edition
from tangram_tools.storage.files import read_bytes, shipped
from tangram_tools.storage.tables import Table, read_table
from tangram_tools.storage.text import decode

ROOT_STYLE = "classic"
"""The preset that sets every key. It is the base of any style that names no other."""
_LENGTHS = {
    # The narrowest border and padding still keep a figure clear of a cut that is 2 mm off.
    "border": (2, 30),
    "padding": (0.5, 20),
    "gutter": (0, 20),
    "corner": (0, 20),
    "line": (0.05, 1),
}
_SECTIONS = ("card", "layout", "palette", "names", "symbols", "lettering", "inks")

T = TypeVar("T")
Named = TypeVar("Named", bound=StrEnum)


def presets() -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped("cards") / "styles").glob("*.toml"))}


def read_style(style: str | Path = ROOT_STYLE) -> Style:
    """Read the preset of this name, or a style file. Keys that it omits come from its base."""
    known = presets()
    path = known.get(style.lower(), Path(style)) if isinstance(style, str) else style
    if path.name == str(style) and not path.suffix and not path.is_file():
        raise TangramError(
            msg("there is no style {name}", name=quoted(style)),
            msg("Use one of: {choices}; or a file.", choices=", ".join(known)),
        )
    with inside(str(path)):
        document = _document(path)
        card, layout, palette, names, symbols, lettering, inks = _sections(path, document)
        logo = card.text("logo")
        return Style(
            card=_read(card, "size", read_card_size),
            logo=_read_logo(path.parent / logo) if logo else None,
            design=_read(layout, "design", lambda value: _choice(msg("design"), value, Design)),
            names=layout.flag("names"),
            **{key: _read(layout, key, read_length, *_LENGTHS[key]) for key in _LENGTHS},
            palette={colour: _read(palette, colour, read_colour) for colour in Colour},
            border_colour=_read(palette, "border", read_colour),
            ink=_read(palette, "ink", read_colour),
            piece_colours=_read(palette, "pieces", lambda v: tuple(map(read_colour, _listed(v)))),
            colour_names={colour: read_by_language(names, colour) for colour in Colour},
            symbols=_symbols(symbols),
            inks=_inks(inks, palette),
            font=_read(lettering, "font", _fonts, path.parent),
            headings=_read(lettering, "headings", _fonts, path.parent),
            edition=read_edition(document),
        )


def _document(path: Path) -> Table:
    # Presets are known to be UTF-8, so skip encoding detection, which is slow to load.
    is_preset = path in presets().values()
    document = read_table(path.read_text("utf-8") if is_preset else decode(read_bytes(path)))
    document.check_version()
    document.allow(("format", "base", "edition", *_SECTIONS))
    if not any(value for key, value in document.values.items() if key != "format"):
        raise TangramError(
            msg("the style file is empty"),
            msg('Write the keys that it changes, or at least a line such as base = "bright".'),
        )
    return document


def _sections(path: Path, document: Table) -> list[Table]:
    """The file's tables, each filled up from its base."""
    known = presets()
    if path == known[ROOT_STYLE]:
        return [Table(document.required(name)) for name in _SECTIONS]
    if (base := document.text("base", "").lower() or ROOT_STYLE) not in known:
        raise unknown(msg("base style"), base, known)
    usual = dict(zip(_SECTIONS, _sections(known[base], _document(known[base])), strict=True))
    given = {}
    for name in _SECTIONS:
        with inside(f"[{name}]"):
            given[name] = Table(document.values.get(name, {})).allow(usual[name].values).values
    # Drop base values that the file's choices override: a new font is used for headings too, and a
    # new colour does not keep the old one's inks.
    undone: dict[str, dict[str, Any]] = {
        "lettering": {"headings": []} if "font" in given["lettering"] else {},
        "inks": {key: [] for key in given["palette"]},
    }
    return [Table(usual[name].values | undone.get(name, {}) | given[name]) for name in _SECTIONS]


def _read(table: Table, key: str, reader: Callable[..., T], *more: object) -> T:
    with inside(quoted(key)):
        return reader(table.required(key), *more)


def _choice(what: Message, value: object, choices: Iterable[Named]) -> Named:
    for choice in choices:
        if str(value).strip().lower() == choice:
            return choice
    raise unknown(what, value, choices)


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _inks(inks: Table, palette: Table) -> dict[str, Cmyk]:
    """Read `[inks]`, which has the palette's keys, into CMYK values by #RRGGBB colour.

    An empty list means that no values are chosen for that colour.
    """
    chosen: dict[str, Cmyk] = {}
    for key, value in inks.values.items():
        colours = map(read_colour, _listed(palette.required(key)))
        values = _listed(value) if key == "pieces" or not value else [value]
        with inside("[inks]"), inside(quoted(key)):
            chosen |= dict(zip(colours, list(map(_cmyk, values)), strict=False))
    return chosen


def _cmyk(value: object) -> Cmyk:
    percents = [read_number(number) for number in _listed(value)]
    if len(percents) != len(Cmyk._fields) or not all(0 <= each <= 100 for each in percents):
        raise TangramError(
            msg("{value} is not four percents", value=quoted(value)),
            msg("Give cyan, magenta, yellow and black, each from 0 to 100, as in [0, 35, 88, 0]."),
        )
    return Cmyk(*percents)


def _symbols(table: Table) -> dict[Colour, Symbol]:
    symbols: dict[Colour, Symbol] = {}
    for colour in Colour:
        symbol = _read(table, colour, lambda value: _choice(msg("symbol"), value, Symbol))
        if twin := next((other for other in symbols if symbols[other] is symbol), None):
            raise TangramError(
                msg(
                    "{first} and {second} both have the {symbol}",
                    first=twin,
                    second=colour,
                    symbol=symbol,
                ),
                msg("Give each colour its own: on a grey printer, nothing else tells them apart."),
                "[symbols]",
            )
        symbols[colour] = symbol
    return symbols


def _fonts(value: object, folder: Path) -> tuple[str | Path, ...]:
    fonts: list[str | Path] = []
    for name in (str(item).strip() for item in _listed(value)):
        if name.lower() not in FONTS and not os.path.isfile(folder / name):  # noqa: PTH113 (pathlib can raise)
            raise TangramError(
                msg("there is no font file {path}", path=quoted(folder / name, 200)),
                msg(
                    "Give the path of a TTF or OTF file, or one of: {choices}.",
                    choices=", ".join(FONTS),
                ),
            )
        fonts.append(name.lower() if name.lower() in FONTS else folder / name)
    return tuple(fonts)


def _read_logo(path: Path) -> Picture:
    with inside(str(path)):
        return decode_logo(read_bytes(path))
