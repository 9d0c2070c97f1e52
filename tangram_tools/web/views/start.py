"""What the page needs before it shows anything, and the work that it keeps unsaved."""

import json
import os

from tangram_tools.app.games import colours_json
from tangram_tools.errors import TangramError
from tangram_tools.messages import languages
from tangram_tools.messages.catalogue import for_browser
from tangram_tools.messages.themes import theme_words
from tangram_tools.printing.options import PrintOptions
from tangram_tools.storage.files import MAX_FILE_BYTES, version_of, write_file
from tangram_tools.storage.piece_sets import built_in_sets
from tangram_tools.storage.style_toml import presets
from tangram_tools.web.calls import Call, Json
from tangram_tools.web.folder import OURS
from tangram_tools.web.views.shapes import set_json

_DRAFT = f"{OURS}/draft.json"
_DRAFT_FORMAT = 1


def begin(call: Call) -> Json:
    root = call.folder.root
    return {
        "folder": {"name": root.name or str(root), "key": version_of(os.fsencode(root))},
        "sets": list(map(set_json, built_in_sets())),
        "styles": sorted(presets(), key=lambda name: name != PrintOptions.style),
        "languages": languages(),
        "uploadLimit": MAX_FILE_BYTES,
        "draft": _draft(call),
    }


def words(call: Call) -> Json:
    return {
        "catalogue": for_browser(call.lang),
        "themeNames": {theme: names[0] for theme, names in theme_words(call.lang).items()},
        "colours": colours_json(call.lang),
    }


def keep_draft(call: Call) -> Json:
    """The browser has a copy too, but would not show it to a workshop on another port."""
    kept = {"format": _DRAFT_FORMAT, "draft": call.given.required("draft")}
    write_file(call.folder.path(_DRAFT), json.dumps(kept))
    return {}


def _draft(call: Call) -> object:
    try:
        kept = json.loads(call.folder.read(_DRAFT))
        return kept["draft"] if kept["format"] == _DRAFT_FORMAT else None
    except (TangramError, ValueError, LookupError, TypeError):
        return None
