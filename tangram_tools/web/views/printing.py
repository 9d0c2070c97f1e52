"""The Print screen: the files of a print job or a book, kept in memory to preview and download."""

import hashlib
import json
import mimetypes
from collections import deque
from dataclasses import replace

from tangram_tools.app import printing
from tangram_tools.app.decks import deck_text
from tangram_tools.app.printing import BookOptions, Printable, PrintOptions, Printout
from tangram_tools.app.workshop.contents import exact_figure
from tangram_tools.errors import TangramError, unknown
from tangram_tools.game.deck import Deck
from tangram_tools.messages import Message, msg
from tangram_tools.web.calls import Call, Download, Given, Json, damaged
from tangram_tools.web.views.deck import given_deck

_PAGE_PIXELS = (200, 2000)
"""The least and greatest width of a page's preview, in pixels."""
_JOBS: deque[tuple[str, Printout]] = deque(maxlen=6)
"""A cache of the latest printouts, each with a digest of everything that it was made from."""


def choices(call: Call) -> Json:
    parts = [(part, call.said(label)) for part, label in printing.KIT_PARTS.items()]
    return {"styles": printing.style_names(), "parts": parts}


def render(call: Call) -> Json:
    """Render the given figures, or a deck if none are given, and list the resulting files."""
    job, made = _job(call)
    names = [name for name in made.files if name.endswith((".pdf", ".html"))]
    # game.pdf includes the cards, so cards.pdf is not offered.
    if "game.pdf" in names:
        names = ["game.pdf", *(name for name in names if name not in ("game.pdf", "cards.pdf"))]
    return {
        "job": job,
        "files": [{"name": name, "pages": _page_sizes(name, made.files[name])} for name in names],
        "advice": call.said(made.advice),
        "notes": call.all_said(made.warnings),
    }


def _page_sizes(name: str, content: bytes) -> object:
    return printing.page_sizes(content) if name.endswith(".pdf") else []


def _job(call: Call) -> tuple[str, Printout]:
    """The job's digest and printout. The deck is read each time, but redrawn only on a change."""
    subject: Printable
    if keys := call.given.texts("figures"):
        subject, state = [exact_figure(call.folder, key) for key in keys], repr(keys)
    else:
        state = deck_text(subject := given_deck(call).deck)
    options, notes = _options(call.given)
    job = hashlib.sha256(ascii((state, options)).encode()).hexdigest()[:16]
    if not (made := dict(_JOBS.copy()).get(job)):
        _JOBS.append((job, made := _rendered(subject, options)))
    return job, replace(made, warnings=(*made.warnings, *notes))


def _options(given: Given) -> tuple[PrintOptions | BookOptions, list[Message]]:
    # Only built-in styles: any other name would be read as a path, perhaps outside the folder.
    if (style := given.text("style")) not in printing.style_names():
        raise unknown(msg("style"), style, printing.style_names())
    ink, lang, what = given.text("ink"), given.text("language"), given.text("what")
    if what == "book":
        book = BookOptions(
            paper=given.text("bookPaper"),
            per_page=given.whole("perPage"),
            chapters=given.text("chapters"),
            pupils=given.whole("pupils"),
            style=style,
            ink=ink,
            lang=lang,
        )
        return book, []
    options = PrintOptions(
        paper=given.text("paper"),
        duplex=given.text("duplex"),
        style=style,
        ink=ink,
        lang=lang,
        worksheet=given.flag("worksheet"),
        web=given.flag("web"),
    )
    if what == "kit":
        if not (parts := given.texts("parts")):
            raise TangramError(msg("no part of the game is ticked"), msg("Tick at least one."))
        options = replace(options, kit=True, parts=parts, players=given.whole("players") or None)
    moved, notes = printing.with_saved_offset(options)
    if moved != options:
        notes = [msg("The backs are moved by the offset that was saved for your printer.")]
    return moved, notes


def _rendered(subject: Printable, options: PrintOptions | BookOptions) -> Printout:
    if isinstance(options, BookOptions):
        return printing.render_book(subject, options)
    if isinstance(subject, Deck):
        return printing.render_deck(subject, options)
    return printing.render_figures(subject, options)


def page(call: Call) -> Download:
    """A preview of one page, rendered from the same PDF that is downloaded."""
    given, (least, most) = call.given, _PAGE_PIXELS
    made = dict(_JOBS.copy()).get(given.text("job")) or _requested(call)
    width = min(max(given.whole("width"), least), most)
    picture = printing.page_picture(_file_of(made, call), given.whole("index"), width)
    return Download(picture, "image/png")


def file(call: Call) -> Download:
    """Download a file, made from the current deck even if the page still shows an older one."""
    name = call.given.text("name")
    media_type = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return Download(_file_of(_requested(call), call), media_type, name)


def _requested(call: Call) -> Printout:
    """The printout for the `request` parameter, which holds the parameters of `render` as JSON."""
    try:
        given = Given(json.loads(call.given.text("request")))
    except json.JSONDecodeError:
        raise damaged() from None
    return _job(replace(call, given=given))[1]


def _file_of(made: Printout, call: Call) -> bytes:
    if (name := call.given.text("name")) not in made.files:
        raise damaged()
    return made.files[name]
