"""The Bring in screen: the figures that are read from an upload, or suggested for it.

An upload is not stored. It goes back to the page only as a JPEG that we have drawn, so nothing in
it can run there.
"""

import base64
import json
from pathlib import PurePath

from tangram_tools.app.games import piece_json, ring_json
from tangram_tools.app.pictures import (
    Original,
    bring_in,
    original_of,
    sketches_in,
    suggest_for,
)
from tangram_tools.app.workshop.contents import library_figures, set_from_record
from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Unreadable
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.messages import msg
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.web.calls import Call, Json, damaged
from tangram_tools.web.views.shapes import figure_json

_SUGGESTIONS = 6


def read(call: Call) -> Json:
    stem = _stem(call)
    brought = bring_in(call.upload, stem, _set(call), split=call.given.flag("split"))
    offers, pictures = [], {}
    for drawn, exact, over in brought.figures:
        if (page := drawn.page) not in pictures:
            pictures[page] = _picture_json(original_of(call.upload, page, under=drawn))
        offers.append(_offer_json(exact, drawn, over, call.lang))
    failures = [
        {**call.error_json(each.error), "picture": _address(each.picture) if each.picture else None}
        for each in brought.failures
    ]
    return {
        "offers": offers,
        "pictures": pictures,
        "failures": failures,
        "notes": call.all_said(brought.notes),
        "isArtwork": brought.is_artwork,
    }


def suggest(call: Call) -> Json:
    """Suggest figures that look like the first silhouette in the upload."""
    [first, *others] = sketches_in(call.upload, _stem(call), _set(call))
    suggested = suggest_for(first, count=_SUGGESTIONS)
    if isinstance(sketch := suggested.sketch, Unreadable):
        raise sketch.error
    offers = [
        _offer_json(each.figure, sketch, each.pieces, call.lang)
        | {"libraryName": _in_language(each.library_name, call.lang)}
        for each in suggested.suggestions
    ]
    original = original_of(call.upload, sketch.page)
    notes = [msg("These are for the first of its {count} pictures.", count=1 + len(others))]
    pictures = {sketch.page: _picture_json(original)}
    return {"offers": offers, "pictures": pictures, "notes": call.all_said(notes if others else [])}


def picture(call: Call) -> Json:
    """The file's first page, as a picture to trace."""
    if not (shown := _picture_json(original_of(call.upload))):
        raise TangramError(
            msg("this file is no picture"), msg("Choose a photo, a drawing or a PDF.")
        )
    return shown


def _in_language(library_name: str, lang: str) -> str:
    return library_name and library_figures()[library_name].as_read.name_in(lang)


def _stem(call: Call) -> str:
    return PurePath(call.given.text("name")).stem or "figure"


def _set(call: Call) -> PieceSet:
    try:
        return set_from_record(json.loads(call.given.text("set") or "null"))
    except json.JSONDecodeError:
        raise damaged() from None


def _offer_json(exact: Figure, drawn: Figure, over: Arrangement, lang: str) -> Json:
    outline = drawn.outline
    rings = (tuple(outline.origin + outline.scale * at for at in ring) for ring in outline.rings)
    return {
        "figure": figure_json(exact, lang),
        "drawn": list(map(ring_json, rings)),
        "over": list(map(piece_json, over)),
        "page": drawn.page,
    }


def _picture_json(original: Original | None) -> Json | None:
    if original is None:
        return None
    near, far = original.top_left, original.bottom_right
    corners = (near, complex(far.real, near.imag), complex(near.real, far.imag))
    return {"url": _address(original.jpeg), "corners": ring_json(corners)}


def _address(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
