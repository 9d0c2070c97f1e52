"""Drafts: figures in progress on the Design screen, each with its undo history.

No tab ever overwrites another's work, because each draft file has one writer. A page that opens a
draft and changes it writes under a new id. The draft's `changes` is a version vector: the number of
changes made under each id that the draft has had. The older copy is removed only if the new one
includes all of its changes. So if two tabs continue from one draft, both results are kept.

A draft's other fields matter only to the page: see web/static/draft.js.
"""

import json
import re
from pathlib import Path
from threading import Lock
from typing import Any

from tangram_tools.app.workshop.folder import HIDDEN, WorkshopFolder, writing
from tangram_tools.errors import TangramError
from tangram_tools.messages import msg
from tangram_tools.storage.files import write_file
from tangram_tools.storage.tables import FORMAT

DraftJson = dict[str, Any]

MAX_SAVED = 20
"""How many drafts with no unsaved work are kept, for the sake of their undo history."""
_ID = re.compile(r"draft(-[0-9a-z]{1,32})?")
_LOCK = Lock()


def drafts_in(folder: WorkshopFolder) -> list[DraftJson]:
    """The folder's drafts, newest first. Files that this release cannot read are left alone."""
    with _LOCK:
        return _drafts_in(folder)


def draft_called(folder: WorkshopFolder, draft_id: str) -> DraftJson | None:
    """The draft with this id, or else the newest one derived from it; with no id, the newest."""
    drafts = [each for each in drafts_in(folder) if not draft_id or draft_id in each["changes"]]
    return next((each for each in drafts if each["id"] == draft_id), drafts[0] if drafts else None)


def keep_draft(folder: WorkshopFolder, draft: DraftJson) -> None:
    """Store a draft, and remove the drafts that it supersedes.

    Calls may come twice or out of order, so a draft whose changes are all stored already is
    ignored.
    """
    if not _is_whole(draft):
        raise TangramError(msg("the request was damaged"), msg("Reload the page."))
    path = _path(folder, draft["id"])
    with _LOCK:
        kept = _drafts_in(folder)
        if any(_holds_all_of(other, draft) for other in kept):
            return
        write_file(path, json.dumps({"format": FORMAT, "draft": draft}))
        others = [other for other in kept if other["id"] != draft["id"]]
        outdated = [other for other in others if _holds_all_of(draft, other)]
        saved = [each for each in (draft, *others) if not each["unsaved"] and each not in outdated]
        for other in outdated + saved[MAX_SAVED:]:
            _remove(folder, other["id"])


def discard_draft(folder: WorkshopFolder, draft_id: str) -> None:
    with _LOCK:
        _remove(folder, draft_id)


def _holds_all_of(draft: DraftJson, other: DraftJson) -> bool:
    return all(draft["changes"].get(key, -1) >= count for key, count in other["changes"].items())


def _drafts_in(folder: WorkshopFolder) -> list[DraftJson]:
    try:
        paths = list(folder.path(HIDDEN).glob("draft*.json"))
    except TangramError:
        return []
    drafts = (_read(folder, path.stem) for path in paths)
    return sorted(filter(None, drafts), key=lambda draft: -draft["time"])


def _read(folder: WorkshopFolder, draft_id: str) -> DraftJson | None:
    try:
        kept = json.loads(_path(folder, draft_id).read_bytes())
        draft = _from_format_1(kept["draft"], draft_id) if kept["format"] == 1 else kept["draft"]
        is_known = kept["format"] <= FORMAT and _is_whole(draft) and draft["id"] == draft_id
        return draft if is_known else None
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _is_whole(draft: DraftJson) -> bool:
    types = {"id": str, "changes": dict, "time": int, "unsaved": bool, "layout": dict}
    return (
        all(isinstance(draft.get(key), kind) for key, kind in types.items())
        and draft["id"] in draft["changes"]
        and all(isinstance(count, int) for count in draft["changes"].values())
    )


def _from_format_1(old: DraftJson, draft_id: str) -> DraftJson:
    """Upgrade a format 1 draft, which has no undo history and places its picture by a box."""
    pictures, backdrop = [], None
    if old["backdrop"]:
        pictures, box = [old["backdrop"]["url"]], old["backdrop"]["box"]
        corners = [("left", "top"), ("right", "top"), ("left", "bottom")]
        backdrop = {"picture": 0, "corners": [[box[x], box[y]] for x, y in corners]}
    return {
        **{key: old[key] for key in ("names", "themes", "source", "unsaved", "time")},
        "id": draft_id,
        "changes": {draft_id: 1},
        "set": old["set"]["record"],
        "layout": {"pieces": old["pieces"], "backdrop": backdrop},
        "pictures": pictures,
        "undo": [],
        "redo": [],
    }


def _path(folder: WorkshopFolder, draft_id: str) -> Path:
    if not _ID.fullmatch(draft_id):
        raise TangramError(msg("the request was damaged"), msg("Reload the page."))
    return folder.path(f"{HIDDEN}/{draft_id}.json")


def _remove(folder: WorkshopFolder, draft_id: str) -> None:
    with writing(HIDDEN):
        _path(folder, draft_id).unlink(missing_ok=True)
