"""Library: the figures that ship with the tool, and what the user's folder holds."""

from functools import cache

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import rate
from tangram_tools.progress import tracked
from tangram_tools.storage.library import every_figure
from tangram_tools.web.calls import Call, Json
from tangram_tools.web.contents import figure_called, files_in
from tangram_tools.web.views.shapes import figure_json, set_json, thumbnail_json

_RATED_AT_ONCE = 50
"""Figures. Rating them takes about half a second."""


def shipped(call: Call) -> Json:
    return {"figures": _shipped()}


@cache
def _shipped() -> list[Json]:
    return [_entry(each.name, each, rate(each).level) for each in every_figure()]


def _entry(key: str, figure: Figure, level: int) -> Json:
    about = {"themes": figure.themes, "set": figure.piece_set.name, "level": level}
    return {"key": key, **thumbnail_json(figure), **about}


def decks(call: Call) -> Json:
    files = (file for file in files_in(call.folder) if file.deck_title is not None)
    return {"decks": [{"file": file.name, "title": file.deck_title} for file in files]}


def own(call: Call) -> Json:
    """Unless the call is `patient`, many new figures come with a level of 0, to be shown sooner."""
    files = files_in(call.folder)
    read = tracked(files, len(files), "reading")
    places = [(file, index) for file in read for index in range(len(file.figures))]
    unrated = sum(not file.is_rated(index) for file, index in places)
    in_haste = unrated > _RATED_AT_ONCE and not call.given.flag("patient")
    figures, problems, sets = [], [], [file.piece_set for file in files if file.piece_set]
    for file, index in tracked(places, len(places), "rating"):
        found, level = file.figures[index], 0
        if not in_haste or not isinstance(found, Figure):
            try:
                found, rating = file.rated(index)
                level = rating.level
            except TangramError as error:
                problems.append(call.error_json(error))
                continue
        figures.append({**_entry(f"{index}/{file.name}", found, level), "file": file.name})
        sets.append(found.piece_set)
    return {
        "figures": figures,
        "sets": list(map(set_json, {each.name: each for each in reversed(sets)}.values())),
        "problems": problems,
        "deleted": call.folder.deleted(),
    }


def figure(call: Call) -> Json:
    """Its `source` is the file that an edit may replace: one of ours that holds nothing else."""
    found, file = figure_called(call.folder, call.name("key"))
    rating = rate(found)
    is_alone = file and len(file.figures) == 1 and file.name.lower().endswith(".toml")
    return {
        **figure_json(found),
        "level": rating.level,
        "reasons": list(map(call.said, rating.reasons)),
        "source": {"file": file.name, "version": file.version} if file and is_alone else None,
        "neighbours": len(file.figures) - 1 if file else 0,
    }


def delete(call: Call) -> Json:
    return {"binned": call.folder.delete(call.name())}


def restore(call: Call) -> Json:
    return {"file": call.folder.restore(call.name("binned"))}
