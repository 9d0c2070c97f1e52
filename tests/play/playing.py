"""play.html for some figures, and what a child does with it."""

from dataclasses import replace
from functools import cache

from tangram_tools import PrintOptions
from tangram_tools.app.printing import loose_cards
from tangram_tools.geometry.convex import inner_point
from tangram_tools.geometry.placement import Placement
from tangram_tools.play.page import play_files
from tangram_tools.printing.order import make_order
from tangram_tools.storage.library import library_figure
from tests.web.page import Page

FIGURES = ("cat", "t-shirt", "square", "fox", "swan", "house", "rabbit", "camel", "candle", "fish")


def placed(piece):
    return Placement(piece["kind"], tuple(complex(*point) for point in piece["points"]))


@cache
def deck_of(names=FIGURES):
    return loose_cards(list(map(library_figure, names)), numbered=True)


@cache
def play_html(names=FIGURES, lang="en", title="Tangram"):
    order = make_order(replace(deck_of(names), title=title), PrintOptions(lang=lang))
    return play_files(order)["play.html"]


class Child(Page):
    def start(self, name):
        self.click(".tile", name)
        self.find(".piece")

    def fingers(self, change, **points):
        """One of Chromium's touch events, as in `fingers("Start", id0=100 + 200j)`."""
        touching = [{"id": int(id_[2:]), "x": at.real, "y": at.imag} for id_, at in points.items()]
        event = {"type": f"touch{change}", "touchPoints": touching}
        self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def grip(self, index):
        return self.on_screen(inner_point(self.pieces()[index]))

    def script(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def box(self, selector):
        return self.script(f"document.querySelector('{selector}').getBoundingClientRect()")

    def solved(self):
        return self.script(
            """[...document.querySelectorAll(".tile:has([aria-label=solved])")]
                .map((tile) => tile.innerText.trim()).sort()"""
        )
