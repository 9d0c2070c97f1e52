"""Find a piece set by a built-in set's name, or in a file that defines or records one."""

import os
from pathlib import Path

from tangram_tools.errors import Code, TangramError, inside
from tangram_tools.messages import joined, msg, quoted
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage import set_toml
from tangram_tools.storage.files import read_bytes
from tangram_tools.storage.tables import read_table
from tangram_tools.storage.text import decode


def built_in_sets() -> list[PieceSet]:
    return [read_piece_set(name) for name in set_toml.built_in_names()]


def read_piece_set(source: str | Path | PieceSet) -> PieceSet:
    """A built-in set by name, or the set of a set file, figure file, deck or GeoJSON file."""
    if isinstance(source, PieceSet):
        return source
    if os.path.isfile(source) or Path(source).suffix:  # noqa: PTH113 (pathlib can raise)
        with inside(str(source)):
            return _set_in(decode(read_bytes(Path(source))), Path(source).stem)
    if found := set_toml.built_in(str(source)):
        return found
    raise TangramError(
        msg("there is no piece set {name}", name=quoted(source)),
        msg("Use one of: {choices}; or a file.", choices=joined(", ", set_toml.built_in_names())),
        code=Code.UNKNOWN_NAME,
    )


def _set_in(text: str, stem: str) -> PieceSet:
    if text.lstrip().startswith("{"):
        from tangram_tools.storage import geojson

        found = geojson.read_set(text, stem)
    elif set_toml.is_set_file(document := read_table(text)):
        found = set_toml.read(document, stem)
    else:
        found = set_toml.recorded(document)
    if found is None:
        raise TangramError(
            msg("the file has no piece set"),
            msg("Write [[piece]] tables, or a shape and its cuts; in GeoJSON, a list of pieces."),
        )
    return found
