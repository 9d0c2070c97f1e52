"""Charts of scores, of a deck's balance, and of simulated games, as "svg" or "png"."""

from collections import Counter
from collections.abc import Sequence

from tangram_tools.drawing.canvas import CENTRE, Canvas, Pen
from tangram_tools.drawing.colours import GREY, INK, WHITE
from tangram_tools.drawing.plots import LABEL, Plot, round_step, round_ticks
from tangram_tools.drawing.rect import Rect
from tangram_tools.drawing.render import picture_file
from tangram_tools.game.deck import Colour, Deck
from tangram_tools.game.simulate.players import Player
from tangram_tools.game.simulate.simulation import Report
from tangram_tools.messages import Message, msg
from tangram_tools.notation.lengths import Size
from tangram_tools.storage.style_toml import read_style

_BARS = "#5B8FD9"
_DPI = 130
_MARGIN = 5.0


def plot_scores(scores: Sequence[float], kind: str) -> bytes:
    canvas, place = _chart(170)
    counts = _counted([min(score, 99) for score in scores], 5)
    plot = Plot.drawn(canvas, place, msg("Figures by score"), (0, 100), max(counts, default=0))
    canvas.lines([(plot.at(x, 0), plot.at(x, plot.top)) for x in range(20, 100, 20)], _dots(0.2))
    for level in range(1, 6):
        canvas.text(
            msg("level {level}", level=level),
            plot.at(20 * level - 10, plot.top) - 2.5j,
            LABEL,
            CENTRE,
        )
    plot.columns(counts, 5, _BARS)
    plot.label(round_ticks(plot.across, 10), msg("score"))
    return picture_file(canvas.drawing(), kind, _DPI)


def plot_balance(deck: Deck, kind: str) -> bytes:
    canvas, place = _chart(250)
    style, count = read_style("bright"), len(deck.cards)
    highest = max(card.total for card in deck.cards)
    left, right = place.trimmed(right=100), place.trimmed(left=place.width - 95)
    totals = Plot.drawn(canvas, left, msg("Each card's total score"), (-0.7, count - 0.3), highest)
    bands = Plot.drawn(canvas, right, msg("Each colour's scores"), (-0.5, len(Colour) - 0.5), 100)
    feet = [0.0] * count
    for column, colour in enumerate(Colour):
        scores = [sum(c.score for c in card.cells if c.colour == colour) for card in deck.cards]
        totals.bars(zip(range(count), feet, scores, strict=True), 0.8, style.palette[colour])
        feet = [foot + score for foot, score in zip(feet, scores, strict=True)]
        for index, score in enumerate(scores):
            at = bands.at(column + 0.6 * ((index + 0.5) / count - 0.5), score)
            canvas.disc(at, 0.7, style.palette[colour], Pen(style.shades[colour], 0.15))
    step = round_step(count, 15)
    named = range(step - 1, count, step)
    totals.label({index: str(deck.cards[index].number) for index in named}, msg("card"))
    bands.label({colour.rank: colour.label for colour in Colour})
    return picture_file(canvas.drawing(), kind, _DPI)


def plot_games(report: Report, players: Sequence[Player], kind: str) -> bytes:
    canvas, place = _chart(270)
    first, second, third = place.grid(3, 1, _MARGIN)
    highest = 100 * max(high for _, high in report.win_interval)
    title = msg("Share of wins, with 95% interval")
    wins = Plot.drawn(canvas, first, title, (-0.5, len(players) - 0.5), highest, "%")
    wins.bars(((seat, 0, 100 * share) for seat, share in enumerate(report.win_share)), 0.7, _BARS)
    wins.level(100 / len(players), _dots(0.35))
    for seat, interval in enumerate(report.win_interval):
        canvas.lines([[wins.at(seat, 100 * share) for share in interval]], Pen(INK, 0.7))
    wins.label(
        {seat: f"{seat + 1}\n{each.side}" for seat, each in enumerate(players)}, msg("player")
    )
    _histogram(canvas, second, report.rounds, msg("Games by rounds"), msg("rounds"))
    _histogram(canvas, third, report.minutes, msg("Games by minutes"), msg("minutes"))
    return picture_file(canvas.drawing(), kind, _DPI)


def _histogram(
    canvas: Canvas, place: Rect, values: Sequence[float], title: Message, what: Message
) -> None:
    step = round_step(max(values), 40)
    counts = _counted(values, step)
    plot = Plot.drawn(canvas, place, title, (0, step * len(counts)), max(counts))
    plot.columns(counts, step, _BARS)
    plot.label(round_ticks(plot.across, 8), what)


def _counted(values: Sequence[float], step: int) -> list[int]:
    """Count the values in each histogram bin. The bins are `step` wide and start at 0."""
    counts = Counter(int(value // step) for value in values)
    return [counts[index] for index in range(max(counts, default=-1) + 1)]


def _dots(width: float) -> Pen:
    return Pen(GREY, width, (0.6, 0.9))


def _chart(width: float) -> tuple[Canvas, Rect]:
    canvas = Canvas(Size(width, 95))
    canvas.rect(canvas.area, WHITE)
    return canvas, canvas.area.inset(_MARGIN)
