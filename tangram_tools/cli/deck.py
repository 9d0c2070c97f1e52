import typer

from tangram_tools.cli import deck_check, deck_edits, deck_new, deck_show

app = typer.Typer(help="Compose, look at, check and change decks.", no_args_is_help=True)
app.command("new")(deck_new.command)
app.command("show")(deck_show.command)
app.command("check")(deck_check.command)
app.command("complete")(deck_edits.complete)
app.command("swap")(deck_edits.swap)
app.command("place")(deck_edits.place)
app.command("move")(deck_edits.move)
app.command("exchange")(deck_edits.exchange)
app.command("pin", help="Keep figures where they are when rebalancing.")(deck_edits.pinning(True))
app.command("unpin", help="Let rebalancing move figures again.")(deck_edits.pinning(False))
app.command("rebalance")(deck_edits.rebalance)
