from pathlib import Path
from typing import Annotated

import typer

from tangram_tools.cli.speech import say
from tangram_tools.errors import unknown
from tangram_tools.messages import msg


def command(
    corpus: Annotated[
        Path | None,
        typer.Option(
            help="A folder with exact, rough and unsolvable .geojson. Default: the library."
        ),
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(help="One part, such as engines. May be repeated.")
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="A tenth of the work.")] = False,
) -> None:
    """Measure speed and memory on this machine. It takes a few minutes."""
    from tangram_tools.benchmark.parts import PARTS
    from tangram_tools.benchmark.samples import samples

    for part in only or ():
        if part not in PARTS:
            raise unknown(msg("part of the benchmark"), part, PARTS)
    figures = samples(corpus)
    for part in only or PARTS:
        for what, value, unit, goal in PARTS[part](figures, 100 if quick else 1000):
            say(f"{what:<56}{value:>9.2f} {unit:<11}{goal and f'goal {goal}'}".rstrip())
