"""play.html: a deck's play mode as one file, which needs no server and no network."""

import base64
import json
from html import escape
from pathlib import Path
from string import Template

from tangram_tools.drawing.lettering import plain
from tangram_tools.drawing.typeface import FONT_FILES, Weight
from tangram_tools.messages import msg
from tangram_tools.messages.catalogue import for_browser
from tangram_tools.play.data import STATIC, game_json
from tangram_tools.printing.order import Order


def play_files(order: Order) -> dict[str, bytes]:
    deck = {
        "game": game_json(order.deck, order.cards, order.painter, hints=True),
        "catalogue": for_browser(order.lang, "play/"),
    }
    # An import map sends each module's name to a data URL, so nothing needs bundling.
    modules = {
        f"play/{path.name}": _address(path, "text/javascript")
        for path in sorted(STATIC.glob("*.js"))
    }
    font = _address(Path(FONT_FILES["fredoka"][Weight.BLACK]), "font/ttf")
    styles = "".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))
    needs_browser = msg(
        "To play, open this file in a recent web browser, such as Chrome, Edge, Firefox or Safari."
    )
    page = Template((STATIC.parent / "play.html").read_text("utf-8")).substitute(
        lang=order.lang,
        title=escape(plain(order.deck.title)),
        needs_browser=escape(needs_browser.in_language(order.lang)),
        style=f'@font-face {{ font-family: "Card headings"; src: url({font}); }}\n{styles}',
        # Escape "<", so that no name can close the script element that holds the JSON.
        deck=json.dumps(deck, separators=(",", ":")).replace("<", "\\u003c"),
        modules=json.dumps({"imports": modules}),
    )
    return {"play.html": page.encode()}


def _address(path: Path, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(path.read_bytes()).decode()}"
