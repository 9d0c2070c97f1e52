"""Bring in: what was read from an upload, or what is suggested for it, over the original.

The upload is never stored, and goes back to the page only as a JPEG that we have drawn.
"""

import base64
import json
from pathlib import PurePath

from tangram_tools.app.pictures import (
    Original,
    bring_in,
    original_of,
    sketches_in,
    suggest_for,
)
from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Unreadable
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.geometry.plane import xy
from tangram_tools.pieces.classic import CLASSIC
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.play.data import piece_json, ring_json
from tangram_tools.storage import set_toml
from tangram_tools.storage.tables import Table
from tangram_tools.web.calls import Call, Json
from tangram_tools.web.views.shapes import figure_json

_SUGGESTIONS = 6


def read(call: Call) -> Json:
    stem = _stem(call)
    brought = bring_in(call.upload, stem, _set(call), split=call.given.flag("split"))
    offers, pictures = [], {}
    for drawn, exact, over in brought.figures:
        if (page := drawn.page) not in pictures:
            pictures[page] = _picture_json(original_of(call.upload, page, under=drawn))
        offers.append(_offer_json(exact, drawn, over, page))
    failures = [
        {**call.error_json(each.error), "picture": _address(each.picture) if each.picture else None}
        for each in brought.failures
    ]
    notes = list(map(call.said, brought.notes))
    return {"offers": offers, "pictures": pictures, "failures": failures, "notes": notes}


def suggest(call: Call) -> Json:
    """For the first silhouette in the file."""
    [first, *_] = sketches_in(call.upload, _stem(call), _set(call))
    suggested = suggest_for(first, count=_SUGGESTIONS)
    if isinstance(sketch := suggested.sketch, Unreadable):
        raise sketch.error
    offers = [_offer_json(each.figure, sketch, each.pieces, 0) for each in suggested.suggestions]
    original = original_of(call.upload, sketch.page)
    return {"offers": offers, "pictures": {0: _picture_json(original)}}


def picture(call: Call) -> Json:
    """To lay a figure over."""
    if not (shown := _picture_json(original_of(call.upload))):
        raise TangramError("this file is no picture", "Choose a photo, a drawing or a PDF.")
    return shown


def _stem(call: Call) -> str:
    return PurePath(call.given.text("name", "")).stem or "figure"


def _set(call: Call) -> PieceSet:
    record = json.loads(call.given.text("set", "null"))
    return (record and set_toml.recorded(Table({"set": record}))) or CLASSIC


def _offer_json(exact: Figure, drawn: Figure, over: Arrangement, page: int) -> Json:
    outline = drawn.outline
    rings = (tuple(outline.origin + outline.scale * at for at in ring) for ring in outline.rings)
    return {
        "figure": figure_json(exact),
        "drawn": list(map(ring_json, rings)),
        "over": list(map(piece_json, over)),
        "picture": page,
    }


def _picture_json(original: Original | None) -> Json | None:
    if original is None:
        return None
    (left, top), (right, bottom) = xy(original.top_left), xy(original.bottom_right)
    box = {"left": left, "top": top, "right": right, "bottom": bottom}
    return {"url": _address(original.jpeg), "box": box}


def _address(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
