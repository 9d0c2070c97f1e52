"""Files of several pages: each is read by itself, and a bad one does not hide the others."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from shapely.errors import GEOSException

from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, Unreadable
from tangram_tools.progress import checkpoint

MAX_PAGES = 200

PageReader = Callable[[str], list[Found]]
"""From a name to the figures on one page. A page with nothing on it but words has none."""


def check_page_count(pages: int) -> None:
    if pages > MAX_PAGES:
        raise TangramError(
            f"the file is over the limit of {MAX_PAGES} pages",
            "Save only the pages that have figures.",
            code=Code.OVER_LIMIT,
        )


@contextmanager
def untangled() -> Iterator[None]:
    try:
        yield
    except GEOSException:
        raise TangramError(
            "its shapes are too tangled to work out", "Simplify them, or save a picture of them."
        ) from None


def figures_by_page(pages: Sequence[PageReader], stem: str) -> list[Found]:
    found: list[Found] = []
    blank = []
    for number, page in enumerate(pages, 1):
        checkpoint()
        on_page = page(stem) if len(pages) == 1 else _one_of_many(page, stem, number)
        found += [replace(f, page=number - 1) if isinstance(f, Figure) else f for f in on_page]
        blank += [] if on_page else [str(number)]
    if not found:
        raise TangramError(
            "there is no figure in it", "Give a page with a drawing or a picture of one."
        )
    if blank and isinstance(first := found[0], Figure):
        note = f"There is no figure on page{'s' * (len(blank) > 1)} {', '.join(blank)}."
        found[0] = replace(first, notes=(*first.notes, note))
    return found


def _one_of_many(page: PageReader, stem: str, number: int) -> list[Found]:
    name = f"{stem}-p{number}"
    try:
        with untangled():
            return page(name)
    except TangramError as error:
        return [Unreadable(name, error.within(f"page {number}"))]
