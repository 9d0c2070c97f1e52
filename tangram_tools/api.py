"""Public functions that check and convert their arguments, and then call `app/`.

Wherever figures are wanted, a figure, an outline, a deck, a library name or a path will do, alone
or in a list. Wherever a whole number is wanted, any kind of integer will do.
"""

import operator
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, SupportsIndex, TypeAlias, TypeVar, overload

from shapely.geometry.base import BaseGeometry

from tangram_tools.app import figures as app
from tangram_tools.app.sources import (
    SetArgument,
    all_of,
    library_figures,
    set_of,
    sorted_out,
)
from tangram_tools.errors import TangramError
from tangram_tools.figures.figure import Figure
from tangram_tools.figures.found import Unreadable
from tangram_tools.game.deck import Deck
from tangram_tools.geometry.outline import Outline
from tangram_tools.messages import msg, option, quoted
from tangram_tools.solver.answer import Answer

if TYPE_CHECKING:
    from tangram_tools.figures.rating.score import Rating
    from tangram_tools.figures.suggest.overlay import Suggestion
    from tangram_tools.game.compose.new_deck import DeckRequest, NewDeck
    from tangram_tools.game.simulate.players import Assumptions, Player
    from tangram_tools.game.simulate.simulation import Report

FigureLike: TypeAlias = Figure | Outline | BaseGeometry | str | Path
Figures: TypeAlias = "FigureLike | Deck | Iterable[Figures]"
Wanted = TypeVar("Wanted")


def read_figures(
    *sources: Figures, split: bool = False, pieces: SetArgument = None
) -> list[Figure]:
    """Read figures from files, folders or the library. Raises `TangramError` at a bad figure.

    With `split`, a picture or a drawing may hold several figures.
    """
    piece_set, figures = set_of(pieces), []
    for source in sources:
        if isinstance(source, BaseGeometry):
            source = Outline.from_shape(source)
        if isinstance(source, Outline):
            source = Figure("figure", source)
        if isinstance(source, Figure):
            figures.append(source.for_set(piece_set or source.piece_set))
        elif isinstance(source, str | os.PathLike):
            figures += all_of([os.fspath(source)], split=split, pieces=piece_set)
        elif isinstance(source, Deck):
            figures += [cell.figure for _, cell in source.cells()]
        elif isinstance(source, Iterable):
            figures += read_figures(*source, split=split, pieces=piece_set)
        else:
            raise TangramError(
                msg("{source} is not a figure", source=quoted(source)),
                msg(
                    "Give a Figure, an Outline, a library name or a path; for points, use "
                    "Outline.from_points."
                ),
            )
    return figures


def write_figures(figures: Figures, path: str | Path, *, force: bool = False) -> None:
    """Save figures as GeoJSON if the path ends in `.geojson`, and otherwise as a TOML file."""
    app.write_figures(read_figures(figures), path, force=force)


def library(*, pieces: SetArgument = None) -> list[Figure]:
    """Every library figure of a piece set, by theme and then by name."""
    return library_figures(pieces)


def solve(
    outline: FigureLike,
    *,
    engine: str = "auto",
    tolerance: float | None = None,
    all_solutions: bool = False,
    flip: bool = True,
    time_limit: float = app.Question.time_limit,
    pieces: SetArgument = None,
    jobs: int | None = 1,
) -> Answer:
    """Decide whether the pieces can make a figure, and find where they go. See docs/solver.md."""
    question = app.Question(
        engine=engine,
        tolerance=tolerance,
        all_solutions=all_solutions,
        flip=flip,
        time_limit=time_limit,
    )
    return app.answer_one(_one(outline, pieces), question, jobs)


def make_exact(
    figure: FigureLike, *, tolerance: float | None = None, pieces: SetArgument = None
) -> Figure:
    """Return the figure with an exact, overlap-free solution, and that solution's outline."""
    return app.make_exact(_one(figure, pieces), tolerance=tolerance)


def rate(
    figure: FigureLike, *, tolerance: float | None = None, pieces: SetArgument = None
) -> "Rating":
    """Rate a figure's difficulty: a score from 0 to 100, a level from 1 to 5, and the reasons.

    Scaling, rotating or mirroring the figure does not change its rating. Raises `TangramError` if
    no solution is found.
    """
    return app.rate(_one(figure, pieces), tolerance=tolerance)


def generate(
    count: int,
    *,
    seed: int = 0,
    level: int | None = None,
    symmetry: Literal["mirror", "turn"] | None = None,
    holes: bool = False,
    point_contacts: bool = False,
    avoid: Figures = (),
    jobs: int | None = 1,
    pieces: SetArgument = None,
) -> Iterator[Figure]:
    """Yield `count` new exact figures, unlike each other and unlike the figures in `avoid`."""
    return app.new_figures(
        _whole("count", count),
        seed=_whole("seed", seed),
        level=_whole("level", level),
        symmetry=symmetry,
        holes=holes,
        point_contacts=point_contacts,
        avoid=read_figures(avoid),
        avoid_library=False,
        pieces=pieces,
        jobs=_whole("jobs", jobs),
    )


