"""Formats that we do not read, but recognise so as to say what to export instead."""

import re

from tangram_tools.errors import TangramError
from tangram_tools.messages import msg

_EXPORT_PICTURE = msg("Export it as PNG or JPEG.")
_EXPORT_DRAWING = msg("Export it as SVG, PDF or PNG.")
_KINDS = {
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|\{\\rtf": (
        msg("an office document, a GeoGebra file or a zip archive"),
        msg("Save points as CSV, or a drawing as SVG, PDF or PNG."),
    ),
    rb"Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh\d1AY": (msg("an archive"), msg("Unpack it.")),
    rb"....ftyp|\x1aE\xdf\xa3|RIFF....AVI": (msg("a film or a camera's raw file"), _EXPORT_PICTURE),
    rb"8BPS|gimp xcf": (msg("a Photoshop or GIMP picture"), _EXPORT_PICTURE),
    rb"\xff\x0a|\0\0\0\x0c(JXL|jP )": (msg("a JPEG XL or JPEG 2000 picture"), _EXPORT_PICTURE),
    rb"P[1-6]\r?\n(#|\d+ \d+\s)": (msg("a Netpbm picture"), _EXPORT_PICTURE),
    rb"%!PS|\xc5\xd0\xd3\xc6": (msg("PostScript"), _EXPORT_DRAWING),
    rb"\xd7\xcd\xc6\x9a|\x01\0\0\0.{36} EMF": (msg("a Windows metafile"), _EXPORT_DRAWING),
    rb"AC10\d\d|\s*(999\s[^\n]*\n[^\n]*\n\s*)?0\s+SECTION\s": (
        msg("a CAD drawing"),
        _EXPORT_DRAWING,
    ),
    rb"#FIG \d": (msg("an Xfig drawing"), _EXPORT_DRAWING),
    rb'\{\s*"type":\s*"excalidraw"': (msg("an Excalidraw drawing"), _EXPORT_DRAWING),
    rb"solid[^\n]*\s+facet ": (msg("an STL model"), msg("Export its top view as SVG or PNG.")),
    rb"\0\0'\x0a": (msg("a shapefile"), msg("Export it as GeoJSON.")),
}
_HEAD = 1000
"""How many bytes at the start of a file are matched against the signatures."""


def refuse_foreign(data: bytes) -> None:
    for signature, (kind, cure) in _KINDS.items():
        if re.match(signature, data[:_HEAD], re.DOTALL):
            raise TangramError(msg("the file is {kind}, which cannot be read", kind=kind), cure)


def unknown_format() -> TangramError:
    return TangramError(
        msg(
            "this is not a figure in any format that can be read; it may be another program's file"
        ),
        msg("Give a picture, SVG, PDF, TOML, GeoJSON, WKT, or one x, y point a line."),
    )
