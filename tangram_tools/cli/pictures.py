"""The picture that a command draws on request."""

from collections.abc import Callable
from pathlib import Path

from tangram_tools.app.figures import PictureTarget
from tangram_tools.cli.speech import note


class PictureFile:
    def __init__(self, path: Path | None, force: bool) -> None:
        """Without a path, nothing is drawn."""
        self._file = PictureTarget(path, force=force) if path else None

    def draw(self, picture_as: Callable[[str], bytes | None]) -> None:
        if self._file and self._file.draw(picture_as):
            note(f"Wrote {self._file.path}.")
