"""Solve, rate, draw, save and generate figures, and give hints for them."""

import math
import os
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Literal

import shapely

from tangram_tools.app.sources import SetArgument, set_of
from tangram_tools.errors import TangramError, collecting_notes, unknown
from tangram_tools.figures.exact import make_exact as make_exact
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Found, Unfinished, Unreadable
from tangram_tools.figures.hint_words import hint_words
from tangram_tools.figures.hints import hint_order
from tangram_tools.figures.rating.score import Rating
from tangram_tools.figures.rating.score import rate as rate
from tangram_tools.geometry.contacts import overlapping_pair, touching_groups
from tangram_tools.geometry.cracks import HAIRLINE, has_hairline
from tangram_tools.geometry.likeness import LOOK_ALIKE, THE_SAME, LikenessIndex, difference, views
from tangram_tools.geometry.outline import WELD
from tangram_tools.geometry.placement import Arrangement, mirrored, moved
from tangram_tools.geometry.plane import Point, heading
from tangram_tools.messages import Message, languages, msg, option
from tangram_tools.notation.names import slug
from tangram_tools.parallel import cores, in_parallel
from tangram_tools.pieces.checker import EXACT_MISFIT
from tangram_tools.pieces.kinds import SAME_SHAPE
from tangram_tools.pieces.piece_set import CLASSIC, PieceSet
from tangram_tools.progress import tracked
from tangram_tools.solver.answer import Answer, Verdict, verdict_of
from tangram_tools.solver.explain import about_turning_over
from tangram_tools.solver.policy import DEFAULT_TIME_LIMIT, check_options, solve
from tangram_tools.storage import figure_toml
from tangram_tools.storage.figure_files import write_figures as write_figures
from tangram_tools.storage.files import refuse_picture_name, refuse_to_replace
from tangram_tools.storage.library import library
from tangram_tools.storage.signed_files import picture_format, refuse_foreign, write_signed
from tangram_tools.storage.text import decode
from tangram_tools.storage.toml_edits import with_line_ends_of


@dataclass(frozen=True, kw_only=True)
class Question:
    """The options of `solve`."""

    engine: str = "auto"
    tolerance: float | None = None
    all_solutions: bool = False
    flip: bool = True
    time_limit: float = DEFAULT_TIME_LIMIT

    def exact_only(self) -> "Question":
        return replace(self, tolerance=min(self.tolerance or 1, EXACT_MISFIT))

    def __post_init__(self) -> None:
        check_options(self.engine, self.tolerance, self.time_limit)


@dataclass(frozen=True)
class Answered:
    found: Found
    answer: Answer
    question: Question

    @property
    def has_hairline(self) -> bool:
        """Whether the figure is exact but has a hairline gap, which would print as a crack.

        The gaps of a rough figure do not count, because making it exact closes them.
        """
        found = self.found
        return isinstance(found, Figure) and self.answer.exact and has_hairline(found.outline)

    @property
    def about_turning_over(self) -> str:
        """A phrase saying whether a piece must be flipped. Empty if flipping changes no piece."""
        if isinstance(self.found, Unreadable):
            return ""
        return about_turning_over(self.found.piece_set, is_needed=bool(self.answer.must_flip))

    @property
    def parts(self) -> int:
        """The number of separate parts. A hairline gap does not separate two parts."""
        if not isinstance(self.found, Figure):
            return 0
        shape = self.found.outline.shape
        if len(shape.geoms) == 1:
            return 1
        return int(shapely.get_num_geometries(shape.buffer(HAIRLINE / 2)))

    def as_json(self) -> dict[str, object]:
        answer = self.answer
        row: dict[str, object] = {"name": self.found.name, "verdict": answer.verdict}
        if answer.pieces:
            row |= {"pieces": pieces_json(answer.pieces), "misfit": answer.misfit}
            row |= {"hairline": self.has_hairline, "parts": self.parts}
        else:
            row["reason"] = answer.reason
        row["exact"] = answer.exact
        if isinstance(self.found, Figure) and self.found.seen:
            row["seen"] = pieces_json(self.found.seen)
        if answer.attempt:
            row["attempt"] = {"pieces": pieces_json(answer.attempt), "misfit": answer.misfit}
        if answer.at_least:
            row |= {"solutions": None, "at_least": answer.at_least}
        elif self.question.all_solutions and answer.verdict in (
            Verdict.SOLVABLE,
            Verdict.UNSOLVABLE,
        ):
            row |= {"solutions": len(answer.solutions), "distinct": answer.distinct or 0}
        if answer.solutions:
            row["families"] = answer.families
        if answer.must_flip is not None:
            row["must_flip"] = answer.must_flip
        return row | {"engine": answer.engine or None, "seconds": round(answer.seconds, 6)}


