"""Import a user's picture, and suggest figures for a picture that is not a tangram."""

import io
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tangram_tools.app.figures import make_all_exact, pieces_json
from tangram_tools.app.sources import SetArgument, set_of
from tangram_tools.errors import Code, TangramError
from tangram_tools.figures.exact import make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, Unreadable
from tangram_tools.figures.subjects import Subjects
from tangram_tools.figures.suggest.known import Knowledge
from tangram_tools.figures.suggest.nearest import nearest_figure
from tangram_tools.figures.suggest.overlay import Suggestion
from tangram_tools.figures.suggest.search import DEFAULT_COUNT as DEFAULT_COUNT
from tangram_tools.figures.suggest.search import check_count, suggest
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.geometry.plane import Point
from tangram_tools.importers.loader import find_with
from tangram_tools.importers.pages import pages_of
from tangram_tools.importers.recognise import figures_in, opened
from tangram_tools.importers.recognise import sketches_in as sketches_in
from tangram_tools.messages import Message, msg, option, plural, quoted
from tangram_tools.parallel import in_parallel
from tangram_tools.pictures import on_white
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.progress import tracked
from tangram_tools.solver.policy import solve
from tangram_tools.storage.library import library, recogniser, subject_groups

MAX_SHOWN = 60
"""The most figures shown from one file. Nobody would look through more to pick one."""
_PICTURE_SIDE = 1100
"""The longest side, in pixels, of the preview of a user's picture."""


class Original(NamedTuple):
    """An image of one page, with its corners in the coordinates of the figures read from it."""

    jpeg: bytes
    top_left: Point
    bottom_right: Point


class ReadFigure(NamedTuple):
    drawn: Figure
    """The figure as it is drawn in the file."""
    exact: Figure
    over: Arrangement
    """The pieces in the file's coordinates, for drawing over the original."""


@dataclass(frozen=True)
class BroughtIn:
    figures: list[ReadFigure]
    failures: list[Unreadable]
    notes: list[Message]

    @property
    def is_artwork(self) -> bool:
        """Whether the file shows a clear shape that is not a tangram, and so needs suggestions."""
        codes = {failure.error.code for failure in self.failures}
        return not self.figures and bool(codes) and codes <= {Code.NOT_A_TANGRAM, Code.UNSOLVABLE}


def bring_in(data: bytes, stem: str, piece_set: PieceSet, *, split: bool) -> BroughtIn:
    """Read a file's figures and make them exact. Several are split even without `split`."""
    found = _found(data, stem, piece_set, split)
    if not split and any(
        isinstance(f, Unreadable) and f.error.code is Code.SEVERAL_FIGURES for f in found
    ):
        found = _found(data, stem, piece_set, split=True)
    result, shown = BroughtIn([], [], []), found[:MAX_SHOWN]
    if len(found) > MAX_SHOWN:
        note = msg(
            "Only the first {shown} of its {total} figures are shown.",
            shown=MAX_SHOWN,
            total=len(found),
        )
        result.notes.append(note)
    for each in tracked(shown, len(shown), "solving"):
        if isinstance(each, Unreadable):
            result.failures.append(each)
            continue
        made = make_all_exact([each])
        result.figures.extend(ReadFigure(each, exact, _where(each)) for exact in made.figures)
        result.failures.extend(Unreadable(each.name, error) for error in made.errors)
        result.notes.extend(dict.fromkeys((*each.notes, *made.notes)))
    return result


def _found(data: bytes, stem: str, piece_set: PieceSet, split: bool) -> list[Found]:
    try:
        return figures_in(data, stem, split=split, piece_set=piece_set)
    except TangramError as error:
        if error.code is Code.OVER_LIMIT:
            raise
        return [Unreadable(stem, error)]


def _where(figure: Figure) -> Arrangement:
    if known := figure.seen or figure.outline.as_given(figure.solution or ()):
        return known
    return solve(figure.outline, piece_set=figure.piece_set, laid=figure.laid).pieces


def original_of(data: bytes, page: int = 0, *, under: Figure | None = None) -> Original | None:
    """Render a page, positioned to lie beneath the figure `under`, or else beneath its sketch.

    Returns None if the file is not a picture or a drawing.
    """
    from PIL import Image

    kind, content = opened(data)
    if kind == "other":
        return None
    with pages_of(content, kind, with_words=True) as pages:
        pixels, pixel, corner = pages[page].bitmap()
    if kind == "pdf" and (under is None or under.traced):
        # A figure read from a PDF's shapes is measured in points; a scanned one, in pixels.
        pixel, corner = pixel if under is None else 1, 0j
    picture, stream = Image.fromarray(on_white(pixels)), io.BytesIO()
    far = corner + pixel * complex(*picture.size)
    picture.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE))
    picture.save(stream, "JPEG", quality=85)
    return Original(stream.getvalue(), corner.conjugate(), far.conjugate())


