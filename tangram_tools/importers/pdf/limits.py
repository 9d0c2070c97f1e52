"""Check a page's size before PDFium opens it, as PDFium unpacks it with no limit of its own."""

import io
import logging
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from pypdf import PdfReader
from pypdf.errors import LimitReachedError
from pypdf.generic import IndirectObject, StreamObject

from tangram_tools.errors import Code, TangramError
from tangram_tools.messages import msg
from tangram_tools.pictures import check_pixels

MAX_PAGE_BYTES = 8 * 2**20
"""The most unpacked drawing instructions on a page, in bytes, counting each use of a form XObject.
A sheet of cards has 100 kB."""
_USE = re.compile(rb"(/[^\s/\[\]()<>%]+)\s*Do\b")
_INLINE_IMAGE = re.compile(
    rb"\bBI\b(?=.{0,200}?/W(?:idth)?\s+(\d+))(?=.{0,200}?/H(?:eight)?\s+(\d+))", re.DOTALL
)

# Without a handler, pypdf prints each fault that it repairs.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


class PageSizeGuard:
    """Checks a PDF's pages against the size limits.

    Whatever pypdf cannot parse is let through, because PDFium can repair more damage.
    """

    def __init__(self, data: bytes) -> None:
        self._reader: PdfReader | None = None
        self._passed: set[int] = set()
        """The numbers of the objects that were found to be within the limits."""
        with suppress(Exception):  # pypdf raises many kinds of error at a damaged file
            self._reader = PdfReader(io.BytesIO(data))

    def check_page(self, index: int) -> None:
        if self._reader is None:
            return
        try:
            page = self._reader.pages[index]
            self._check_all([page.get("/Resources"), page.get("/Annots")])
            contents: Any = page["/Contents"]
            streams = contents if isinstance(contents, list) else [contents]
            _unpacked_size([stream.get_object() for stream in streams], page.get("/Resources"), {})
        except (LimitReachedError, MemoryError, RecursionError):
            raise _too_large() from None
        except TangramError:
            raise
        except Exception:
            return
        finally:
            # The cached objects would keep their unpacked data in memory.
            self._reader.resolved_objects.clear()

    def _check_all(self, waiting: list[Any]) -> None:
        """Check each image, pattern, mask and font that these objects lead to."""
        seen: set[int] = set()
        while waiting:
            item = waiting.pop()
            if isinstance(item, IndirectObject):
                if item.idnum not in seen and item.idnum not in self._passed:
                    seen.add(item.idnum)
                    waiting.append(item.get_object())
            elif isinstance(item, list):
                waiting += item
            elif isinstance(item, dict) and item.get("/Type") not in ("/Page", "/Pages"):
                waiting += item.values()
                if item.get("/Subtype") == "/Image":
                    check_pixels(int(item["/Width"]), int(item["/Height"]))
                elif "/BBox" in item and isinstance(item, StreamObject):
                    _unpacked_size([item], item.get("/Resources"), {})
                elif isinstance(item, StreamObject):
                    item.get_data()  # pypdf has its own limit on what this unpacks
        self._passed |= seen


def _unpacked_size(streams: list[Any], resources: Any, known: dict[int, int]) -> int:
    """The streams' unpacked size, counting each use of a form. `known` caches form sizes by id."""
    named = resources.get_object().get("/XObject") if resources else None
    objects = named.get_object() if named else {}
    total = 0
    for stream in streams:
        content = stream.get_data()
        total = _checked(total + len(content))
        for width, height in _INLINE_IMAGE.findall(content):
            check_pixels(int(width), int(height))
        for name, uses in Counter(_USE.findall(content)).items():
            if (key := name.decode("latin-1")) in objects:
                total = _checked(total + uses * _size_of_object(objects[key], resources, known))
    return total


def _size_of_object(used: Any, resources: Any, known: dict[int, int]) -> int:
    if used.get("/Subtype") == "/Image":
        return 0
    if id(used) not in known:
        known[id(used)] = _unpacked_size([used], used.get("/Resources", resources), known)
    return known[id(used)]


def _checked(size: int) -> int:
    if size > MAX_PAGE_BYTES:
        raise _too_large()
    return size


def _too_large() -> TangramError:
    return TangramError(
        msg("the page is over the limit of {limit} MB of drawing", limit=MAX_PAGE_BYTES // 2**20),
        msg("Export it as PNG."),
        code=Code.OVER_LIMIT,
    )
