"""Write drawings as the pages of a PDF. The same drawings give the same bytes.

A PDF is in RGB, unless it is given inks: then it is PDF/X-1a:2003 (ISO 15930-4), for a press.
"""

import io
import math
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import pydyf

from tangram_tools.drawing.inks import Inks
from tangram_tools.drawing.lettering import plain
from tangram_tools.drawing.marks import (
    NO_FILL,
    Drawing,
    GroupMark,
    Mark,
    PathMark,
    PictureMark,
    Stamp,
    StampsMark,
    Subpath,
    decimal,
    to_hundredths,
)
from tangram_tools.drawing.searchable_text import SearchableText
from tangram_tools.geometry.plane import Point, heading
from tangram_tools.notation.lengths import INCH, Size
from tangram_tools.pictures import Picture

CREATOR = "tangram-tools"
_POINTS_PER_MM = 72 / INCH
_DUPLEX = {"long": "/DuplexFlipLongEdge", "short": "/DuplexFlipShortEdge"}
_ROUND_JOINS = "1 j"
_ANYWHERE = "[-9999 -9999 9999 9999]"
"""A bounding box large enough for any stamp, in the stamp's own units."""
_FIXED_DATE = "D:20000101000000Z"
"""PDF/X requires dates. A fixed date keeps the bytes the same for the same drawings."""
_SWOP = {
    # A printing condition in the ICC's registry, for which no profile has to be embedded.
    "OutputConditionIdentifier": "CGATS TR 001",
    "OutputCondition": "U.S. Web Coated (SWOP)",
    "Info": "U.S. Web Coated (SWOP) v2",
    "RegistryName": "http://www.color.org",
}


def pdf(
    pages: Sequence[Drawing],
    title: str,
    *,
    flip_edge: str = "",
    bleed: float = 0,
    bookmarks: Mapping[int, str] | None = None,
    inks: Inks | None = None,
) -> bytes:
    """A PDF that asks to be printed unscaled, and on both sides if it has a flip edge.

    `bleed` millimetres along each edge of every page are to be trimmed off.
    """
    document, edge, written = PdfPages(inks), bleed * _POINTS_PER_MM, []
    for page in pages:
        width, height = (length * _POINTS_PER_MM for length in page.size)
        written.append(entries := document.add_page(page, Size(width, height)))
        if bleed or inks:
            entries["BleedBox"] = entries["MediaBox"]
            entries["TrimBox"] = f"[{_numbers(edge, edge, width - edge, height - edge)}]"
    file, name = document.file, plain(title)[:200].strip() or CREATOR
    file.info.update(Title=pydyf.String(name), Creator=pydyf.String(CREATOR))
    if inks:
        _declare_pdf_x(file)
    else:
        file.catalog["ViewerPreferences"] = pydyf.Dictionary(
            {"PrintScaling": "/None", "Duplex": _DUPLEX.get(flip_edge, "/Simplex")}
        )
    if bookmarks:
        _add_bookmarks(file, [(name, written[index]) for index, name in sorted(bookmarks.items())])
    return document.to_bytes()


