import typer

from tangram_tools.cli import deck_check, deck_new, deck_show, deck_swap

app = typer.Typer(help="Compose, look at, check and change decks.", no_args_is_help=True)
app.command("new")(deck_new.command)
app.command("show")(deck_show.command)
app.command("check")(deck_check.command)
app.command("swap")(deck_swap.command)
