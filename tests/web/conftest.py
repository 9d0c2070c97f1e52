import shutil

import pytest

from tests.web.page import Page, chromium
from tests.web.running import Running


@pytest.fixture(scope="session")
def browser():
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("Chromium and its driver are not installed")
    with chromium() as started:
        yield started


@pytest.fixture
def page(browser):
    yield (opened := Page(browser))
    errors = opened.errors()
    opened.close_other_tabs()
    assert errors == []


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "tangrams"


@pytest.fixture
def shop(folder):
    with Running(folder) as running:
        yield running
