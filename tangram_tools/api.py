"""The public functions that take their arguments in more forms than the layers below do."""

from pathlib import Path

from tangram_tools.app.reading import SetArgument, all_of
from tangram_tools.figures.figure import Figure


def read_figures(
    *sources: str | Path, split: bool = False, pieces: SetArgument = None
) -> list[Figure]:
    """The figures in files, folders or the library. Raises `TangramError` at a bad one.

    With `split`, a picture or a drawing may hold several figures.
    """
    return all_of(sources, split=split, pieces=pieces)
