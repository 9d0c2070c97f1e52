"""What the page needs before it shows anything, and how it learns that the folder has changed."""

from tangram_tools.app.games import colours_json
from tangram_tools.app.pieces import describe_sets
from tangram_tools.app.workshop.folder import MAX_FILE_BYTES
from tangram_tools.messages import languages
from tangram_tools.messages.catalogue import for_browser
from tangram_tools.messages.themes import theme_words
from tangram_tools.web.calls import Call, Json
from tangram_tools.web.views.shapes import set_json


def begin(call: Call) -> Json:
    root = call.folder.root
    return {
        "folder": {"name": root.name or str(root), "key": call.folder.key},
        "languages": languages(),
        "uploadLimit": MAX_FILE_BYTES,
        **stamp(call),
    }


def words(call: Call) -> Json:
    """Everything that depends on the page's language, fetched again when that changes."""
    return {
        "catalogue": for_browser(call.lang),
        "themeNames": {theme: names[0] for theme, names in theme_words(call.lang).items()},
        "sets": [set_json(each.piece_set, call.lang) for each in describe_sets()],
        "colours": colours_json(call.lang),
    }


def stamp(call: Call) -> Json:
    return {"stamp": call.folder.stamp()}
