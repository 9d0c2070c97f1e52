"""Terminal output: results go to standard output, and everything else to standard error."""

import errno
import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, TextIO

import typer

from tangram_tools.errors import Code, TangramError, collecting_notes
from tangram_tools.messages import ENGLISH, Control, in_language, joined, msg
from tangram_tools.notation.names import one_line
from tangram_tools.progress import Progress, Watcher, watched

if TYPE_CHECKING:
    import rich.progress

_FEW = 10
"""Work of fewer steps than this shows no progress bar."""


class ExitCode(IntEnum):
    SUCCESS = 0
    FAILED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def exit_code(outcome: str) -> ExitCode:
    """The exit code for a solver's verdict or an error's code."""
    known = {
        "solvable": ExitCode.SUCCESS,
        Code.UNSOLVABLE: ExitCode.FAILED,
        Code.UNDECIDED: ExitCode.UNDECIDED,
    }
    return known.get(outcome, ExitCode.BAD_INPUT)


def finish(codes: Iterable[ExitCode]) -> None:
    """Exit with the worst code: bad input outranks a failure, which outranks undecided."""
    seen = set(codes)
    for code in (ExitCode.BAD_INPUT, ExitCode.FAILED, ExitCode.UNDECIDED):
        if code in seen:
            raise typer.Exit(code)


def table(rows: Sequence[Sequence[str]]) -> str:
    from rich.cells import cell_len

    cells = [list(map(one_line, row)) for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    padded = ((c + " " * (w - cell_len(c)) for c, w in zip(r, widths, strict=True)) for r in cells)
    return "\n".join("  ".join(row).rstrip() for row in padded)


def say(text: str) -> None:
    """Print a result. Pass a user's names through `one_line` first, so that none adds a line."""
    try:
        if sys.stdout is None:
            raise OSError(errno.EBADF, "it is closed")
        print(_harmless(text), flush=True)
    except OSError as error:
        raise typer.Exit(output_failed(error)) from None


def output_failed(error: OSError) -> ExitCode:
    """Report a failed write to standard output, and return the exit code.

    A closed pipe, as after `| head`, is not reported.
    """
    _discard(sys.stdout)
    # Windows reports a closed pipe as EINVAL.
    if error.errno in (errno.EPIPE, errno.EINVAL):
        return ExitCode.PIPE_CLOSED
    why = (error.strerror or str(error)).lower()
    complain(
        TangramError(
            msg("the output cannot be written ({why})", why=why), msg("Send it to another place.")
        )
    )
    return ExitCode.BAD_INPUT


def say_json(value: object) -> None:
    say(json.dumps(_with_flags_in(value)))


def note(*texts: str) -> None:
    """Print on standard error. If that fails, the work goes on."""
    try:
        for text in texts if sys.stderr else ():
            print(_harmless(text), file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def complain(*errors: TangramError) -> None:
    note(*(joined(" ", ["error:", error.message]) for error in errors))


@contextmanager
def telling_notes() -> Iterator[None]:
    """Collect the notes that nothing else in the block collects, and print them as warnings."""
    with collecting_notes() as notes:
        try:
            yield
        finally:
            note(*(joined(" ", ["warning:", each]) for each in notes))


def _discard(stream: TextIO | None) -> None:
    """Point a broken stream at the null device, so that the flush at exit does not fail again."""
    if stream is not None:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _with_flags(text: str) -> str:
    return in_language(text, ENGLISH, _as_typed)


def _as_typed(control: Control) -> str:
    if control.kind == "command":
        return f"`tangram {control.name}`"
    return "--" + control.name.replace("_", "-")


def _with_flags_in(value: object) -> object:
    """Copy JSON data, with the options in its messages written as command-line flags."""
    if isinstance(value, dict):
        # Skip "pieces": those lists are long, and hold no messages.
        return {
            key: item if key == "pieces" else _with_flags_in(item) for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return list(map(_with_flags_in, value))
    return _with_flags(value) if isinstance(value, str) else value


def _harmless(text: str) -> str:
    text = _with_flags(text)
    return text if text.isprintable() else "\n".join(map(one_line, text.split("\n")))


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show a progress bar for any long work in the block, if standard error is a terminal."""
    with ExitStack() as stack:

        @cache
        def bar() -> "rich.progress.Progress":
            import rich.console
            import rich.progress

            console = rich.console.Console(stderr=True, soft_wrap=True)
            on_screen = bool(sys.stdout and sys.stdout.isatty())
            shown = rich.progress.Progress(
                console=console, transient=True, redirect_stdout=on_screen
            )
            shown.add_task("")
            return stack.enter_context(shown)

        def report(progress: Progress) -> None:
            doing, done, total = progress
            if total >= _FEW and sys.stderr and sys.stderr.isatty():
                state = {"description": doing.capitalize(), "completed": done, "total": total}
                bar().update(bar().task_ids[0], visible=done < total, **state)  # type: ignore[arg-type]

        stack.enter_context(watched(Watcher(report)))
        yield