def pieces_json(pieces: Arrangement) -> list[dict[str, object]]:
    return [{"kind": piece.kind, "points": piece.points} for piece in pieces]


def answer_all(
    found: Sequence[Found], question: Question, *, jobs: int | None = 1
) -> Generator[Answered, None, None]:
    """Solve each figure, and yield the answers in order as they become ready."""
    # With fewer figures than cores, share out each figure's solution count among the cores.
    outer, inner = (1, jobs) if question.all_solutions and len(found) < cores() else (jobs, 1)
    work = partial(answer_one, question=question, jobs=inner)
    with closing(in_parallel(work, found, outer)) as answers:
        for entry, answer in zip(found, tracked(answers, len(found), "solving"), strict=True):
            yield Answered(entry, answer, question)


def answer_one(found: Found, question: Question, jobs: int | None = 1) -> Answer:
    if isinstance(found, Unreadable):
        return Answer(verdict=Verdict.INVALID, reason=found.error.cause)
    outline, piece_set = found.outline, found.piece_set
    return solve(
        outline,
        piece_set=piece_set,
        laid=found.laid,
        traced=found.traced,
        jobs=jobs,
        **vars(question),
    )


def answers_picture(answered: Sequence[Answered], kind: str) -> bytes | None:
    """Draw each solution or best attempt, as "svg" or "png". None if there is nothing to draw.

    A picture that could not be read is shown as it is, with what was found drawn over it.
    """
    from tangram_tools.drawing.answers import answer_tiles
    from tangram_tools.drawing.diagnosis import mended_tiles, photo_tiles
    from tangram_tools.drawing.tiles import Photo, Tile, draw_tiles

    tiles: list[Tile | Photo] = []
    for each in tracked(answered, len(answered), "drawing"):
        if isinstance(each.found, Figure):
            tiles += answer_tiles(each.found, each.answer)
            tiles += [] if each.answer.pieces else mended_tiles(each.found, each.answer)
        else:
            tiles += photo_tiles(each.found)
    return draw_tiles(tiles, kind) if tiles else None


@dataclass(frozen=True)
class Rated:
    name: str
    rating: Rating | TangramError
    """The rating, or the error that says why the figure could not be rated."""

    @property
    def verdict(self) -> Verdict:
        return Verdict.SOLVABLE if isinstance(self.rating, Rating) else verdict_of(self.rating)

    def as_json(self) -> dict[str, object]:
        rating = self.rating
        if isinstance(rating, Rating):
            return {"name": self.name, **vars(rating)}
        unrated = {"score": None, "level": None, "reasons": [rating.cause]}
        return {"name": self.name, **unrated, "verdict": self.verdict}


def rate_all(
    found: Sequence[Found], *, tolerance: float | None = None, jobs: int | None = 1
) -> Generator[Rated, None, None]:
    check_options(tolerance=tolerance)
    with closing(in_parallel(partial(rate_one, tolerance=tolerance), found, jobs)) as ratings:
        yield from tracked(ratings, len(found), "rating")


