import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from tangram_tools.cli.speech import note, say


def command(
    folder: Annotated[
        Path, typer.Argument(help="Where your figures and decks are. It is made if need be.")
    ] = Path(),
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free port.")
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Open a page in your browser: lay a figure, arrange a deck, print it, play it."""
    from tangram_tools.web.server import Workshop

    workshop = Workshop(folder, port)
    say(workshop.address)
    note(f"The workshop is open on {workshop.folder.root}. Press Ctrl+C to close it.")
    if not no_browser:
        Thread(target=webbrowser.open, args=[workshop.address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        workshop.serve()
