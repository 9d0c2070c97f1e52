"""play.html: a deck's play mode as one file, which needs no server and no network."""

import base64
import json
from html import escape
from pathlib import Path
from string import Template

from tangram_tools.drawing.lettering import plain
from tangram_tools.drawing.typeface import FONT_FILES, Weight
from tangram_tools.languages.phrases import say
from tangram_tools.play.data import STATIC, game_json, phrases
from tangram_tools.printing.order import Order


def play_files(order: Order) -> dict[str, bytes]:
    deck = {
        "game": game_json(order.deck, order.cards, order.painter, hints=True),
        "words": {"lang": order.lang, "phrases": phrases(order.lang)},
    }
    # An import map leads each module's name to the module itself, so nothing needs bundling.
    modules = {
        f"play/{path.name}": _address(path, "text/javascript")
        for path in sorted(STATIC.glob("*.js"))
    }
    font = _address(Path(FONT_FILES["fredoka"][Weight.BLACK]), "font/ttf")
    styles = "".join(path.read_text("utf-8") for path in sorted(STATIC.glob("*.css")))
    page = Template((STATIC.parent / "play.html").read_text("utf-8")).substitute(
        lang=order.lang,
        title=escape(plain(order.deck.title)),
        needs_browser=escape(say(order.lang, "play.needs_browser")),
        style=f'@font-face {{ font-family: "Card headings"; src: url({font}); }}\n{styles}',
        # With no "<" in it, a name cannot end the script element that holds it.
        deck=json.dumps(deck, separators=(",", ":")).replace("<", "\\u003c"),
        modules=json.dumps({"imports": modules}),
    )
    return {"play.html": page.encode()}


def _address(path: Path, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(path.read_bytes()).decode()}"
