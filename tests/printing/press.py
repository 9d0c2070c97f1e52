"""Decks to print, and a stand-in for the printer that measures what comes out."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import pypdfium2

from tangram_tools.app.printing import PrintOptions, PrintReport, print_deck
from tangram_tools.drawing.marks import Drawing
from tangram_tools.drawing.svg_writer import svg
from tangram_tools.figures.figure import Figure
from tangram_tools.game.deck import Card, Cell, Colour, Deck
from tangram_tools.storage.library import library

POINTS_PER_MM = 72 / 25.4


@cache
def figures() -> list[Figure]:
    return [figure for figure in library() if figure.solution]


def deck_of(count: int, *chosen: Figure, title: str = "Test deck") -> Deck:
    """Cards numbered from 1, dealt from the chosen figures or the library, round and round."""
    stock = chosen or figures()
    cells = [
        Cell(list(Colour)[index % 5], stock[index % len(stock)], score=50, level=3)
        for index in range(5 * count)
    ]
    cards = (Card(n + 1, tuple(cells[5 * n : 5 * n + 5])) for n in range(count))
    return Deck(tuple(cards), title)


def named(name: str, name_fr: str = "") -> Figure:
    return replace(figures()[0], name=name, name_fr=name_fr)


def printed(deck: Deck, folder: Path, **options: object) -> PrintReport:
    return print_deck(deck, folder, PrintOptions(**options))


def contents(folder: Path) -> dict[str, bytes]:
    """Every file but the hidden ones."""
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def labels(drawn: Drawing | str | bytes) -> list[str]:
    """The lines of text that a drawing shows."""
    elements = ElementTree.fromstring(svg(drawn) if isinstance(drawn, Drawing) else drawn).iter()
    return [element.attrib["aria-label"] for element in elements if "aria-label" in element.attrib]


def card_ids(sheet: Path) -> list[str]:
    ids = (element.get("id", "") for element in ElementTree.parse(sheet).iterfind(".//{*}g"))
    return [name for name in ids if name.startswith("card-")]


def page_sizes(pdf: Path) -> list[tuple[float, float]]:
    with pypdfium2.PdfDocument(pdf.read_bytes()) as document:
        return [tuple(length / POINTS_PER_MM for length in page.get_size()) for page in document]


def render(pdf: Path, page: int, density: float, crop: tuple = (0, 0, 0, 0)) -> np.ndarray:
    """RGB, at `density` pixels to the mm. `crop` is mm off the left, bottom, right and top."""
    with pypdfium2.PdfDocument(pdf.read_bytes()) as document:
        bitmap = document[page].render(
            scale=density / POINTS_PER_MM,
            crop=tuple(length * POINTS_PER_MM for length in crop),
            rev_byteorder=True,
        )
        return bitmap.to_numpy()[..., :3].copy()


def coloured(picture: np.ndarray) -> np.ndarray:
    """Where one of the five colours is, as opposed to a figure, the border or the paper."""
    red, green, blue = np.moveaxis(picture, 2, 0)
    brightest = np.maximum(np.maximum(red, green), blue)
    return brightest - np.minimum(np.minimum(red, green), blue) > 56


def dark(picture: np.ndarray) -> np.ndarray:
    return picture[..., 1] < 128


def runs(flags: np.ndarray, bridge: float = 0) -> list[tuple[int, int]]:
    """Where a row of flags is set, ignoring gaps of up to `bridge`."""
    at = np.flatnonzero(flags)
    parts = np.split(at, np.flatnonzero(np.diff(at) > bridge + 1) + 1)
    return [(part[0], part[-1] + 1) for part in parts if len(part)]


def extent(mask: np.ndarray, density: float) -> tuple[float, float]:
    """The width and height, in mm, of all that is set."""
    return tuple((np.ptp(np.flatnonzero(mask.any(axis=axis))) + 1) / density for axis in (0, 1))


class SeenCard(NamedTuple):
    centre: complex
    cells: np.ndarray
    """Its coloured ground. The figures are the holes in it."""


def find_cards(mask: np.ndarray, density: float) -> list[SeenCard]:
    """The cards in a picture of `coloured` ground. Two borders are wider than any gutter."""
    return [
        SeenCard(complex(left + right, top + bottom) / 2 / density, mask[top:bottom, left:right])
        for top, bottom in runs(mask.any(axis=1), 4 * density)
        for left, right in runs(mask[top:bottom].any(axis=0), 4 * density)
    ]


def difference(a: np.ndarray, b: np.ndarray) -> float:
    """The share of two masks that differs."""
    height, width = np.minimum(a.shape, b.shape)
    return (a[:height, :width] != b[:height, :width]).mean()
