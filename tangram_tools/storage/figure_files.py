"""Saving figures, in the format that a file's name asks for."""

from collections.abc import Iterable
from pathlib import Path

from tangram_tools.errors import TangramError, inside
from tangram_tools.figures.figure import Figure
from tangram_tools.messages import msg
from tangram_tools.storage import figure_toml, geojson
from tangram_tools.storage.files import refuse_picture_name, write_file


def write_figures(figures: Iterable[Figure], path: str | Path, *, force: bool = False) -> None:
    """Save figures: as GeoJSON if the name ends in `.geojson`, and else as a figure file."""
    refuse_picture_name(Path(path))
    write = geojson.write if Path(path).suffix.lower() == ".geojson" else figure_toml.write
    with inside(str(path)):
        if not (listed := list(figures)):
            raise TangramError(msg("there is no figure to write"), msg("Give at least one."))
        text = write(listed)
    write_file(Path(path), text, force=force)