class PdfPages:
    """Pages that share one copy of each letter, symbol and picture."""

    def __init__(self, inks: Inks | None = None) -> None:
        self.file = pydyf.PDF()
        self._inks = inks
        self._objects = pydyf.Dictionary()
        self._pictures: dict[tuple[Picture, str], str] = {}
        self._text = SearchableText()
        self._resources = pydyf.Dictionary({"XObject": self._objects})
        self.file.add_object(self._resources)

    def add_page(self, page: Drawing, points: Size) -> Any:
        """Add the drawing as a page, stretched to `points`, and return its PDF dictionary."""
        across, down = points.width / page.size.width, points.height / page.size.height
        start = f"{_numbers(across, 0, 0, -down, 0, points.height)} cm {_ROUND_JOINS}"
        entries = {
            "Type": "/Page",
            "Parent": self.file.pages.reference,
            "MediaBox": f"[0 0 {_numbers(*points)}]",
            "Resources": self._resources.reference,
            "Contents": self._stream("\n".join([start, *self._operators(page.marks)]).encode()),
        }
        self.file.add_page(added := pydyf.Dictionary(entries))
        return added

    def to_bytes(self) -> bytes:
        self._resources["Font"] = fonts = pydyf.Dictionary()
        for name, font in self._text.fonts(self._stream).items():
            self.file.add_object(font)
            fonts[name] = font.reference
        stream = io.BytesIO()
        if self._inks:
            self.file.write(stream, version=b"1.4", identifier=True)
        else:
            self.file.write(stream)
        return stream.getvalue()

    def _operators(self, marks: Iterable[Mark]) -> Iterator[str]:
        for mark in marks:
            match mark:
                case PathMark():
                    yield self._painted(mark)
                case StampsMark():
                    yield f"q {_matrix(mark.at, 0, mark.scale)} {self._colour(mark.fill)}"
                    if not self._inks:  # invisible searchable text is of no use to a press
                        yield self._text.line(mark.text, mark.width)
                    yield from map(self._stamp, mark.stamps)
                    yield "Q"
                case PictureMark():
                    yield f"q {_matrix(mark.at, 0, mark.scale)} {self._picture(mark)} Q"
                case GroupMark():
                    yield f"q {_matrix(mark.at, mark.turn, mark.scale)}"
                    yield from self._operators(mark.marks)
                    yield "Q"

    def _colour(self, colour: str) -> str:
        """The PDF operator that sets the fill colour. In upper case, it sets the stroke colour."""
        if self._inks:
            return f"{_numbers(*(percent / 100 for percent in self._inks.of(colour)))} k"
        return _rgb(colour)

    def _painted(self, mark: PathMark) -> str:
        filled, pen = mark.fill != NO_FILL, mark.pen
        steps = [self._colour(mark.fill)] if filled else []
        if pen:
            line = f"{decimal(pen.width)} w [{_numbers(*pen.dashes)}] 0 d"
            steps += [self._colour(pen.colour).upper(), line]
        return " ".join([*steps, _path(mark.subpaths), "nfSB"[filled + 2 * bool(pen)]])

    def _stamp(self, stamp: Stamp) -> str:
        """Operators that draw a stamp in the current fill colour, defining it on first use."""
        if stamp.key not in self._objects:
            outline, nothing = f"{_path(stamp.subpaths)} f".encode(), pydyf.Dictionary()
            self._objects[stamp.key] = self._stream(
                outline, Subtype="/Form", BBox=_ANYWHERE, Resources=nothing
            )
        return f"q 1 0 0 1 {stamp.x} {stamp.y} cm /{stamp.key} Do Q"

    def _picture(self, mark: PictureMark) -> str:
        if (key := (mark.picture, mark.background)) not in self._pictures:
            self._pictures[key] = name = f"p{len(self._pictures)}"
            self._objects[name] = self._image(*key)
        width, height = mark.picture.size
        return f"{width} 0 0 -{height} 0 {height} cm /{self._pictures[key]} Do"

    def _image(self, picture: Picture, background: str) -> bytes:
        from PIL import Image

        image = Image.open(io.BytesIO(picture.png))
        width, height = image.size
        shape = {"Subtype": "/Image", "Width": width, "Height": height, "BitsPerComponent": 8}
        if self._inks:
            pixels = self._inks.of_pixels(image, background)
            return self._stream(pixels, ColorSpace="/DeviceCMYK", **shape)
        mask = self._stream(image.getchannel("A").tobytes(), ColorSpace="/DeviceGray", **shape)
        pixels = image.convert("RGB").tobytes()
        return self._stream(pixels, ColorSpace="/DeviceRGB", SMask=mask, **shape)

    def _stream(self, data: bytes, **entries: object) -> bytes:
        """Add a stream to the file, and return a reference to it."""
        # pydyf's own compression is slower, and saves only 1%.
        stream = pydyf.Stream([zlib.compress(data)], {**entries, "Filter": "/FlateDecode"})
        self.file.add_object(stream)
        return bytes(stream.reference)


def _declare_pdf_x(file: Any) -> None:
    date = pydyf.String(_FIXED_DATE)
    file.info.update(
        GTS_PDFXVersion=pydyf.String("PDF/X-1a:2003"),
        Producer=pydyf.String(CREATOR),
        CreationDate=date,
        ModDate=date,
        Trapped="/False",
    )
    condition = {key: pydyf.String(text) for key, text in _SWOP.items()}
    intent = pydyf.Dictionary({"Type": "/OutputIntent", "S": "/GTS_PDFX", **condition})
    file.catalog["OutputIntents"] = pydyf.Array([intent])


def _add_bookmarks(file: Any, named_pages: Sequence[tuple[str, Any]]) -> None:
    file.add_object(root := pydyf.Dictionary({"Count": len(named_pages)}))
    marks = []
    for name, page in named_pages:
        place = pydyf.Array([page.reference, "/Fit"])
        entries = {"Title": pydyf.String(plain(name)), "Parent": root.reference, "Dest": place}
        marks.append(pydyf.Dictionary(entries))
        file.add_object(marks[-1])
    for mark, following in pairwise(marks):
        mark["Next"], following["Prev"] = following.reference, mark.reference
    root.update(First=marks[0].reference, Last=marks[-1].reference)
    file.catalog["Outlines"] = root.reference


@lru_cache(maxsize=2048)  # the cells of a card's two sides are the same
def _path(subpaths: tuple[Subpath, ...]) -> str:
    steps = []
    for at, segments, closed in subpaths:
        steps.append(to_hundredths(at) + " m")
        for segment in segments:
            if isinstance(segment, tuple):
                *controls, end = segment
                if len(controls) == 1:  # PDF has only cubic curves
                    controls = [(at + 2 * controls[0]) / 3, (end + 2 * controls[0]) / 3]
                steps += [*map(to_hundredths, controls), to_hundredths(at := end), "c"]
            else:
                steps.append(to_hundredths(at := segment) + " l")
        if closed:
            steps.append("h")
    return " ".join(steps)


def _matrix(at: Point, turn: float, scale: float) -> str:
    if not turn:
        size = decimal(scale, 6)
        return f"{size} 0 0 {size} {decimal(at.real)} {decimal(at.imag)} cm"
    axis = scale * heading(math.radians(turn))
    x, y = decimal(axis.real, 6), decimal(axis.imag, 6)
    return f"{x} {y} {decimal(-axis.imag, 6)} {x} {decimal(at.real)} {decimal(at.imag)} cm"


def _numbers(*values: float) -> str:
    return " ".join(decimal(value, 5) for value in values)


@cache
def _rgb(colour: str) -> str:
    """The operator that sets an RGB fill, in the fewest digits that preserve each 8-bit value."""
    shares = (math.ceil(byte / 255 * 1000) / 1000 for byte in bytes.fromhex(colour[1:]))
    return f"{_numbers(*shares)} rg"
