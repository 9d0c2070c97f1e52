"""A page in Chromium, handled as a person would: by pointer and keyboard."""

import cmath
import math
import os
import re
import shutil

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.ui import Select, WebDriverWait

from tangram_tools.geometry.convex import inner_point
from tangram_tools.geometry.placement import Placement, coincide

LAPTOP, TABLET, PHONE = (1366, 768), (820, 1180), (390, 780)
_PATIENCE = 90
_FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--lang=en"),
    "--force-prefers-reduced-motion",
)


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (*_FLAGS, *["--no-sandbox"] * is_root):
        options.add_argument(flag)
    browser = webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))
    browser.set_script_timeout(_PATIENCE)
    return browser


class Page:
    def __init__(self, browser, pointer="mouse"):
        self.browser, self.pointer = browser, pointer

    def open(self, address, size=LAPTOP):
        self.browser.get("about:blank")
        self.resize(size)
        self.browser.get(address)

    def reload(self):
        self.browser.refresh()

    def new_tab(self, address):
        """Returns the tab that was in front."""
        before = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        self.open(address)
        return before

    def switch_to(self, tab):
        """Returns the tab that was in front."""
        before = self.browser.current_window_handle
        self.browser.switch_to.window(tab)
        return before

    def close_other_tabs(self):
        for tab in self.browser.window_handles[1:]:
            self.browser.switch_to.window(tab)
            self.browser.close()
        self.browser.switch_to.window(self.browser.window_handles[0])
        self.browser.get("about:blank")

    def visit(self, screen):
        self.click(f'nav a[href="#{screen}"]')

    def resize(self, size):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def until(self, condition):
        wait = WebDriverWait(self.browser, _PATIENCE, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def find(self, selector, text=""):
        """The first that matches and shows this text, once there is one."""
        script = """return [...document.querySelectorAll(arguments[0])].find((each) =>
            each.checkVisibility() && (each.innerText ?? "").includes(arguments[1]))"""
        return self.until(lambda: self.browser.execute_script(script, selector, text))

    def click(self, selector, text=""):
        self.until(lambda: self.touch(self.middle(self.find(selector, text))) or True)

    def type(self, selector, text):
        """In place of what the box holds, and all at once, as when it is pasted."""
        self.browser.execute_script(
            "arguments[0].focus(); arguments[0].select()", self.find(selector)
        )
        self.browser.execute_cdp_cmd("Input.insertText", {"text": text.removesuffix(Keys.ENTER)})
        if text.endswith(Keys.ENTER):
            self.keys(Keys.ENTER)

    def choose(self, selector, value):
        self.find(f'{selector}:has([value="{value}"])')
        self.until(lambda: Select(self.find(selector)).select_by_value(value) or True)

    def value(self, selector):
        return self.find(selector).get_property("value")

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.innerText)"
        return self.browser.execute_script(script, selector)

    def drop(self, *files):
        """As when they are dragged in from the desktop."""
        data = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
        for step in ("dragEnter", "dragOver", "drop"):
            event = {"type": step, "x": 300, "y": 300, "data": data}
            self.browser.execute_cdp_cmd("Input.dispatchDragEvent", event)

    def drag(self, source, target):
        start, end = (self.middle(self.find(each)) for each in (source, target))
        self.touch(start, start + 12, end)

    def keys(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)

    def middle(self, element):
        script = """arguments[0].scrollIntoView({ block: "nearest" });
            const { x, y, width, height } = arguments[0].getBoundingClientRect();
            return [x + width / 2, y + height / 2]"""
        return complex(*self.browser.execute_script(script, element))

    def touch(self, start, *path, holding=None):
        """Press at a point of the window, move through any others, and let go."""
        actions = ActionBuilder(self.browser, PointerInput(self.pointer, self.pointer), duration=0)
        if holding:
            actions.key_action.key_down(holding)
        actions.pointer_action.move_to_location(round(start.real), round(start.imag)).pointer_down()
        for point in path:
            actions.pointer_action.move_to_location(round(point.real), round(point.imag))
        actions.pointer_action.pointer_up()
        actions.perform()
        if holding:
            actions.clear_actions()

    def pieces(self):
        """The corners of each piece on the board, in units."""
        script = "return [...document.querySelectorAll('.piece')].map((p) => p.getAttribute('d'))"
        paths = self.until(lambda: self.browser.execute_script(script))
        rows = (list(map(float, re.findall(r"-?[\d.]+", path))) for path in paths)
        return [tuple(complex(x, -y) for x, y in zip(r[::2], r[1::2], strict=True)) for r in rows]

    def on_screen(self, point):
        script = """const m = document.querySelector(".board").getScreenCTM();
            return [m.a * arguments[0] + m.e, m.f - m.d * arguments[1]]"""
        return complex(*self.browser.execute_script(script, point.real, point.imag))

    def drag_piece(self, index, shift, holding=None):
        grip = inner_point(self.pieces()[index])
        start, end = self.on_screen(grip), self.on_screen(grip + shift)
        self.touch(start, start + 12, (start + end) / 2, end, holding=holding)

    def select_piece(self, index):
        self.find(".piece")
        self.browser.execute_script("arguments[0].focus()", self.all(".piece")[index])

    def _use(self, tool):
        before = self.pieces()
        self.click(tool)
        self.until(lambda: self.pieces() != before)

    def lay_piece(self, index, place, error=0.08 + 0.06j):
        """Turn and flip a piece with the buttons, and drop it a little off a place."""
        self.select_piece(index)
        if _eighths(self.pieces()[index], place) is None:
            self._use("#flip")
        turns = _eighths(self.pieces()[index], place)
        for _ in range(abs(turns)):
            self._use("#turn-left" if turns > 0 else "#turn-right")
        self.drag_piece(index, place.centre + error - Placement("", self.pieces()[index]).centre)

    def errors(self):
        """What the browser has complained of, other than the server's refusals."""
        return [e["message"] for e in self.browser.get_log("browser") if e["source"] != "network"]


def _eighths(corners, place):
    """The fewest eighths of a turn that make a piece lie as a place does."""
    piece = Placement(place.kind, corners)
    for turns in (0, 1, -1, 2, -2, 3, -3, 4):
        turned = piece.moved(shift=-piece.centre).moved(cmath.rect(1, turns * math.tau / 8))
        if coincide(turned.moved(shift=place.centre), place, 0.01):
            return turns
    return None