def rate_one(found: Found, tolerance: float | None = None) -> Rated:
    if isinstance(found, Unreadable):
        return Rated(found.name, found.error)
    try:
        return Rated(found.name, rate(found, tolerance=tolerance))
    except TangramError as error:
        return Rated(found.name, error)


def scores_picture(scores: Sequence[float], kind: str) -> bytes:
    from tangram_tools.drawing.charts import plot_scores

    return plot_scores(scores, kind)


@dataclass(frozen=True, kw_only=True)
class Hint:
    figure: Figure
    """The figure made exact, in the same units as the pieces."""
    step: int
    """The hint's number, counted from 1."""
    words: str
    lang: str
    order: Arrangement = field(repr=False)

    @property
    def steps(self) -> int:
        """The number of hints. The last piece gets none, as it fills the space that is left."""
        return len(self.order) - 1

    @property
    def pieces(self) -> Arrangement:
        """The pieces revealed so far, ending with this hint's piece."""
        return self.order[: self.step]

    @property
    def caption(self) -> str:
        return msg("Hint {step} of {steps}", step=self.step, steps=self.steps).in_language(
            self.lang
        )

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.figure.name,
            "step": self.step,
            "steps": self.steps,
            "words": self.words,
            "pieces": pieces_json(self.pieces),
        }

    def picture(self, kind: str) -> bytes:
        """Draw the hint, as "svg" or "png"."""
        from tangram_tools.drawing.hints import draw_hint

        lines = (f"{self.figure.name_in(self.lang)} · {self.caption}", self.words)
        return draw_hint(self.order, self.step, self.figure.piece_set, lines, kind)


def hints(figure: Figure, *, lang: str = "en") -> list[Hint]:
    """All of a figure's hints, in order. Raises `TangramError` if the pieces cannot make it."""
    if lang not in languages():
        raise unknown(msg("language"), lang, languages())
    figure = make_exact(figure)
    order = hint_order(figure)
    return [
        Hint(
            figure=figure,
            step=n,
            words=hint_words(figure, order[:n]).in_language(lang),
            lang=lang,
            order=order,
        )
        for n in range(1, len(order))
    ]


def hint(figure: Figure, step: int = 1, *, lang: str = "en") -> Hint:
    """The figure's hint number `step`, counted from 1."""
    every = hints(figure, lang=lang)
    if not 1 <= step <= len(every):
        cause = msg(
            "there is no hint {step}: it has {steps}, and the last piece fills the rest",
            step=step,
            steps=len(every),
        )
        cure = msg("Give {option} from 1 to {steps}.", option=option("step"), steps=len(every))
        raise TangramError(cause, cure, figure.place)
    return every[step - 1]


def figures_picture(
    figures: Sequence[Figure | Unfinished],
    kind: str,
    *,
    silhouette: bool = False,
    letters: bool = False,
) -> bytes:
    """Draw a contact sheet, as "svg" or "png". An unsolvable figure is shown as a silhouette."""
    from tangram_tools.drawing.diagnosis import unfinished_tile
    from tangram_tools.drawing.tiles import Tile, draw_tiles

    tiles = [
        unfinished_tile(f, letters)
        if isinstance(f, Unfinished)
        else Tile(f.name, f.outline, () if silhouette else _pieces(f), None, letters, f.piece_set)
        for f in tracked(figures, len(figures), "drawing")
    ]
    return draw_tiles(tiles, kind)


def _pieces(figure: Figure) -> Arrangement:
    if figure.solution:
        return figure.solution
    answer = solve(figure.outline, piece_set=figure.piece_set, laid=figure.laid)
    return figure.piece_set.largest_first(figure.outline.in_units(answer.pieces))


_COUNTING_SECONDS = 10.0
"""The time limit for counting a newly designed figure's solutions. A large set can need minutes."""


