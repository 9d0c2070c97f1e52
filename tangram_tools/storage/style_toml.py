"""The style file, which sets the cards' size, layout, colours and fonts: see docs/styles.md."""

import os
from collections.abc import Callable, Iterable
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

from tangram_tools.errors import TangramError, inside, unknown
from tangram_tools.game.deck import Colour
from tangram_tools.game.style import ANY_LANGUAGE, FONTS, Design, Symbol
from tangram_tools.game.style import Style as Style
from tangram_tools.messages import quoted
from tangram_tools.notation.colour_codes import read_colour
from tangram_tools.notation.lengths import read_card_size, read_length
from tangram_tools.pictures import Picture, decode_logo
from tangram_tools.storage.files import read_bytes, shipped
from tangram_tools.storage.tables import Table, read_table
from tangram_tools.storage.text import decode

FORMAT = 2
ROOT_STYLE = "classic"
"""It has every key, and is the base of a style that names no other."""
_LENGTHS = {
    # The narrowest border and padding still keep a figure clear of a cut that is 2 mm off.
    "border": (2, 30),
    "padding": (0.5, 20),
    "gutter": (0, 20),
    "corner": (0, 20),
    "line": (0.05, 1),
}
_SECTIONS = ("card", "layout", "palette", "names", "symbols", "lettering")

T = TypeVar("T")
Choice = TypeVar("Choice", bound=StrEnum)


def presets() -> dict[str, Path]:
    return {path.stem: path for path in sorted((shipped("cards") / "styles").glob("*.toml"))}


def read_style(style: str | Path = ROOT_STYLE) -> Style:
    """The preset of this name, or the style in a file. What it leaves out is as in its base."""
    known = presets()
    path = known.get(style.lower(), Path(style)) if isinstance(style, str) else style
    if path.name == str(style) and not path.suffix and not path.is_file():
        raise TangramError(
            f"there is no style {quoted(style)}", f"Use one of: {', '.join(known)}; or a file."
        )
    with inside(str(path)):
        card, layout, palette, names, symbols, lettering = _sections(path)
        logo = card.text("logo")
        return Style(
            card=_read(card, "size", read_card_size),
            logo=_read_logo(path.parent / logo) if logo else None,
            design=_read(layout, "design", lambda value: _choice("design", value, Design)),
            names=layout.flag("names"),
            **{key: _read(layout, key, read_length, *_LENGTHS[key]) for key in _LENGTHS},
            palette={colour: _read(palette, colour, read_colour) for colour in Colour},
            border_colour=_read(palette, "border", read_colour),
            ink=_read(palette, "ink", read_colour),
            piece_colours=_read(palette, "pieces", lambda v: tuple(map(read_colour, _listed(v)))),
            colour_names={colour: _colour_names(names, colour) for colour in Colour},
            symbols=_symbols(symbols),
            font=_read(lettering, "font", _fonts, path.parent),
            headings=_read(lettering, "headings", _fonts, path.parent),
        )


def _sections(path: Path) -> list[Table]:
    """The file's tables, each filled up from its base."""
    known = presets()
    document = read_table(decode(read_bytes(path)))
    document.check_version(FORMAT)
    document.allow(("format", "base", *_SECTIONS))
    if path == known[ROOT_STYLE]:
        return [Table(document.required(name)) for name in _SECTIONS]
    if (base := document.text("base", "").lower() or ROOT_STYLE) not in known:
        raise unknown("base style", base, known)
    sections = []
    for name, usual in zip(_SECTIONS, _sections(known[base]), strict=True):
        with inside(f"[{name}]"):
            given = Table(document.values.get(name, {}), "it").allow(usual.values).values
        # Someone who names one font means it for the headings too.
        sections.append(Table(usual.values | ({"headings": []} if "font" in given else {}) | given))
    return sections


def _read(table: Table, key: str, reader: Callable[..., T], *more: object) -> T:
    with inside(f'"{key}"'):
        return reader(table.required(key), *more)


def _choice(what: str, value: object, choices: Iterable[Choice]) -> Choice:
    for choice in choices:
        if str(value).strip().lower() == choice:
            return choice
    raise unknown(what, value, choices)


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def _colour_names(names: Table, colour: Colour) -> dict[str, str]:
    if not isinstance(given := names.required(colour), dict):
        return {ANY_LANGUAGE: names.text(colour)}
    by_language = Table(given)
    return {language: by_language.text(language) for language in by_language.values}


def _symbols(table: Table) -> dict[Colour, Symbol]:
    symbols: dict[Colour, Symbol] = {}
    for colour in Colour:
        symbol = _read(table, colour, lambda value: _choice("symbol", value, Symbol))
        if twin := next((other for other in symbols if symbols[other] is symbol), None):
            raise TangramError(
                f"{twin} and {colour} both have the {symbol}",
                "Give each colour its own: on a grey printer, nothing else tells them apart.",
                "[symbols]",
            )
        symbols[colour] = symbol
    return symbols


def _fonts(value: object, folder: Path) -> tuple[str | Path, ...]:
    fonts: list[str | Path] = []
    for name in (str(item).strip() for item in _listed(value)):
        if name.lower() not in FONTS and not os.path.isfile(folder / name):  # noqa: PTH113 (pathlib can raise)
            raise TangramError(
                f"there is no font file {quoted(folder / name, 200)}",
                f"Give the path of a TTF or OTF file, or one of: {', '.join(FONTS)}.",
            )
        fonts.append(name.lower() if name.lower() in FONTS else folder / name)
    return tuple(fonts)


def _read_logo(path: Path) -> Picture:
    with inside(str(path)):
        return decode_logo(read_bytes(path))
