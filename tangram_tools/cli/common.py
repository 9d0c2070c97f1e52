"""What the commands share: arguments, exit codes, and ways to speak."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import typer

from tangram_tools.errors import TangramError
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.notation.numbers import read_number

Item = TypeVar("Item")


class ExitCode(IntEnum):
    SUCCESS = 0
    FAILED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141


Figures = Annotated[
    list[str],
    typer.Argument(
        metavar="FIGURE...",
        help="Files of any kind, folders, library names, or - for standard input.",
    ),
]
DeckFile = Annotated[
    Path | None, typer.Argument(metavar="DECK", help="A deck file. Default: the standard deck.")
]
Split = Annotated[bool, typer.Option("--split", help="A picture or drawing holds several figures.")]
AsJson = Annotated[bool, typer.Option("--json", help="Write JSON, for scripts.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Cores to use. Default: all.")]
Game = Annotated[
    Literal["quick", "long"], typer.Option(case_sensitive=False, help="3 cards each, or 5.")
]
Themes = Annotated[list[str] | None, typer.Option(help="Only this theme. May be repeated.")]
Avoid = Annotated[
    list[str] | None,
    typer.Option(metavar="DECK", help="Share no figure with this deck or file. May be repeated."),
]
From = Annotated[
    list[str] | None,
    typer.Option(
        "--from", metavar="FIGURE", help="Your figures, not the library. May be repeated."
    ),
]


def _share(text: str) -> float:
    """0.03 or 3%."""
    written = str(text).strip()
    return read_number(written.removesuffix("%")) / (100 if written.endswith("%") else 1)


Tolerance = Annotated[
    float | None,
    typer.Option(
        parser=_share,
        metavar="SHARE",
        help="The misfit allowed, as 0.03 or 3%. Default: 3%, or 2% if drawn exactly to measure.",
    ),
]


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def pieces_json(pieces: Arrangement) -> list[dict[str, object]]:
    return [{"kind": piece.kind, "points": piece.points} for piece in pieces]


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def say(text: str) -> None:
    """A result, on standard output."""
    try:
        print(_harmless(text), flush=True)
    except BrokenPipeError:  # the reader has gone, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(ExitCode.PIPE_CLOSED) from None


def say_json(value: object) -> None:
    say(json.dumps(value))


def note(text: str) -> None:
    """A message, on standard error."""
    print(_harmless(text), file=sys.stderr)


def complain(error: TangramError) -> None:
    note(f"error: {error}")


def _harmless(text: str) -> str:
    """Without the control characters by which a figure's name could drive the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def with_progress(items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
    """The items, with a progress bar if there are many and a person is watching."""
    if total < 10 or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(items, total=total, description=doing)


def finish(codes: Iterable[ExitCode]) -> None:
    """Exit with the worst code: bad input outranks a failure, which outranks undecided."""
    seen = set(codes)
    for code in (ExitCode.BAD_INPUT, ExitCode.FAILED, ExitCode.UNDECIDED):
        if code in seen:
            raise typer.Exit(code)
