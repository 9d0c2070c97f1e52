from pathlib import Path
from typing import Annotated, Literal

import typer

from tangram_tools.app.figures import check_new_file, new_figures, write_figures
from tangram_tools.app.sources import all_of
from tangram_tools.cli.options import Avoid, Force, Jobs, Pieces, Seed
from tangram_tools.cli.speech import note
from tangram_tools.messages import plural


def command(
    output: Annotated[
        Path, typer.Option("-o", "--output", help="A figure file, or a .geojson file.")
    ] = Path("generated.toml"),
    how_many: Annotated[int, typer.Option("--count", help="How many figures.")] = 20,
    seed: Seed = 0,
    level: Annotated[int | None, typer.Option(help="From 1 to 5. Default: any.")] = None,
    symmetry: Annotated[
        Literal["mirror", "turn"] | None,
        typer.Option(case_sensitive=False, help="The same in a mirror, or after a half turn."),
    ] = None,
    holes: Annotated[bool, typer.Option(help="Each figure has a hole.")] = False,
    point_contacts: Annotated[
        bool, typer.Option(help="Each has parts that touch at a point.")
    ] = False,
    avoid: Avoid = None,
    pieces: Pieces = None,
    force: Force = False,
    jobs: Jobs = None,
) -> None:
    """Make new figures, unlike each other and unlike the library's."""
    check_new_file(output, force=force)
    made = new_figures(
        how_many,
        seed=seed,
        level=level,
        symmetry=symmetry,
        holes=holes,
        point_contacts=point_contacts,
        avoid=all_of(avoid or ()),
        pieces=pieces,
        jobs=jobs,
    )
    write_figures(list(made), output, force=force)
    note(
        plural(
            "Wrote {count:,} figure to {file}.",
            "Wrote {count:,} figures to {file}.",
            how_many,
            file=output,
        )
    )