@dataclass(frozen=True)
class Examined:
    rating: Rating
    look_alike: Figure | None
    """The most similar library figure, if any is close enough to be mistaken for this one."""
    is_copy: bool
    """Whether a deck would count this figure and `look_alike` as the same."""
    has_crack: bool
    """Whether the figure has a gap too thin to print, which keeps it off the cards."""


def laid_figure(rings: Iterable[Sequence[Point]], piece_set: PieceSet) -> Figure:
    """Build a figure from pieces that a user has laid out, each given by its corners in units."""
    known = [piece_set.identify(ring, SAME_SHAPE) if ring else None for ring in rings]
    pieces = tuple(piece_set.trued(piece) for piece in known if piece)
    if len(pieces) < len(known) or piece_set.why_not_whole(pieces):
        raise TangramError(
            msg("these are not the pieces of the set"), msg("Start the figure again.")
        )
    if overlapping_pair(pieces, 2 * WELD):
        raise TangramError(msg("two pieces overlap"), msg("Move one of them."))
    return Figure.from_pieces("", pieces, piece_set=piece_set)


def separate_parts(figure: Figure) -> int:
    return len(touching_groups(figure.solution or (), 2 * WELD))


def examine(figure: Figure) -> Examined:
    alike = _likenesses(figure.piece_set).like(views(figure.outline), LOOK_ALIKE)
    differences = [difference(figure.outline, other.outline) for other in alike]
    nearest = alike[differences.index(min(differences))] if alike else None
    is_copy = min(differences, default=1) < THE_SAME
    return Examined(rate(figure), nearest, is_copy, has_hairline(figure.outline))


def count_solutions(figure: Figure) -> tuple[int, bool]:
    """Count a figure's solutions, ignoring rotations and mirror images.

    Returns the count and whether it is complete. If time runs out, the count is a lower bound.
    """
    from tangram_tools.solver.skeleton import symmetries_for

    answer = solve(
        figure.outline, piece_set=figure.piece_set, all_solutions=True, time_limit=_COUNTING_SECONDS
    )
    if answer.distinct:
        return answer.distinct, True
    images_of_each = 1 + len(symmetries_for(figure.outline, figure.piece_set))
    return math.ceil((answer.at_least or 1) / images_of_each), False


@cache
def _likenesses(piece_set: PieceSet) -> LikenessIndex[Figure]:
    index: LikenessIndex[Figure] = LikenessIndex()
    for figure in library(piece_set=piece_set):
        index.add(views(figure.outline), figure)
    return index


_NOTICEABLE = 0.05
"""If making a figure exact changes more than this share of its area, the user is told."""


@dataclass(frozen=True)
class MadeExact:
    figures: list[Figure]
    errors: list[TangramError]
    """One error for each figure that the pieces cannot make."""
    notes: list[Message]


def make_all_exact(
    drawn: Sequence[Figure],
    *,
    names: Mapping[str, str] | None = None,
    themes: Sequence[str] = (),
    tolerance: float | None = None,
    turn: float = 0,
    mirror: bool = False,
) -> MadeExact:
    """Make each figure exact, collecting errors and notes instead of raising.

    `names`, by language, replace the figures' own names, and are numbered if there are several
    figures. Each exact figure is mirrored left to right if asked, and then rotated anticlockwise by
    `turn` degrees.
    """
    check_options(tolerance=tolerance)
    if not math.isfinite(turn):
        raise TangramError(
            msg("the turn is {turn}", turn=turn),
            msg("Give {option} in degrees, such as 90.", option=option("turn")),
        )
    made = MadeExact([], [], [])
    for number, figure in enumerate(tracked(drawn, len(drawn), "solving"), 1):
        tail = f" {number}" if len(drawn) > 1 else ""
        given = {language: name + tail for language, name in (names or {}).items() if name}
        named = figure.labelled(figure.names | given, tuple(themes) or figure.themes)
        try:
            with collecting_notes() as notes:
                exact = make_exact(named, tolerance=tolerance)
            made.notes.extend(notes or notes_of_change(named, exact))
            made.figures.append(_posed(exact, turn, mirror) if turn or mirror else exact)
        except TangramError as error:
            made.errors.append(error)
    return made


