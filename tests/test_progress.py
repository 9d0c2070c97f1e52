from threading import Event

import pytest

from tangram_tools import solve
from tangram_tools.app.figures import new_figures
from tangram_tools.progress import CancelledError, Watcher, watched


def test_long_work_reports_each_step():
    reports = []
    with watched(Watcher(reports.append)):
        list(new_figures(3))
    assert reports == [("generating", done, 3) for done in range(4)]


def test_work_stops_at_the_step_after_it_is_cancelled():
    cancel, reports = Event(), []

    def report(progress):
        reports.append(progress.done)
        if progress.done == 2:
            cancel.set()

    with watched(Watcher(report, cancel)), pytest.raises(CancelledError):
        list(new_figures(100))
    assert reports == [0, 1, 2]


def test_a_search_can_be_cancelled_but_only_within_the_block():
    (cancel := Event()).set()
    with watched(Watcher(cancel=cancel)), pytest.raises(CancelledError):
        solve("cat")
    assert solve("cat").exact
