"""The entry point: it finds the command, and turns errors into messages and exit codes."""

import atexit
import gc
import importlib
import sys
from typing import Annotated

import typer

from tangram_tools.cli.speech import (
    ExitCode,
    complain,
    output_failed,
    progress_bar,
    say,
    telling_notes,
)
from tangram_tools.errors import TangramError

# Each command's module, and the heading that it has in the help. A module has a Typer `app` of
# subcommands, or a function `command`; or `NAME_command`, if it holds several.
_COMMANDS = {
    "workshop": ("workshop", "Cards"),
    "print": ("print_cards", "Cards"),
    "book": ("book", "Cards"),
    "calibrate": ("calibrate", "Cards"),
    "deck": ("deck", "Cards"),
    "simulate": ("simulate", "Cards"),
    "verify": ("solve", "Figures"),
    "solve": ("solve", "Figures"),
    "rate": ("rate", "Figures"),
    "show": ("show", "Figures"),
    "hint": ("hint", "Figures"),
    "suggest": ("suggest", "Figures"),
    "list": ("list_figures", "Figures"),
    "add": ("add", "Figures"),
    "generate": ("generate", "Figures"),
    "pieces": ("pieces", "Figures"),
    "benchmark": ("benchmark", "This tool"),
}


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"tangram-tools {version('tangram-tools')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Verify tangram figures, compose fair decks, and print the cards of a tangram race.

    Start with: tangram print --kit
    """


def build_app(first_word: str = "") -> typer.Typer:
    """Build the Typer application. Given a command's name, load only that one, to start sooner."""
    app = typer.Typer(
        callback=_root,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in [first_word] if first_word in _COMMANDS else _COMMANDS:
        module_name, heading = _COMMANDS[name]
        module = importlib.import_module(f"tangram_tools.cli.{module_name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name, rich_help_panel=heading)
        else:
            function = getattr(module, f"{name}_command", None) or module.command
            app.command(name, rich_help_panel=heading)(function)
    return app


def main() -> None:
    gc.set_threshold(100_000)  # we make few reference cycles, so collect them seldom
    atexit.register(gc.freeze)  # and not on the way out
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a name must not crash a terminal that cannot show it
            stream.reconfigure(errors="replace")
    try:
        with progress_bar(), telling_notes():
            build_app(*sys.argv[1:2])(prog_name="tangram")
    except TangramError as error:
        complain(error)
        sys.exit(ExitCode.BAD_INPUT)
    # Writing the help failed. Every other OSError has been turned into a TangramError.
    except OSError as error:
        sys.exit(output_failed(error))
    except KeyboardInterrupt:
        sys.exit(ExitCode.INTERRUPTED)
