"""The library, ready solved and rated: `figures/index.jsonl`, built from the figure files.

Each line is a figure, with all that the commands would otherwise work out again on every run.
"""

import base64
import json
from collections.abc import Iterator
from typing import Any, cast

import shapely

from tangram_tools.errors import inside
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Unreadable
from tangram_tools.figures.rating.score import REASONS, Rating, rate
from tangram_tools.geometry.cracks import has_hairline
from tangram_tools.geometry.likeness import samples
from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Placement
from tangram_tools.geometry.rings import repaired
from tangram_tools.pieces.piece_set import PieceSet
from tangram_tools.storage import figure_toml, set_toml
from tangram_tools.storage.files import read_bytes, shipped
from tangram_tools.storage.tables import read_table
from tangram_tools.storage.text import decode

Entry = dict[str, Any]

_DECIMALS = 9


def from_figure_files() -> Iterator[Figure]:
    """Read every `figures/<folder>/<name>.toml`, in order of folder and then of name."""
    for path in sorted(shipped("figures").glob("*/*.toml"), key=lambda p: (p.parent.name, p.stem)):
        with inside(str(path)):
            [found] = figure_toml.read(read_table(decode(read_bytes(path))), path.stem)
            if isinstance(found, Unreadable):
                raise found.error
        yield found


def index_text() -> str:
    entries = map(entry_of, from_figure_files())
    return "".join(json.dumps(e, ensure_ascii=False, separators=(",", ":")) + "\n" for e in entries)


def entry_of(figure: Figure) -> Entry:
    rating = rate(figure)
    return {
        "names": figure.names,
        "themes": list(figure.themes),
        "set": figure.piece_set.name,
        "score": rating.score,
        "level": rating.level,
        "reasons": [reason.key.english for reason in rating.reasons],
        "hairline": has_hairline(figure.outline),
        "outline": shapely.to_wkt(figure.outline.shape, _DECIMALS),
        # As text, so that only the figures that a command uses have their numbers parsed.
        "solution": [[piece.kind, _as_text(piece)] for piece in figure.solution or ()],
        "samples": base64.b64encode(samples(figure.outline)).decode(),
    }


def _as_text(piece: Placement) -> str:
    rounded = ((round(x, _DECIMALS) + 0.0, round(y, _DECIMALS) + 0.0) for x, y in piece.points)
    return " ".join(f"{x:.12g}{y:+.12g}j" for x, y in rounded)


def set_named(name: str) -> PieceSet:
    """The built-in set that an entry names. A user's file of the same name is never used."""
    return cast(PieceSet, set_toml.built_in(name))


def figure_of(entry: Entry) -> Figure:
    piece_set = set_named(entry["set"])
    shape = shapely.from_wkt(str(entry["outline"]))
    is_sound = isinstance(shape, shapely.MultiPolygon) and shape.is_valid  # rounding can spoil it
    outline = Outline(cast(shapely.MultiPolygon, shape) if is_sound else repaired(shape))
    reasons = tuple(REASONS[key] for key in entry["reasons"])
    outline.worked_out.update(
        {
            ("rating", piece_set): Rating(entry["score"], entry["level"], reasons),
            "hairline": entry["hairline"],
            "samples": base64.b64decode(entry["samples"]),
        }
    )
    solution = tuple(
        Placement(kind, tuple(map(complex, corners.split()))) for kind, corners in entry["solution"]
    )
    return Figure(
        entry["names"]["en"],
        outline,
        solution=solution,
        source="library",
        piece_set=piece_set,
        other_names=entry["names"],
        themes=entry["themes"],
    )
