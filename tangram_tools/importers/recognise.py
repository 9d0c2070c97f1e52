"""Tell a file's format from its content, and hand it to that format's reader.

To read a new format, write a module in this package with a function `read`, and add its signature
and a branch here.
"""

import re
import zlib
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from tangram_tools.errors import TangramError, collecting_notes
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, for_set
from tangram_tools.geometry.rings import untangled
from tangram_tools.importers.foreign import refuse_foreign, unknown_format
from tangram_tools.messages import msg, option
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.storage import figure_toml, set_toml
from tangram_tools.storage.tables import read_table
from tangram_tools.storage.text import MAX_TEXT_BYTES, decode

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0\0\0\0|II[*+]\0|MM\0[*+]"
    rb"|....ftyp(hei[cxms]|hev[cxms]|mif1|msf1|avi[fs])",
    re.DOTALL,
)
_PDF = re.compile(rb"([^<]{0,1000}[\r\n]|\xef\xbb\xbf)?%PDF-")
_GZIP = b"\x1f\x8b"
_GTANS = re.compile(r"gTans v\d", re.IGNORECASE)
_PECES = re.compile(
    r".*\n\s*[\d.]+( +\d+( +[-+.\dEe]+){3} +[01]){3,99} *\n\s*\d( +\d){0,3} *(\n|$)"
)
_HEAD = 100_000
"""How many characters at the start of a text file are searched for a format's signature."""
_JSON = re.compile(r'(//.*\n\s*){0,9}(\{\s*["}\'/]|\{\s*$|\[\s*(\{\s*"|\[\s*[-\d."\[]))')
_TOML = re.compile(
    r"""^[ \t]*(\[\[?[ \t]*["']?(figure|card|piece|solution)s?\b[\w."' \t]*\]"""  # a table of ours
    r"""|["']?(format|name|theme|title|spell|set|outline|solution|pieces|cards?|figures?)(\.\w+)*["']?"""
    r"""[ \t]*=(?![ \t\[]*\()(?!.*;[ \t]*$))""",  # a key of ours; not a tuple, nor a statement
    re.IGNORECASE | re.MULTILINE,
)
_PROGRAM = re.compile(
    r"^[ \t]*((var|let|const|def|class|function|import|export) +[\w{*].*[=({;:]|#include\b)",
    re.MULTILINE,
)
"""Matches a line of source code, which could otherwise be mistaken for TOML."""
_WKT = re.compile(
    r"(polygon|linestring|geometrycollection|triangle|surface|curve|circularstring|\btin)"
    r"\s{0,9}(zm|z|m)?\s{0,99}"
    r"(empty\b|\(\s{0,99}(\(|[-+.\de]+\s+[-+.\d]|[a-z ]{5,20}\())",
    re.IGNORECASE,
)


def opened(data: bytes) -> tuple[Literal["picture", "pdf", "svg", "other"], bytes | str]:
    """A file's kind and its content: bytes for a picture or a PDF, and else text."""
    if _PICTURE.match(data):
        return "picture", data
    if _PDF.match(data):
        return "pdf", data
    text = _text_of(data)
    return "svg" if text.lstrip().startswith("<") else "other", text


def _text_of(data: bytes) -> str:
    """The text of a file that is neither a picture nor a PDF. It may be gzipped, as .svgz is."""
    if data.startswith(_GZIP):
        unpacker = zlib.decompressobj(zlib.MAX_WBITS | 16)
        with suppress(zlib.error):
            data = unpacker.decompress(data, MAX_TEXT_BYTES + 1)
        if not unpacker.eof and not unpacker.unconsumed_tail:
            raise TangramError(
                msg("the packed file is damaged or cut short"), msg("Save it again.")
            )
    refuse_foreign(data)
    text = decode(data)
    if "\0" in text.rstrip("\0")[:_HEAD]:
        raise unknown_format()
    return text


def figures_in(
    data: bytes, stem: str, *, split: bool = False, piece_set: PieceSet = CLASSIC
) -> list[Found]:
    """The figures in a file. With `split`, a picture or a drawing may hold several.

    They are for `piece_set`, unless the file records another.
    """
    with untangled(), collecting_notes() as notes:
        found = _figures_in_bytes(data, stem, split, piece_set)
    return [
        replace(each, notes=(*each.notes, *notes)) if notes and isinstance(each, Figure) else each
        for each in found
    ]


def sketches_in(data: bytes, stem: str, piece_set: PieceSet = CLASSIC) -> list[Found]:
    """Read each page of a picture or drawing as a solid silhouette, and other files as usual."""
    kind, content = opened(data)
    if kind == "other":
        return figures_in(data, stem, piece_set=piece_set)
    from tangram_tools.importers.pages import sketches_on_pages

    return sketches_on_pages(content, kind, stem, piece_set)


def _figures_in_bytes(data: bytes, stem: str, split: bool, piece_set: PieceSet) -> list[Found]:
    """Pass a file to its format's reader, which is imported on demand to keep start-up short."""
    kind, content = opened(data)
    if kind == "other":
        return _figures_in_text(str(content), stem, piece_set)
    from tangram_tools.importers.pages import figures_on_pages

    return figures_on_pages(content, kind, stem, split, piece_set)


def _figures_in_text(text: str, stem: str, piece_set: PieceSet) -> list[Found]:
    head = text.lstrip()[:_HEAD]
    if not head:
        raise TangramError(msg("the file is empty"), msg("Save the figure again."))
    if _GTANS.match(head) or _PECES.match(head):
        from tangram_tools.importers.programs import gtans, peces

        return for_set((gtans.read if _GTANS.match(head) else peces.read)(text, stem), piece_set)
    if _JSON.match(head):
        from tangram_tools.storage import geojson

        return geojson.read(text, stem, piece_set)
    if _TOML.search(head) and not _PROGRAM.search(head):
        return _toml(text, stem, piece_set)
    if _WKT.search(head):
        from tangram_tools.importers.points import wkt

        return for_set(wkt.read(text, stem), piece_set)
    from tangram_tools.importers.points import point_list as points

    return for_set(points.read(text, stem), piece_set)


def _toml(text: str, stem: str, piece_set: PieceSet) -> list[Found]:
    document = read_table(text)
    if set_toml.is_set_file(document):
        raise TangramError(
            msg("this is a piece set, not a figure"),
            msg("Give it as {pieces}.", pieces=option("pieces")),
        )
    from tangram_tools.storage import deck_toml

    if not deck_toml.is_deck(document):
        return figure_toml.read(document, stem, piece_set)
    figures = deck_toml.figures(document)
    return list(figures) if "set" in document else for_set(figures, piece_set)
