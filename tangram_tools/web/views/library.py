"""The Library screen: the figures that ship with the tool, and what the user's folder holds."""

from functools import cache

from tangram_tools.app.workshop import contents
from tangram_tools.app.workshop.contents import FolderFile, OfferedFigure
from tangram_tools.errors import TangramError
from tangram_tools.progress import tracked
from tangram_tools.web.calls import Call, Json
from tangram_tools.web.views.shapes import figure_json, set_json, thumbnail_json


def shipped(call: Call) -> Json:
    return {"figures": _shipped()}


@cache
def _shipped() -> list[Json]:
    return list(map(_entry, contents.library_figures().values()))


def _entry(offered: OfferedFigure) -> Json:
    figure = offered.as_read
    about = {"themes": figure.themes, "set": contents.set_key(figure.piece_set)}
    known_by = {"key": offered.key, "file": offered.file}
    return {**known_by, **thumbnail_json(figure), **about, **_difficulty_json(offered)}


def _difficulty_json(offered: OfferedFigure) -> Json:
    """The figure's level and score; both are 0 until it has been rated."""
    level, score = offered.difficulty or (0, 0)
    return {"level": level, "score": score}


def decks(call: Call) -> Json:
    titles = contents.deck_titles(call.folder)
    return {"decks": [{"file": file, "title": title} for file, title in titles.items()]}


def _files(call: Call) -> list[FolderFile]:
    names = list(call.folder.names())
    return [contents.file_called(call.folder, n) for n in tracked(names, len(names), "reading")]


def sets(call: Call) -> Json:
    """The piece sets that the folder's set files define or its figures use."""
    return {"sets": _sets_json(_files(call), call.lang)}


def _sets_json(files: list[FolderFile], lang: str) -> list[Json]:
    defined = [file.piece_set for file in files if file.piece_set]
    used = [offered.as_read.piece_set for file in files for offered in file.figures]
    return [set_json(each, lang) for each in dict.fromkeys(defined + used)]


def own(call: Call) -> Json:
    """The folder's figures, piece sets, read errors and deleted files.

    Figures are solved and rated only if `rated` is set, as that can be slow.
    """
    files = _files(call)
    offered = [figure for file in files for figure in file.figures]
    figures, errors = [], [error for file in files for error in file.errors]
    for each in tracked(offered, len(offered), "rating"):
        try:
            if call.given.flag("rated"):
                each.rating()
            figures.append(_entry(each))
        except TangramError as error:
            errors.append(error)
    return {
        "figures": figures,
        "sets": _sets_json(files, call.lang),
        "problems": list(map(call.error_json, errors)),
        "deleted": call.folder.deleted(),
    }


def figure(call: Call) -> Json:
    offered = contents.figure_called(call.folder, call.given.text("key"))
    shown = {**figure_json(offered.exact(), call.lang), **_difficulty_json(offered)}
    if not offered.file:
        return shown
    file = contents.file_called(call.folder, offered.file)
    in_file = len(file.figures) + len(file.errors)
    about = {"file": file.name, "version": file.version, "figuresInFile": in_file}
    return {**shown, **about, "isEditable": file.is_one_figure}


def rating(call: Call) -> Json:
    rated = contents.figure_called(call.folder, call.given.text("key")).rating()
    return {"level": rated.level, "reasons": call.all_said(rated.reasons)}


def delete(call: Call) -> Json:
    name, version = call.given.text("file"), call.given.text("version")
    binned, notes = contents.delete_file(call.folder, name, version)
    return {"binned": binned, "notes": call.all_said(notes)}


def restore(call: Call) -> Json:
    return {"file": call.folder.restore(call.given.text("binned"))}
