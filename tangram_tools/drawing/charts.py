"""Plots of scores, of a deck's balance, and of simulated games."""

import io
from collections.abc import Sequence

import matplotlib as mpl
from matplotlib.figure import Figure

from tangram_tools.game.deck import Colour, Deck
from tangram_tools.game.simulate.players import Player
from tangram_tools.game.simulate.simulation import Report

_INK = "#44546A"


def plot_scores(scores: Sequence[float], kind: str) -> bytes:
    figure = Figure((7, 3.5), layout="constrained")
    axes = figure.subplots()
    axes.hist(scores, bins=range(0, 101, 5), color=_INK, rwidth=0.9)
    axes.set(xlabel="score", ylabel="figures", xlim=(0, 100))
    axes.locator_params(axis="y", integer=True)
    axes.grid(axis="x")
    levels = [f"level {level}" for level in range(1, 6)]
    axes.secondary_xaxis("top").set_xticks(range(10, 100, 20), levels)
    return _drawn(figure, kind)


def plot_balance(deck: Deck, kind: str) -> bytes:
    figure = Figure((10, 4), layout="constrained")
    totals, bands = figure.subplots(1, 2, width_ratios=(3, 2))
    numbers = [card.number for card in deck.cards]
    below = [0.0] * len(numbers)
    for place, colour in enumerate(Colour):
        scores = [sum(c.score for c in card.cells if c.colour == colour) for card in deck.cards]
        totals.bar(numbers, scores, bottom=below, color=f"tab:{colour}")
        below = [a + b for a, b in zip(below, scores, strict=True)]
        spread = [place + 0.6 * ((i + 0.5) / len(scores) - 0.5) for i in range(len(scores))]
        bands.scatter(spread, scores, s=10, color=f"tab:{colour}")
    totals.set(title="Each card's total", xlabel="card", ylabel="score")
    bands.set(title="Each colour's figures", ylim=(0, 100))
    bands.set_xticks(range(len(Colour)), list(Colour))
    return _drawn(figure, kind)


def plot_games(report: Report, players: Sequence[Player], kind: str) -> bytes:
    figure = Figure((11, 3.5), layout="constrained")
    wins, rounds, minutes = figure.subplots(1, 3)
    labels = [f"{seat}\n{player.side}" for seat, player in enumerate(players, 1)]
    wins.bar(labels, report.win_share, color=_INK)
    wins.vlines(labels, *zip(*report.win_interval, strict=True), color="tab:orange", linewidth=3)
    wins.axhline(1 / len(players), color="grey", linestyle=":")
    wins.set(title="Share of wins, with 95% interval", xlabel="player")
    rounds.hist(report.rounds, bins=range(0, max(report.rounds) + 3, 2), color=_INK)
    rounds.set(title="Rounds", ylabel="games")
    minutes.hist(report.minutes, bins=30, color=_INK)
    minutes.set(title="Minutes")
    return _drawn(figure, kind)


def _drawn(figure: Figure, kind: str) -> bytes:
    drawn = io.BytesIO()
    with mpl.rc_context({"svg.hashsalt": "tangram"}):  # no date, no random ids: the same bytes
        figure.savefig(drawn, format=kind, metadata={"Date": None} if kind == "svg" else {})
    return drawn.getvalue()
