from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import typer

from tangram_tools.cli.common import AsJson, DeckFile, Force, Game, Seed, note, say, say_json, table
from tangram_tools.errors import TangramError, inside
from tangram_tools.game.check import refuse_unplayable
from tangram_tools.game.rules import cards_needed
from tangram_tools.game.simulate.players import Assumptions, Player
from tangram_tools.game.simulate.simulation import MAX_ROUNDS, Report, shuffled, simulate
from tangram_tools.notation.numbers import read_number
from tangram_tools.storage.deck_toml import read_deck
from tangram_tools.storage.signed_picture import check_picture_path

_USUAL = Assumptions()
_NEAR_ENOUGH = 0.05
"""How far a player's share of wins may be from an equal one, in a game that feels even."""


def _assumed(text: str) -> Any:
    return typer.Option(help=text, rich_help_panel="Assumptions")


def command(
    file: DeckFile = None,
    players: Annotated[
        int | None, typer.Option(help="2 to 6. Default: as many as --sides names, or 2.")
    ] = None,
    game: Game = "quick",
    games: Annotated[int, typer.Option(help="How many to play.")] = 5000,
    sides: Annotated[str, typer.Option(help="One for all, or one each: white,black.")] = "black",
    skills: Annotated[str, typer.Option(help="Speeds, likewise: 0.5,1.")] = "1",
    shuffle: Annotated[
        bool, typer.Option("--shuffle", help="Play the same figures on random cards and colours.")
    ] = False,
    seed: Seed = 0,
    as_json: AsJson = False,
    plot: Annotated[Path | None, typer.Option(help="Plot the results: .svg or .png.")] = None,
    giving: Annotated[Literal["random", "leader"], _assumed("Who gets a card.")] = "random",
    error_rate: Annotated[float, _assumed("Calls that are wrong.")] = _USUAL.error_rate,
    tie_rate: Annotated[float, _assumed("Rolls on which two call at once.")] = _USUAL.tie_rate,
    black_seconds: Annotated[float, _assumed("For a score of 50.")] = _USUAL.black_seconds,
    white_seconds: Annotated[float, _assumed("For a score of 50.")] = _USUAL.white_seconds,
    black_growth: Annotated[float, _assumed("Time at score 100 over 0.")] = _USUAL.black_growth,
    white_growth: Annotated[float, _assumed("Time at score 100 over 0.")] = _USUAL.white_growth,
    luck: Annotated[float, _assumed("The spread of a time's logarithm.")] = _USUAL.luck,
    pause_seconds: Annotated[float, _assumed("Between rounds.")] = _USUAL.pause_seconds,
    force: Force = False,
) -> None:
    """Play a deck thousands of times: who wins, and how long does it take?"""
    check_picture_path(plot, force)
    seated = _players(players, sides.lower(), skills, game)
    assumed = Assumptions(
        black_seconds=black_seconds,
        white_seconds=white_seconds,
        black_growth=black_growth,
        white_growth=white_growth,
        luck=luck,
        pause_seconds=pause_seconds,
        error_rate=error_rate,
        tie_rate=tie_rate,
        giving=giving,
    )
    deck = read_deck(file)
    with inside(str(file or "")):
        refuse_unplayable(deck)
        deck = shuffled(deck, seed) if shuffle else deck
        report = simulate(deck, seated, game=game, games=games, seed=seed, assumptions=assumed)
    if as_json:
        rest = {"players": list(map(asdict, seated)), "assumptions": asdict(assumed)}
        say_json(_as_json(report) | rest)
    else:
        say(_in_words(report, seated))
    if plot:
        from tangram_tools.drawing.charts import plot_games

        plot_games(report, seated, plot)
        note(f"Wrote {plot}.")


def _players(count: int | None, sides: str, skills: str, game: str) -> list[Player]:
    given = {"--sides": sides.split(","), "--skills": skills.split(",")}
    count = max(2, *map(len, given.values())) if count is None else count
    cards_needed(count, game)
    for option, values in given.items():
        if len(values) not in (1, count):
            raise TangramError(
                f"{option} has {len(values)} values for {count} players", "Give one, or one each."
            )
    each = zip(*(values * (count // len(values)) for values in given.values()), strict=True)
    return [Player(side.strip(), read_number(skill)) for side, skill in each]


def _percentiles(values: Sequence[float]) -> dict[str, float]:
    return {str(rank): round(float(np.percentile(values, rank)), 1) for rank in (10, 50, 90)}


def _as_json(report: Report) -> dict[str, object]:
    return {
        "win_share": report.win_share,
        "win_interval": report.win_interval,
        "mean_rounds": report.mean_rounds,
        "rounds_percentiles": _percentiles(report.rounds),
        "mean_minutes": report.mean_minutes,
        "minutes_percentiles": _percentiles(report.minutes),
        "deal_effect": report.deal_effect,
        "easiest_hand_wins": report.easiest_hand_wins,
        "games": len(report.rounds),
        "abandoned": report.abandoned,
    }


def _evenness(report: Report) -> str:
    errors = [
        (low - 1 / len(report.win_share), high - 1 / len(report.win_share))
        for low, high in report.win_interval
    ]
    if any(low > _NEAR_ENOUGH / 2 or high < -_NEAR_ENOUGH / 2 for low, high in errors):
        favourite = report.win_share.index(max(report.win_share)) + 1
        return f"The game is not even: it favours player {favourite}."
    if all(low > -_NEAR_ENOUGH and high < _NEAR_ENOUGH for low, high in errors):
        return "The game is about even."
    return "It would take more games to tell whether the game is even."


def _in_words(report: Report, players: Sequence[Player]) -> str:
    rows = [["player", "side", "skill", "wins", "95% interval"]]
    for seat, player in enumerate(players):
        share, (low, high) = report.win_share[seat], report.win_interval[seat]
        interval = f"{low:.1%} to {high:.1%}"
        rows.append([str(seat + 1), player.side, f"{player.skill:g}", f"{share:.1%}", interval])
    lines = [
        table(rows),
        "",
        _evenness(report),
        f"The deal explains {report.deal_effect:.1%} of who wins; "
        f"the easiest hand wins {report.easiest_hand_wins:.1%} of games.",
    ]
    for what, values in (("Rounds", report.rounds), ("Minutes", report.minutes)):
        short, _, long = _percentiles(values).values()
        mean = np.mean(values)
        lines.append(
            f"{what}: {mean:.1f} on average; 8 games in 10 take {short:.0f} to {long:.0f}."
        )
    if report.abandoned:
        lines.append(f"{report.abandoned} games were abandoned after {MAX_ROUNDS} rounds.")
    return "\n".join([*lines, "Solving times are assumed, not measured: see --help."])
