"""Read a file that someone has handed over, so as to show what was read over the original."""

import io
import re
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from tangram_tools.app.adding import make_all_exact
from tangram_tools.errors import Code, TangramError, option
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.geometry.plane import Point
from tangram_tools.importers.picture.pixels import Pixels, decode_picture, pages_in
from tangram_tools.importers.recognise import figures_in, kind_of, text_of
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.progress import tracked
from tangram_tools.solver.policy import solve
from tangram_tools.storage.found import Found, Unreadable

MAX_SHOWN = 60
"""Figures of one file. Nobody picks from more by eye."""
_PICTURE_SIDE = 1100
"""Pixels, at most."""


class Original(NamedTuple):
    """One page of a file, and where it lies in the coordinates of the figures read from it."""

    jpeg: bytes
    top_left: Point
    bottom_right: Point


class Read(NamedTuple):
    drawn: Figure
    exact: Figure
    over: Arrangement
    """Its pieces, where the file has them."""


@dataclass(frozen=True)
class BroughtIn:
    figures: list[Read]
    failures: list[Unreadable]
    notes: list[str]


def bring_in(data: bytes, stem: str, piece_set: PieceSet, *, split: bool) -> BroughtIn:
    """A file that turns out to hold several figures is split unasked."""
    found = _found(data, stem, piece_set, split)
    if not split and any(
        isinstance(f, Unreadable) and option("split") in str(f.error) for f in found
    ):
        found = _found(data, stem, piece_set, split=True)
    result, shown = BroughtIn([], [], []), found[:MAX_SHOWN]
    if len(found) > MAX_SHOWN:
        result.notes.append(f"These are the first {MAX_SHOWN} figures: `tangram add` takes all.")
    for each in tracked(shown, len(shown), "solving"):
        if isinstance(each, Unreadable):
            result.failures.append(each)
            continue
        made = make_all_exact([each])
        result.figures.extend(Read(each, exact, _where(each)) for exact in made.figures)
        result.failures.extend(Unreadable(each.name, error) for error in made.errors)
        result.notes.extend(dict.fromkeys((*each.notes, *made.notes)))
    return result


def _found(data: bytes, stem: str, piece_set: PieceSet, split: bool) -> list[Found]:
    try:
        return figures_in(data, stem, split=split, piece_set=piece_set)
    except TangramError as error:
        if error.code is Code.OVER_LIMIT:
            raise
        return [Unreadable(stem, error)]


def _where(figure: Figure) -> Arrangement:
    if known := figure.seen or figure.outline.as_given(figure.solution or ()):
        return known
    return solve(figure.outline, piece_set=figure.piece_set, laid=figure.laid).pieces


def page_of(figure: Figure, stem: str) -> int:
    """From 0. The readers put it in the figure's name."""
    found = re.match(r"-p([0-9]+)", figure.name.removeprefix(stem))
    return int(found[1]) - 1 if found else 0


def original_of(data: bytes, page: int = 0, *, under: Figure | None = None) -> Original | None:
    """As it lies `under` a figure read from it, or under its sketch. Points have no picture."""
    kind = kind_of(data)
    if kind == "picture":
        return _original(*decode_picture(data, page=pages_in(data)[page]))
    if kind == "svg":
        from tangram_tools.importers.sketch.raster import painted
        from tangram_tools.importers.svg.reader import shapes_on_page

        pixels, pixel, corner = painted(*shapes_on_page(text_of(data)))  # on a square
        left, top, right, bottom = Image.fromarray(pixels).getbbox() or (0, 0, 1, 1)
        return _original(pixels[: bottom + top, : right + left], pixel, corner)
    return _pdf_page(data, page, under) if kind == "pdf" else None


def _pdf_page(data: bytes, index: int, under: Figure | None) -> Original:
    """A scanned figure is in pixels, a drawn one in the page's own points, a sketch in points."""
    from tangram_tools.importers.pdf.pages import opened, rendered
    from tangram_tools.importers.pdf.shapes import Drawing

    with opened(data) as document, document.page(index) as page:
        (pixels, pixel), (left, top, _, _) = rendered(page), Drawing(page).page.bounds
    if under is None:
        return _original(pixels, pixel)
    return _original(pixels, 1) if under.traced else _original(pixels, pixel, complex(left, top))


def _original(pixels: Pixels, pixel: float, corner: Point = 0j) -> Original:
    """`pixel` is the length of one, and `corner` the top left, with y down."""
    height, width, _ = pixels.shape
    # Colour is multiplied by alpha already, so white shows through by what alpha lacks.
    picture, stream = Image.fromarray(pixels[..., :3] + (255 - pixels[..., 3:])), io.BytesIO()
    picture.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE))
    picture.save(stream, "JPEG", quality=85)
    far = corner + pixel * complex(width, height)
    return Original(stream.getvalue(), corner.conjugate(), far.conjugate())
