"""Tell a file's format from its content, and hand it to that format's reader."""

import re

from shapely.errors import GEOSException

from tangram_tools.errors import TangramError, option
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage import figure_toml, set_toml
from tangram_tools.storage.found import Found, for_set
from tangram_tools.storage.tables import read_table
from tangram_tools.storage.text import decode

_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0", re.DOTALL)
_OTHER_FILES = {
    rb"%PDF": ("a PDF", "Export its page as SVG or PNG."),
    rb"II\*\0|MM\0\*": ("a TIFF picture", "Save it as PNG or JPEG."),
    rb"....ftyp": ("a HEIC or AVIF picture, or a film", "Save it as PNG or JPEG."),
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": (
        "an office document or a zip archive",
        "Save points as CSV, or a drawing as SVG or PNG.",
    ),
    rb"\x1f\x8b": ("compressed", "Unpack it, or save it as plain SVG."),
}
_HEAD = 100_000
"""Characters in which a text format must show itself."""
_JSON = re.compile(r'(//.*\n\s*){0,9}(\{\s*["}\'/]|\{\s*$|\[\s*(\{\s*"|\[\s*[-\d."\[]))')
_TOML = re.compile(
    r"""^[ \t]*(\[\[?[ \t]*["']?[a-z][\w.]*["']?[ \t]*\]"""  # a table's heading
    r"""|(?!(sep|x|y)\b)["']?[a-z][\w.-]*["']?[ \t]*=(?![ \t\[]*\())""",  # a key; not A = (0, 0)
    re.IGNORECASE | re.MULTILINE,
)
_WKT = re.compile(
    r"(polygon|linestring|geometrycollection)\s{0,9}(zm|z|m)?\s{0,99}"
    r"(empty\b|\(\s{0,99}(\(|[-+.\de]+\s+[-+.\d]|[a-z ]{5,20}\())",
    re.IGNORECASE,
)


def figures_in(
    data: bytes, stem: str, *, split: bool = False, piece_set: PieceSet = CLASSIC
) -> list[Found]:
    """The figures in a file. With `split`, a picture or a drawing may hold several.

    They are for `piece_set`, unless the file records another.
    """
    try:
        return _figures_in_bytes(data, stem, split, piece_set)
    except GEOSException:
        raise TangramError(
            "its shapes are too tangled to work out", "Simplify them, or save a picture of them."
        ) from None


def _figures_in_bytes(data: bytes, stem: str, split: bool, piece_set: PieceSet) -> list[Found]:
    """Readers are imported on demand, to keep start-up short."""
    if _PICTURE.match(data):
        from tangram_tools.importers.picture import reader as picture

        return for_set(picture.read(data, stem, split), piece_set)
    for signature, (kind, cure) in _OTHER_FILES.items():
        if re.match(signature, data, re.DOTALL):
            raise TangramError(f"the file is {kind}, which cannot be read", cure)
    return _figures_in_text(decode(data), stem, split, piece_set)


def _figures_in_text(text: str, stem: str, split: bool, piece_set: PieceSet) -> list[Found]:
    head = text.lstrip()[:_HEAD]
    if not head:
        raise TangramError("the file is empty", "Save the figure again.")
    if head.startswith("<"):
        from tangram_tools.importers.svg import reader as svg

        return for_set(svg.read(text, stem, split), piece_set)
    if _JSON.match(head):
        from tangram_tools.storage import geojson

        return geojson.read(text, stem, piece_set)
    if _TOML.search(head) and not head.upper().startswith("SRID="):
        return _toml(text, stem, piece_set)
    if _WKT.search(head):
        from tangram_tools.importers.points import wkt

        return for_set(wkt.read(text, stem), piece_set)
    from tangram_tools.importers.points import point_list as points

    return for_set(points.read(text, stem), piece_set)


def _toml(text: str, stem: str, piece_set: PieceSet) -> list[Found]:
    document = read_table(text)
    if set_toml.is_set_file(document):
        raise TangramError("this is a piece set, not a figure", f"Give it as {option('pieces')}.")
    if "card" not in document:
        return figure_toml.read(document, stem, piece_set)
    from tangram_tools.storage import deck_toml

    figures = deck_toml.figures(document)
    return list(figures) if "set" in document else for_set(figures, piece_set)
