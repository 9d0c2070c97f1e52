"""Figure arguments, for the commands that go on without the bad ones."""

import os
from collections.abc import Iterable, Sequence

from tangram_tools.cli.common import complain, note
from tangram_tools.errors import TangramError, quoted
from tangram_tools.figures.figure import Figure
from tangram_tools.geometry.likeness import difference
from tangram_tools.importers.loader import find_figures
from tangram_tools.storage.found import Unreadable
from tangram_tools.storage.library import library

_NOTICEABLE = 0.05
"""The difference between a drawing and its exact figure from which someone should look."""


def _sorted_out(sources: Sequence[str], split: bool) -> tuple[list[Figure], list[TangramError]]:
    found = list(find_figures(sources, split=split))
    good = [entry for entry in found if isinstance(entry, Figure)]
    return good, [entry.error for entry in found if isinstance(entry, Unreadable)]


def readable(sources: Sequence[str], split: bool) -> tuple[list[Figure], bool]:
    """The good figures, and whether all were. The bad ones are complained of."""
    good, errors = _sorted_out(sources, split)
    for error in errors:
        complain(error)
    return good, not errors


def offered(sources: Sequence[str] | None, split: bool) -> list[Figure]:
    """The figures of `--from`, or the library. A mistyped argument is an error, not a gap."""
    if not sources:
        return library()
    figures, left_out = [], []
    for source in sources:
        good, errors = _sorted_out([source], split)
        if errors and not os.path.lexists(source) and not good:
            raise errors[0]
        figures += good
        left_out += errors
    if not figures:
        note_left_out(left_out[:-1])
        raise left_out[-1]
    note_left_out(left_out)
    return figures


def note_left_out(errors: Iterable[TangramError]) -> None:
    for error in errors:
        note(f"Left out {error.place}: {error.cause}.")


def note_if_changed(drawn: Figure, exact: Figure) -> None:
    if not drawn.solution and (change := difference(drawn.outline, exact.outline)) > _NOTICEABLE:
        note(f"Look at {quoted(exact.name)}: made exact, it is about {change:.0%} off the drawing.")
