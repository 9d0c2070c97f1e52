from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import typer

from tangram_tools.app.decks import read_deck
from tangram_tools.app.games import Evenness, PlayTest, percentiles, play_test, seated
from tangram_tools.cli.options import AsJson, DeckFile, Force, Game, Seed
from tangram_tools.cli.pictures import PictureFile
from tangram_tools.cli.speech import ExitCode, finish, say, say_json, table
from tangram_tools.errors import unknown
from tangram_tools.game.simulate.players import Assumptions, Player
from tangram_tools.game.simulate.simulation import MAX_ROUNDS
from tangram_tools.languages.phrases import languages
from tangram_tools.notation.numbers import read_number

_USUAL = Assumptions()


def _assumed(text: str) -> Any:
    return typer.Option(help=text, rich_help_panel="Assumptions")


def command(
    file: DeckFile = None,
    players: Annotated[
        int | None, typer.Option(help="2 to 6. Default: as many as --sides names, or 2.")
    ] = None,
    game: Game = "quick",
    games: Annotated[int, typer.Option(help="How many to play.")] = 5000,
    sides: Annotated[
        str | None, typer.Option(help="One for all, or one each: white,black. Default: black.")
    ] = None,
    skills: Annotated[str, typer.Option(help="Speeds, likewise: 0.5,1.")] = "1",
    even: Annotated[
        bool, typer.Option("--even", help="Find a house rule that gives all a fair share of wins.")
    ] = False,
    lang: Annotated[str, typer.Option(help="The language of that rule.")] = "en",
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
    picture = PictureFile(plot, force)
    speeds = [read_number(skill) for skill in skills.split(",")]
    given = [side.strip() for side in (sides or Player.side).lower().split(",")]
    at_table = seated(players, given, speeds, game)
    if (lang := lang.lower()) not in languages():
        raise unknown("language", lang, languages())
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
    test = play_test(
        read_deck(file),
        at_table,
        assumed,
        game=game,
        games=games,
        seed=seed,
        shuffle=shuffle,
        even=even,
        keep_sides=sides is not None,
    )
    if as_json:
        say_json(test.as_json(lang))
    else:
        say("\n\n".join(filter(None, (_rule(test, lang), _in_words(test), _doubts(test, lang)))))
    picture.draw(test.picture)
    finish([ExitCode.FAILED] if even and test.evenness == Evenness.UNEVEN else [])


def _rule(test: PlayTest, lang: str) -> str:
    if not test.rule:
        return ""
    words = test.rule.in_words(lang)
    if test.evenness == Evenness.UNEVEN:
        return f"No handicap makes this game even. The nearest: {words or 'none at all.'}"
    return f"House rule: {words}" if words else "No house rule is needed."


def _doubts(test: PlayTest, lang: str) -> str:
    if not (test.rule and test.what_ifs):
        return ""
    lines = ["If an assumption is wrong, the wins and the advice change like this:"]
    for each in test.what_ifs:
        shares = " / ".join(f"{share:.0%}" for share in each.win_share)
        lines.append(f"  If {each.case}: {shares}.{'' if each.rule else ' The advice holds.'}")
        if each.rule:
            how = "Change" if each.rule.kinds == test.rule.kinds else "Instead"
            lines.append(f"    {how}: {each.rule.in_words(lang, test.rule) or 'no house rule.'}")
    if "head_start" in test.rule.kinds:
        lines.append("At the table: if one player keeps winning, change the wait by a third.")
    return "\n".join(lines)


def _evenness(test: PlayTest) -> str:
    shares = test.report.win_share
    favourite = shares.index(max(shares)) + 1
    return {
        Evenness.UNEVEN: f"The game is not even: it favours player {favourite}.",
        Evenness.EVEN: "The game is about even.",
        Evenness.UNCLEAR: "It would take more games to tell whether the game is even.",
    }[test.evenness]


def _in_words(test: PlayTest) -> str:
    report, players = test.report, test.players
    rows = [["player", "side", "skill", "wins", "95% interval"]]
    for seat, player in enumerate(players):
        share, (low, high) = report.win_share[seat], report.win_interval[seat]
        interval = f"{low:.1%} to {high:.1%}"
        rows.append([str(seat + 1), player.side, f"{player.skill:g}", f"{share:.1%}", interval])
    lines = [
        table(rows),
        "",
        _evenness(test),
        f"The deal explains {report.deal_effect:.1%} of who wins; "
        f"the easiest hand wins {report.easiest_hand_wins:.1%} of games.",
    ]
    for what, values in (("Rounds", report.rounds), ("Minutes", report.minutes)):
        short, _, long = percentiles(values).values()
        mean = np.mean(values)
        lines.append(
            f"{what}: {mean:.1f} on average; 8 games in 10 take {short:.0f} to {long:.0f}."
        )
    if report.abandoned:
        lines.append(f"{report.abandoned} games were abandoned after {MAX_ROUNDS} rounds.")
    return "\n".join([*lines, "Solving times are estimates: see --help."])
