"""Random work in two tabs and on the command line, with reloads and restarts of the workshop."""

import os
import random
from contextlib import ExitStack
from dataclasses import dataclass

import pytest
from selenium.webdriver import Keys
from typer.testing import CliRunner

from tangram_tools import read_deck, read_figures, write_deck
from tangram_tools.app.decks import plan_deck
from tangram_tools.app.workshop.drafts import drafts_in
from tangram_tools.app.workshop.folder import WorkshopFolder
from tangram_tools.cli.main import build_app
from tangram_tools.game.compose.new_deck import DeckRequest
from tests.web.running import Running

SEEDS = range(int(os.environ.get("TANGRAM_TEST_SEEDS", 1)))
"""One keeps the suite quick. Try more after changing how drafts or edits are kept."""
STEPS = {"move": 7, "start": 1, "save": 2, "exchange": 3, "command": 2, "reload": 1, "restart": 1}
"""How often each is done, in a random order and a random tab."""


@dataclass
class Tab:
    handle: str
    is_left_over: bool = False
    screen: str = "design"


class Session:
    """Does each step, and notes what the product has acknowledged."""

    def __init__(self, page, folder, rng, servers):
        self.page, self.folder, self.rng, self.servers = page, folder, rng, servers
        self.shop = servers.enter_context(Running(folder))
        self.file = folder / "deck.toml"
        write_deck(plan_deck(DeckRequest(cards=1)).compose().deck, self.file)
        self.places = self.places_in_file()
        self.layouts, self.saved = [], set()
        page.open(f"{self.shop.address}#library?text=camel")
        self.start(Tab(""))
        first = page.new_tab(self.shop.address)
        self.tabs = [Tab(first), Tab(page.browser.current_window_handle)]

    def places_in_file(self):
        cells = read_deck(self.file).cells()
        return {(card.number, str(cell.colour)): cell.figure.name for card, cell in cells}

    def show(self, tab, screen):
        """A tab from before a restart needs the new address for anything but moving its pieces."""
        if tab.is_left_over:
            self.page.open(self.shop.address)
            tab.is_left_over, tab.screen = False, "design"
        if tab.screen != screen:
            self.page.visit(screen)
            tab.screen = screen
        self.page.find(".spot" if screen == "deck" else ".piece")

    def move(self, tab):
        if tab.screen != "design":
            self.show(tab, "design")
        before = self.page.pieces()
        self.page.click(self.rng.choice(["#turn-all", "#mirror-all"]))
        self.page.until(lambda: self.page.pieces() != before)
        self.layouts.append(self.page.pieces())

    def start(self, tab):
        if tab.is_left_over:
            self.show(tab, "design")
        self.page.browser.execute_script("location.hash = '#library?text=camel'")
        tab.screen = "design"
        self.page.click(".tile", "camel")
        self.page.click("#edit")
        self.move(tab)

    def save(self, tab):
        self.show(tab, "design")
        self.page.type("#name-en", (name := f"saved-{len(self.saved)}") + Keys.ENTER)
        self.page.find(".saved", f"{name}.toml")
        self.saved.add(name)

    def exchange(self, tab):
        """A tab that shows a place as it once was must refuse the edit."""
        self.show(tab, "deck")
        pair, before = self.rng.sample(sorted(self.places), 2), self.file.read_bytes()
        spots = [f"#at-{card}-{colour}" for card, colour in pair]
        self.page.drag(*spots)
        self.page.until(lambda: self.file.read_bytes() != before or self.page.all(".notice.bad"))
        if self.file.read_bytes() != before:
            self._exchanged(*pair)
        for spot, place in zip(spots, pair, strict=True):
            self.page.find(f'{spot}[aria-label^="{self.places[place]},"]')

    def command(self, tab):
        pair = self.rng.sample(sorted(self.places), 2)
        places = [f"{card}:{colour}" for card, colour in pair]
        done = CliRunner().invoke(
            build_app("deck"), ["deck", "exchange", str(self.file), *places, "--force"]
        )
        assert done.exit_code == 0, done.output
        self._exchanged(*pair)

    def _exchanged(self, first, second):
        self.places[first], self.places[second] = self.places[second], self.places[first]

    def reload(self, tab):
        self.show(tab, "design")
        self.page.reload()
        self.page.find(".piece")

    def restart(self, tab):
        for each in self.tabs:  # a tab that is still loading has acknowledged nothing
            self.page.switch_to(each.handle)
            self.page.find(".spot" if each.screen == "deck" else ".piece")
            each.is_left_over = True
        self.servers.close()
        self.shop = self.servers.enter_context(Running(self.folder, self.shop.port))


def is_same_layout(kept, seen):
    corners = [complex(*at) for piece in kept["pieces"] for at in piece["points"]]
    return corners == pytest.approx([corner for piece in seen for corner in piece], abs=1e-3)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_acknowledged_edit_and_every_draft_is_still_there(page, folder, seed):
    rng = random.Random(seed)
    steps = [step for step, count in STEPS.items() for _ in range(count)]
    rng.shuffle(steps)
    with ExitStack() as servers:
        session = Session(page, folder, rng, servers)
        for step in steps:
            page.switch_to((tab := rng.choice(session.tabs)).handle)
            getattr(session, step)(tab)
            assert session.places_in_file() == session.places
        page.open(session.shop.address)  # a page first sends what the browser still holds
        page.find(".piece")

    drafts = drafts_in(WorkshopFolder(folder))
    kept = [layout for draft in drafts for layout in (*draft["undo"], draft["layout"])]
    assert all(any(is_same_layout(each, seen) for each in kept) for seen in session.layouts)
    assert {read_figures(path)[0].name for path in folder.glob("saved-*")} == session.saved