def _posed(exact: Figure, turn: float, mirror: bool) -> Figure:
    pieces = exact.solution or ()
    if mirror:
        pieces = tuple(map(exact.piece_set.trued, moved(mirrored(pieces), -1)))
    return exact.with_pieces(moved(pieces, heading(math.radians(turn))))


def notes_of_change(drawn: Figure, exact: Figure) -> list[Message]:
    if drawn.solution or (change := difference(drawn.outline, exact.outline)) <= _NOTICEABLE:
        return []
    return [
        msg(
            "Look at {name}: made exact, it is about {change:.0%} off the drawing.",
            name=exact.quoted_name,
            change=change,
        )
    ]


def check_figure_path(output: str) -> None:
    refuse_picture_name(Path(output))


def figure_text(figure: Figure, earlier: bytes = b"") -> str:
    """A figure as TOML. Given the file's `earlier` content, it changes as little as possible."""
    if not earlier:
        return figure_toml.write([figure])
    return with_line_ends_of(earlier, figure_toml.edited(decode(earlier), figure))


def save_figures(
    figures: Sequence[Figure], output: str, *, force: bool = False
) -> dict[Path, list[Figure]]:
    """Save figures in one file, or in a folder with a file each. Returns each file's figures."""
    check_figure_path(output)
    files = _files(figures, output)
    for path in files:
        refuse_to_replace(path, force)
    for path, some in files.items():
        write_figures(some, path, force=force)
    return files


def _files(figures: Sequence[Figure], output: str) -> dict[Path, list[Figure]]:
    if not output.endswith(("/", os.sep)) and not Path(output).is_dir():
        return {Path(output): list(figures)} if figures else {}
    files, uses = {}, Counter[str]()
    for figure in figures:
        stem = slug(figure.name)
        uses[stem] += 1
        # No slug has an underscore, so a numbered name cannot be another figure's.
        number = f"_{uses[stem]}" if uses[stem] > 1 else ""
        files[Path(output, f"{stem}{number}.toml")] = [figure]
    return files


def new_figures(
    count: int,
    *,
    seed: int = 0,
    level: int | None = None,
    symmetry: Literal["mirror", "turn"] | None = None,
    holes: bool = False,
    point_contacts: bool = False,
    avoid: Sequence[Figure] = (),
    avoid_library: bool = True,
    pieces: SetArgument = None,
    jobs: int | None = 1,
) -> Iterator[Figure]:
    """Generate figures that are unlike each other, `avoid` and, by default, the library's."""
    from tangram_tools.figures.generate.generator import generate

    piece_set = set_of(pieces) or CLASSIC
    made = generate(
        count,
        seed=seed,
        level=level,
        symmetry=symmetry,
        holes=holes,
        point_contacts=point_contacts,
        avoid=[*(library(piece_set=piece_set) if avoid_library else ()), *avoid],
        piece_set=piece_set,
        jobs=jobs,
    )
    return tracked(made, count, "generating")


def check_new_file(path: Path, *, force: bool) -> None:
    """Refuse a bad name for a figure file before any long work is done for it."""
    check_figure_path(str(path))
    refuse_to_replace(path, force)


class PictureTarget:
    """A picture that a command draws on request. A bad name is refused before any work is done."""

    def __init__(self, path: Path, *, force: bool) -> None:
        self.path, self._force = path, force
        self._kind = picture_format(path)
        refuse_foreign(path, force)

    def draw(self, picture_as: Callable[[str], bytes | None]) -> bool:
        """Write what `picture_as` gives for "svg" or "png". False if it gives nothing."""
        picture = picture_as(self._kind)
        if picture:
            write_signed(self.path, picture, force=self._force)
        return bool(picture)
