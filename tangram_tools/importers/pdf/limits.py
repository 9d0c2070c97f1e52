"""Weigh a page before PDFium opens it, as PDFium unpacks all of it with no limit of its own."""

import io
import logging
import re
from collections import Counter
from typing import Any

from pypdf import PdfReader
from pypdf.errors import LimitReachedError

from tangram_tools.errors import Code, TangramError
from tangram_tools.importers.picture.pixels import check_pixels

MAX_PAGE_BYTES = 8 * 2**20
"""Of drawing instructions, unpacked, counting each use of a form. A sheet of cards has 100 kB."""
_USE = re.compile(rb"(/[^\s/\[\]()<>%]+)\s*Do\b")

logging.getLogger("pypdf").addHandler(logging.NullHandler())  # or it prints each slip that it mends


def outline_of(data: bytes) -> PdfReader | None:
    """The file's structure, if pypdf can make it out. PDFium can mend more."""
    try:
        return PdfReader(io.BytesIO(data))
    except Exception:  # it raises many kinds of error at a damaged file
        return None


def check_page(outline: PdfReader | None, index: int) -> None:
    if outline is None:
        return
    try:
        page = outline.pages[index]
        contents: Any = page["/Contents"]
        streams = contents if isinstance(contents, list) else [contents]
        _weight([stream.get_object() for stream in streams], page.get("/Resources"), {})
    except (LimitReachedError, MemoryError, RecursionError):
        raise _too_heavy() from None
    except TangramError:
        raise
    except Exception:  # as above
        return
    finally:
        outline.resolved_objects.clear()  # they hold on to what was unpacked


def _weight(streams: list[Any], resources: Any, known: dict[int, int]) -> int:
    """The bytes that drawing these streams goes through. `known` has those of forms, by id."""
    named = resources.get_object().get("/XObject") if resources else None
    objects = named.get_object() if named else {}
    total = 0
    for stream in streams:
        content = stream.get_data()
        total = _checked(total + len(content))
        for name, uses in Counter(_USE.findall(content)).items():
            if (key := name.decode("latin-1")) in objects:
                total = _checked(total + uses * _weight_of_object(objects[key], resources, known))
    return total


def _weight_of_object(used: Any, resources: Any, known: dict[int, int]) -> int:
    if used.get("/Subtype") == "/Image":
        check_pixels(int(used["/Width"]), int(used["/Height"]))
        return 0
    if id(used) not in known:
        known[id(used)] = _weight([used], used.get("/Resources", resources), known)
    return known[id(used)]


def _checked(weight: int) -> int:
    if weight > MAX_PAGE_BYTES:
        raise _too_heavy()
    return weight


def _too_heavy() -> TangramError:
    return TangramError(
        f"the page is over the limit of {MAX_PAGE_BYTES // 2**20} MB of drawing",
        "Export it as PNG.",
        code=Code.OVER_LIMIT,
    )
