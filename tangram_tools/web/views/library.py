"""Library: the figures that ship with the tool, and what the user's folder holds."""

from functools import cache

from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.rating.score import Rating, rate
from tangram_tools.progress import tracked
from tangram_tools.storage.library import every_figure
from tangram_tools.web.calls import Call, Json
from tangram_tools.web.contents import figure_called, files_in
from tangram_tools.web.views.shapes import figure_json, set_json, thumbnail_json


def shipped(call: Call) -> Json:
    return {"figures": _shipped()}


@cache
def _shipped() -> list[Json]:
    return [_entry(each.name, each, rate(each)) for each in every_figure()]


def _entry(key: str, figure: Figure, rating: Rating) -> Json:
    about = {"themes": figure.themes, "set": figure.piece_set.name, "level": rating.level}
    return {"key": key, **thumbnail_json(figure), **about}


def own(call: Call) -> Json:
    files = files_in(call.folder)
    places = [(file, index) for file in files for index in range(len(file.figures))]
    figures, problems, sets = [], [], [file.piece_set for file in files if file.piece_set]
    for file, index in tracked(places, len(places), "rating"):
        try:
            exact, rating = file.rated(index)
        except TangramError as error:
            problems.append(call.error_json(error))
            continue
        figures.append({**_entry(f"{index}/{file.name}", exact, rating), "file": file.name})
        sets.append(exact.piece_set)
    return {
        "figures": figures,
        "decks": [
            {"file": f.name, "title": f.deck_title} for f in files if f.deck_title is not None
        ],
        "sets": list(map(set_json, {each.name: each for each in reversed(sets)}.values())),
        "problems": problems,
        "deleted": call.folder.deleted(),
    }


def figure(call: Call) -> Json:
    """Its `source` is the file that an edit may replace: one of ours that holds nothing else."""
    found, file = figure_called(call.folder, call.given.text("key"))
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
    return {"binned": call.folder.delete(call.given.text("file"))}


def restore(call: Call) -> Json:
    return {"file": call.folder.restore(call.given.text("binned"))}
