"""Tell a file's format from its content, and hand it to that format's reader."""

import re

from tangram_tools.errors import TangramError
from tangram_tools.formats import figure_toml
from tangram_tools.formats.files import decode
from tangram_tools.formats.found import Found
from tangram_tools.formats.tables import read_table

_JSON = re.compile(r'\s*(\{|\[\s*[\[{]\s*[-\d."\[])')


def figures_in(data: bytes, stem: str, *, split: bool = False) -> list[Found]:
    """The figures in a file. Readers are imported on demand, to keep start-up short."""
    text = decode(data)
    if not text.strip():
        raise TangramError("the file is empty", "Save the figure again.")
    if _JSON.match(text):
        from tangram_tools.formats import geojson

        return geojson.read(text, stem)
    return _toml(text, stem)


def _toml(text: str, stem: str) -> list[Found]:
    document = read_table(text)
    if "card" not in document:
        return figure_toml.read(document, stem)
    from tangram_tools.formats import deck_toml

    return [cell.figure for _, cell in deck_toml.read(document).cells()]