@dataclass(frozen=True)
class Suggested:
    sketch: Found
    """The silhouette; or, if there are no suggestions, an `Unreadable` that says why."""
    suggestions: Sequence[Suggestion] = ()
    """The suggestions, best first."""

    def as_json(self) -> dict[str, object]:
        listed = [
            {
                "pieces": pieces_json(s.pieces),
                "overlap": s.overlap,
                "library": s.library_name or None,
            }
            for s in self.suggestions
        ]
        why = {"reason": self.sketch.error.cause} if isinstance(self.sketch, Unreadable) else {}
        return {"name": self.sketch.name, "suggestions": listed, **why}

    def picked(self, number: int = 1, name: str = "") -> Figure:
        """The figure of suggestion `number`, counted from 1, ready to save."""
        if not 1 <= number <= len(self.suggestions):
            raise TangramError(
                plural(
                    "{name} has {count} suggestion",
                    "{name} has {count} suggestions",
                    len(self.suggestions),
                    name=quoted(self.sketch.name),
                ),
                msg(
                    "Give {pick} from 1 to {last}.", pick=option("pick"), last=len(self.suggestions)
                ),
            )
        figure = self.suggestions[number - 1].figure
        return replace(figure, name=name or figure.name)


def sketches_of(sources: Iterable[str | Path], *, pieces: SetArgument = None) -> list[Found]:
    """The silhouette of every picture in order, with an `Unreadable` in each bad one's place."""
    piece_set = set_of(pieces)
    return list(find_with(partial(sketches_in, piece_set=piece_set or CLASSIC), sources, piece_set))


def suggest_for(sketch: Found, *, count: int = DEFAULT_COUNT, nearest: bool = False) -> Suggested:
    """Suggest figures for a sketch. With `nearest`, give only the closest, to mend a near miss."""
    check_count(count)
    if isinstance(sketch, Unreadable):
        return Suggested(sketch)
    try:
        if nearest:
            answer = solve(sketch.outline, piece_set=sketch.piece_set, laid=sketch.laid)
            return Suggested(sketch, [nearest_figure(sketch, answer)])
        figures = library(piece_set=sketch.piece_set)
        knowledge = Knowledge(figures, Subjects(subject_groups()), recogniser())
        return Suggested(sketch, suggest(sketch, knowledge, count=count))
    except TangramError as error:
        return Suggested(Unreadable(sketch.name, error))


def suggest_all(
    sketches: Sequence[Found],
    *,
    count: int = DEFAULT_COUNT,
    nearest: bool = False,
    jobs: int | None = 1,
) -> Generator[Suggested, None, None]:
    """Yield each sketch's suggestions, in order, as they become ready."""
    check_count(count)
    work = partial(suggest_for, count=count, nearest=nearest)
    with closing(in_parallel(work, sketches, jobs)) as results:
        yield from tracked(results, len(sketches), "suggesting")


def suggestions_picture(suggested: Sequence[Suggested], kind: str) -> bytes | None:
    """Draw each silhouette beside its suggestions, as "svg" or "png". None if there are none."""
    from tangram_tools.drawing.suggestions import draw_suggestions

    rows = [(s.sketch, s.suggestions) for s in suggested if isinstance(s.sketch, Figure)]
    return draw_suggestions(rows, kind) if rows else None


class MadeTangrams(NamedTuple):
    figures: list[Figure]
    errors: list[TangramError]
    notes: list[Message]
    """One note for each picture that was replaced by a suggestion."""


def as_tangrams(
    sources: Sequence[str | Path],
    *,
    split: bool = False,
    pieces: SetArgument = None,
    tolerance: float | None = None,
    jobs: int | None = 1,
) -> MadeTangrams:
    """Read figures, replacing each picture that the pieces cannot make by its best suggestion."""
    piece_set = set_of(pieces)
    reader = partial(_exact_or_sketch, split, piece_set or CLASSIC, tolerance)
    found = list(find_with(reader, sources, piece_set))
    made = MadeTangrams([f for f in found if isinstance(f, Figure) and f.solution], [], [])
    others = [each for each in found if isinstance(each, Unreadable) or not each.solution]
    for each in suggest_all(others, count=1, jobs=jobs):
        if isinstance(each.sketch, Unreadable):
            made.errors.append(each.sketch.error)
            continue
        made.figures.append(replace(each.picked(), source=each.sketch.source))
        made.notes.append(_note_of_stand_in(each.sketch, each.suggestions[0]))
    return made


def _note_of_stand_in(sketch: Figure, suggestion: Suggestion) -> Message:
    if suggestion.library_name:
        return msg(
            "Changed {place}: it is no tangram, so the library’s {name} stands in.",
            place=sketch.place,
            name=quoted(suggestion.library_name),
        )
    return msg(
        "Changed {place}: it is no tangram, so a figure like it stands in ({overlap:.0%} overlap).",
        place=sketch.place,
        overlap=suggestion.overlap,
    )


def _exact_or_sketch(
    split: bool, piece_set: PieceSet, tolerance: float | None, data: bytes, stem: str
) -> list[Found]:
    """Read a file's figures and make them exact. If none is solvable, read it as silhouettes."""

    def exact_if_possible(found: Found) -> Found:
        with suppress(TangramError):
            return make_exact(found, tolerance=tolerance) if isinstance(found, Figure) else found
        return found

    with suppress(TangramError):
        found = [*map(exact_if_possible, figures_in(data, stem, split=split, piece_set=piece_set))]
        if any(isinstance(each, Figure) and each.solution for each in found):
            return found
    return sketches_in(data, stem, piece_set)
