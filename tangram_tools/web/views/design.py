"""The Design screen: rate the user's arrangement, keep it as a draft, and save it as a figure."""

from tangram_tools.app import figures as designing
from tangram_tools.app.workshop import contents
from tangram_tools.app.workshop.drafts import discard_draft, draft_called, drafts_in, keep_draft
from tangram_tools.web.calls import Call, Json
from tangram_tools.web.views.shapes import given_figure, set_json, thumbnail_json


def examine(call: Call) -> Json:
    figure = given_figure(call)
    if figure.is_scattered:
        return {"level": None}
    found = designing.examine(figure)
    return {
        "parts": designing.separate_parts(figure),
        "level": found.rating.level,
        "crack": found.has_crack,
        "reasons": call.all_said(found.rating.reasons),
        "alike": found.look_alike and {**thumbnail_json(found.look_alike), "same": found.is_copy},
    }


def count(call: Call) -> Json:
    solutions, is_all = designing.count_solutions(given_figure(call))
    return {"solutions": solutions, "isAll": is_all}


def save(call: Call) -> Json:
    """Save the figure as a new file, or over `file`, which is also renamed if `rename` is set."""
    given, folder = call.given, call.folder
    names, themes = given.part("names").values, given.items("themes")
    figure = contents.ready_to_save(given_figure(call), names, themes)
    name, version = given.text("file"), given.text("version")
    if not name:
        saved = contents.save_new(folder, figure, call.lang)
    elif given.flag("rename"):
        saved = contents.save_renamed(folder, figure, call.lang, name, version)
    else:
        saved = contents.save_over(folder, figure, name, version)
    return {"file": saved.file, "version": saved.version, "notes": call.all_said(saved.notes)}


def saved_key(call: Call) -> Json:
    """The key of a saved figure, or None if its file no longer has the version given."""
    file = contents.file_called(call.folder, call.given.text("file"))
    is_there = file.figures and file.version == call.given.text("version")
    return {"key": file.figures[0].key if is_there else None}


def draft(call: Call) -> Json:
    """The draft to open, and its piece set.

    If a draft could not be stored in the folder, the page sends its own copy as `unsent`.
    """
    kept = call.given.part("unsent").values or draft_called(call.folder, call.given.text("id"))
    if not kept:
        return {"draft": None}
    return {"draft": kept, "set": set_json(contents.set_from_record(kept.get("set")), call.lang)}


def drafts(call: Call) -> Json:
    """List the drafts that have unsaved work."""
    unsaved = (each for each in drafts_in(call.folder) if each["unsaved"])
    shown = ("id", "names", "time", "layout")
    return {"drafts": [{key: each.get(key) for key in shown} for each in unsaved]}


def keep(call: Call) -> Json:
    keep_draft(call.folder, call.given.part("draft").values)
    return {}


def discard(call: Call) -> Json:
    """Delete a draft and return it, so that the page can offer to undo that."""
    discarded = draft_called(call.folder, draft_id := call.given.text("id"))
    discard_draft(call.folder, draft_id)
    return {"draft": discarded}
