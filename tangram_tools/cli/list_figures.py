from contextlib import closing
from typing import Annotated

import typer

from tangram_tools.cli.common import AsJson, Jobs, Themes, say, say_json
from tangram_tools.figures.figure import of_themes
from tangram_tools.figures.rating.score import rate
from tangram_tools.parallel import in_parallel
from tangram_tools.storage.library import library


def command(
    as_json: AsJson = False,
    theme: Themes = None,
    level: Annotated[int | None, typer.Option(min=1, max=5, help="Only this level.")] = None,
    jobs: Jobs = None,
) -> None:
    """List the library's figures. Any command takes their names."""
    figures = of_themes(library(), theme or ())
    with closing(in_parallel(rate, figures, jobs)) as ratings:
        for figure, rating in zip(figures, ratings, strict=True):
            if level not in (None, rating.level):
                continue
            if as_json:
                names = {"name": figure.name, "name_fr": figure.name_fr, "theme": figure.theme}
                say_json({**names, "level": rating.level, "score": rating.score})
            else:
                say(f"{figure.theme:<10} level {rating.level}  {figure.name:<22} {figure.name_fr}")
