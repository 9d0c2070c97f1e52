"""The picture that a command draws on request."""

from collections.abc import Callable
from pathlib import Path

from tangram_tools.cli.speech import note
from tangram_tools.drawing.warnings import drawing_warnings
from tangram_tools.storage.signed_files import picture_format, refuse_foreign, write_signed


class PictureFile:
    def __init__(self, path: Path | None, force: bool) -> None:
        """A bad name is refused here, before any work is done. Without one, nothing is drawn."""
        self._path, self._force = path, force
        if path:
            picture_format(path)
            refuse_foreign(path, force)

    def draw(self, picture_as: Callable[[str], bytes | None]) -> None:
        with drawing_warnings() as warnings:
            picture = picture_as(picture_format(self._path)) if self._path else None
        for warning in warnings:
            note(f"warning: {warning}")
        if self._path and picture:
            write_signed(self._path, picture, force=self._force)
            note(f"Wrote {self._path}.")
