import pytest

from tests.play.playing import Child, play_html
from tests.web.conftest import browser as browser
from tests.web.conftest import folder as folder
from tests.web.conftest import shop as shop
from tests.web.page import PHONE


@pytest.fixture
def child(browser):
    yield (opened := Child(browser, "touch"))
    assert opened.errors() == []


@pytest.fixture
def play(child, tmp_path):
    """Open a play.html. The browser forgets it all when the test ends."""

    def opened(content=None, size=PHONE):
        (tmp_path / "play.html").write_bytes(content or play_html())
        child.open((tmp_path / "play.html").as_uri(), size)
        child.find(".tile")
        return child

    yield opened
    child.script("localStorage.clear()")


@pytest.fixture
def run(play):
    """Apply a JavaScript function to each of some cases, among the modules of play.html."""
    script = """const names = ["board", "filling", "finish", "gather", "hints", "pieces", "snap"];
        return Promise.all(names.map((name) => import(`play/${name}.js`))).then((modules) => {
            with (Object.assign({}, ...modules)) return arguments[0].map(%s);
        })"""
    browser = play().browser
    return lambda function, cases: browser.execute_script(script % function, cases)
