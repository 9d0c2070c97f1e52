"""Print: the files of `tangram print`, kept in memory to be looked at and downloaded."""

import io
import mimetypes
import secrets
from collections import deque

import pypdfium2

from tangram_tools.app.printing import render_deck, render_figures, with_saved_offset
from tangram_tools.errors import Code, TangramError, unknown
from tangram_tools.pictures import PDFIUM
from tangram_tools.printing.options import PrintOptions
from tangram_tools.storage.style_toml import presets
from tangram_tools.web.calls import Call, Download, Json
from tangram_tools.web.contents import figure_called
from tangram_tools.web.views.deck import given_deck

_PAGE_PIXELS = (200, 2000)
"""The least and the most that the picture of a page may have along its width."""
_JOBS: deque[tuple[str, dict[str, bytes]]] = deque(maxlen=6)
"""The latest, each with its name."""


def render(call: Call) -> Json:
    """Of the figures given, or else of a deck."""
    given = call.given
    if (style := given.text("style")) not in presets():
        raise unknown("style", style, presets())
    options, notes = with_saved_offset(
        PrintOptions(
            paper=given.text("paper"),
            duplex=given.text("duplex"),
            style=style,
            ink=given.text("ink"),
            lang=given.text("language"),
            kit=given.flag("kit"),
            players=given.whole("players") if given.text("players", "") else None,
            worksheet=given.flag("worksheet"),
            web=given.flag("web"),
        )
    )
    if keys := given.items("figures"):
        figures = [figure_called(call.folder, str(key))[0] for key in keys]
        made = render_figures(figures, options)
    else:
        made = render_deck(given_deck(call)[0], options)
    files = {name: data for name, data in made.files.items() if name.endswith((".pdf", ".html"))}
    _JOBS.append((job := secrets.token_hex(8), files))
    names = sorted(files, key=lambda name: name != "game.pdf")
    return {
        "job": job,
        "files": [{"name": name, "pages": _page_sizes(name, files[name])} for name in names],
        "advice": call.said(made.advice),
        "notes": [call.said(note) for note in (*made.warnings, *notes)],
    }


def _page_sizes(name: str, content: bytes) -> list[tuple[float, float]]:
    if not name.endswith(".pdf"):
        return []
    with PDFIUM, pypdfium2.PdfDocument(content) as document:
        return [document.get_page_size(index) for index in range(len(document))]


def _content(call: Call) -> bytes:
    files = dict(_JOBS).get(call.given.text("job"), {})
    if (name := call.given.text("name")) not in files:
        raise TangramError("these pages are gone", "Reload the page.", name, Code.UNKNOWN_NAME)
    return files[name]


def page(call: Call) -> Download:
    """A picture of the very PDF that is downloaded."""
    content, picture = _content(call), io.BytesIO()
    width = min(max(call.given.whole("width"), _PAGE_PIXELS[0]), _PAGE_PIXELS[1])
    with PDFIUM, pypdfium2.PdfDocument(content) as document:
        shown = document[call.given.whole("index") % len(document)]
        shown.render(width / shown.get_width()).to_pil().save(picture, "PNG", compress_level=1)
    return Download(picture.getvalue(), "image/png")


def file(call: Call) -> Download:
    content, name = _content(call), call.given.text("name")
    return Download(content, mimetypes.guess_type(name)[0] or "application/octet-stream", name)