def suggest(
    picture: FigureLike, *, count: int = 4, pieces: SetArgument = None
) -> "list[Suggestion]":
    """Suggest solvable figures that resemble a silhouette, best first. See docs/suggest.md."""
    from tangram_tools.app.pictures import sketches_of, suggest_for

    if isinstance(picture, str | os.PathLike):
        sketches, errors = sorted_out(sketches_of([os.fspath(picture)], pieces=pieces))
        if errors:
            raise errors[0]
        picture, pieces = _one(sketches, None), None
    suggested = suggest_for(_one(picture, pieces), count=_whole("count", count))
    if isinstance(suggested.sketch, Unreadable):
        raise suggested.sketch.error
    return list(suggested.suggestions)


def new_deck(
    figures: Figures, request: "DeckRequest | None" = None, *, jobs: int | None = 1
) -> "NewDeck":
    """Compose a deck. The same figures and request always give the same deck."""
    from tangram_tools.app import decks
    from tangram_tools.game.compose.new_deck import DeckRequest

    asked = _of_type(DeckRequest, request or DeckRequest())
    piece_set = set_of(asked.pieces)
    offered = read_figures(figures, pieces=piece_set)
    levels = [asked.levels] * 2 if isinstance(asked.levels, SupportsIndex) else asked.levels
    if not isinstance(levels, Iterable) or len(ends := list(levels)) != 2:
        raise TangramError(
            msg("the levels are {levels}", levels=quoted(levels)),
            msg("Give a pair, such as (1, 3)."),
        )
    asked = replace(
        asked,
        cards=_whole("cards", asked.cards),
        seed=_whole("seed", asked.seed),
        levels=(_whole("levels", ends[0]), _whole("levels", ends[1])),
        players=_whole("players", asked.players),
        spell=str(asked.spell or ""),
        include=read_figures(asked.include, pieces=piece_set),
        avoid=_decks_and_figures(asked.avoid),
        pieces=piece_set,
    )
    return decks.new_deck(offered, asked, jobs=_whole("jobs", jobs))


def _decks_and_figures(given: Figures) -> list[Figure | Deck]:
    if isinstance(given, Deck):
        return [given]
    if isinstance(given, str | os.PathLike):
        from tangram_tools.app.decks import to_avoid

        return list(to_avoid(os.fspath(given)))
    if isinstance(given, Iterable):
        return [each for source in given for each in _decks_and_figures(source)]
    return list(read_figures(given))


def check_deck(deck: Deck) -> list[TangramError]:
    """Return an error for each rule that the deck breaks, naming the card and the figure."""
    from tangram_tools.app import decks

    return decks.check(_of_type(Deck, deck)).broken_rules


def swap_figure(
    deck: Deck,
    card: int,
    colour: str,
    figures: Figures,
    *,
    fill: bool = True,
    seed: int = 0,
    jobs: int | None = 1,
) -> Deck:
    """Return the deck with the figure at `card` and `colour` replaced by one about as hard.

    The replacement is one of `figures` that is not yet in the deck. With `fill`, it may be a
    generated figure instead.
    """
    from tangram_tools.app import decks

    offered = read_figures(figures, pieces=_of_type(Deck, deck).piece_set)
    place = _whole("card", card), str(colour)
    return decks.swap_figure(
        deck, place, offered, fill=fill, seed=_whole("seed", seed), jobs=_whole("jobs", jobs)
    )


def simulate(
    deck: Deck,
    players: "Sequence[Player]",
    *,
    game: str = "quick",
    games: int = 5000,
    seed: int = 0,
    assumptions: "Assumptions | None" = None,
) -> "Report":
    """Simulate many games with a deck. `players` may also be a count of equally skilled players."""
    from tangram_tools.app.games import play_test, seated
    from tangram_tools.game.simulate.players import Assumptions, Player

    if not isinstance(players, Iterable):
        players = seated(_whole("players", players), [Player.side], [Player.skill], game)
    return play_test(
        _of_type(Deck, deck),
        [_of_type(Player, player) for player in players],
        _of_type(Assumptions, assumptions or Assumptions()),
        game=game,
        games=_whole("games", games),
        seed=_whole("seed", seed),
    ).report


def _one(figure: Figures, pieces: SetArgument) -> Figure:
    figures = read_figures(figure, pieces=pieces)
    if len(figures) != 1:
        raise TangramError(
            msg("there are {count} figures", count=len(figures)), msg("Give one at a time.")
        )
    return figures[0]


@overload
def _whole(name: str, value: SupportsIndex) -> int: ...
@overload
def _whole(name: str, value: None) -> None: ...
def _whole(name: str, value: SupportsIndex | None) -> int | None:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    try:
        return None if value is None else operator.index(value)
    except TypeError:
        raise TangramError(
            msg("{option} is {value}", option=option(name), value=quoted(value)),
            msg("Give a whole number."),
        ) from None


def _of_type(kind: type[Wanted], value: object) -> Wanted:
    if not isinstance(value, kind):
        raise TangramError(
            msg("{value} is not a {type}", value=quoted(value), type=kind.__name__),
            msg("See docs/api.md."),
        )
    return value
