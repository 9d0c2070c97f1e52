"""The whole game in one PDF: the cards, and then the kit."""

from collections.abc import Sequence

from tangram_tools.drawing.canvas import Canvas, Page
from tangram_tools.drawing.render import pdf
from tangram_tools.languages.phrases import say
from tangram_tools.printing.kit.cut_outs import piece_pages
from tangram_tools.printing.kit.die import die_pages
from tangram_tools.printing.kit.rule_sheet import rule_pages
from tangram_tools.printing.kit.solutions import solution_pages
from tangram_tools.printing.kit.tuck_box import box_pages
from tangram_tools.printing.order import Order


def game_files(order: Order, card_pages: Sequence[Page]) -> dict[str, bytes]:
    """For a duplex printer, each kit page has a blank back, so that all of it is one job."""
    parts = {
        "rules": rule_pages(order),
        "die": die_pages(order),
        "pieces": piece_pages(order),
        "solutions": solution_pages(order, order.deck.cards),
        "box": box_pages(order),
    }
    pages, bookmarks = list(card_pages), {0: say(order.lang, "kit.cards")}
    for name, part in parts.items():
        bookmarks[len(pages)] = say(order.lang, f"{name}.heading")
        for page in part:
            pages += [page, Canvas(page.size).page()] if order.flip_edge else [page]
    return {
        "game.pdf": pdf(pages, order.deck.title, flip_edge=order.flip_edge, bookmarks=bookmarks)
    }
