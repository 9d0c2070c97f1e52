from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from tangram_tools.app.decks import read_deck
from tangram_tools.app.games import Evenness, PlayTest, ladder_rules, percentiles, play_test, seated
from tangram_tools.cli.options import AsJson, DeckFile, Force, Game, Seed
from tangram_tools.cli.pictures import PictureFile
from tangram_tools.cli.speech import ExitCode, finish, say, say_json, table
from tangram_tools.errors import unknown
from tangram_tools.game.simulate.players import Assumptions, Player
from tangram_tools.messages import languages, msg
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
    ladder: Annotated[
        bool, typer.Option("--ladder", help="Play the ladder, on which each winner's task grows.")
    ] = False,
    lang: Annotated[str, typer.Option(help="The language of those rules.")] = "en",
    statistics: Annotated[
        bool, typer.Option("--statistics", help="Add margins of error, and other figures.")
    ] = False,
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
        raise unknown(msg("language"), lang, languages())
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
        on_ladder=ladder,
        keep_sides=sides is not None,
        with_what_ifs=statistics or as_json,
    )
    if as_json:
        say_json(test.as_json(lang))
    else:
        details = [_statistics(test), _what_ifs(test, lang)] if statistics else []
        say("\n\n".join(filter(None, [_rule(test, lang), _outcome(test), *details])))
    picture.draw(test.picture)
    finish([ExitCode.FAILED] if (even or ladder) and test.evenness == Evenness.UNEVEN else [])


def _rule(test: PlayTest, lang: str) -> str:
    if test.first_games:
        return "\n".join(line.in_language(lang) for line in ladder_rules())
    if not test.rule:
        return ""
    sentences = [f"  {sentence.in_language(lang)}" for sentence in test.rule.sentences()]
    if test.evenness == Evenness.UNEVEN:
        nearest = "The nearest:" if sentences else "None does better than the usual rules."
        return "\n".join([f"No house rule makes this game even. {nearest}", *sentences])
    return "\n".join(["House rule:", *sentences]) if sentences else "No house rule is needed."


def _outcome(test: PlayTest) -> str:
    report = test.report
    favourite = report.win_share.index(max(report.win_share)) + 1
    verdict = {
        Evenness.UNEVEN: f"The game is not even: it favours player {favourite}.",
        Evenness.EVEN: "The game is about even.",
        Evenness.UNCLEAR: "It would take more games to tell whether the game is even.",
    }[test.evenness]
    lines = [f"{verdict} Wins: {_shares(report.win_share)}."]
    if test.first_games:
        sides = " / ".join(player.side for player in test.players)
        lines.append(
            f"That is after ten games, with the sides {sides}. "
            f"In the first five: {_shares(test.first_games.win_share)}."
        )
    lines.append(f"A game takes about {report.mean_minutes:.0f} minutes.")
    if report.abandoned:
        lines.append(f"{report.abandoned} games went on too long to finish, and are left out.")
    if test.rule and test.rule.kinds:
        lines.append("Skills are estimates. If one player keeps winning, play with --ladder.")
    return "\n".join(lines)


def _statistics(test: PlayTest) -> str:
    report = test.report
    rows = [["player", "side", "skill", "wins", "95% interval"]]
    for seat, player in enumerate(test.players):
        share, (low, high) = report.win_share[seat], report.win_interval[seat]
        interval = f"{low:.1%} to {high:.1%}"
        rows.append([str(seat + 1), player.side, f"{player.skill:g}", f"{share:.1%}", interval])
    lines = [table(rows), ""]
    if not test.first_games:  # on the ladder no deal is played twice
        lines.append(
            f"The deal explains {report.deal_effect:.1%} of who wins; "
            f"the easiest hand wins {report.easiest_hand_wins:.1%} of games."
        )
    for what, values, mean in (
        ("Rounds", report.rounds, report.mean_rounds),
        ("Minutes", report.minutes, report.mean_minutes),
    ):
        short, _, long = percentiles(values).values()
        lines.append(
            f"{what}: {mean:.1f} on average; 8 games in 10 take {short:.0f} to {long:.0f}."
        )
    return "\n".join([*lines, "Solving times are estimates: see --help."])


def _what_ifs(test: PlayTest, lang: str) -> str:
    lines = ["If an assumption is wrong, the wins and the advice change like this:"]
    for each in test.what_ifs:
        holds = "" if each.rule else " The advice holds."
        lines.append(f"  If {each.case}: {_shares(each.win_share)}.{holds}")
        if each.rule:
            lines.append(f"    Instead: {each.rule.words.in_language(lang) or 'no house rule.'}")
    return "\n".join(lines) if test.what_ifs else ""


def _shares(shares: Sequence[float]) -> str:
    return " / ".join(f"{share:.0%}" for share in shares)
