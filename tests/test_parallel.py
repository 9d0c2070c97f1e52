import os
import signal
import subprocess
import sys

import pytest

from tangram_tools.parallel import cores

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or cores() < 2, reason="needs process groups and cores"
)

SLOW_TO_START = """
import multiprocessing, sys, time
from tangram_tools.parallel import in_parallel

if __name__ != "__main__":  # a worker, which is still importing
    print("starting", flush=True)
    time.sleep(30)
else:
    multiprocessing.set_start_method(sys.argv[1])
    try:
        list(in_parallel(time.sleep, [0.1] * 100, jobs=2))
    except KeyboardInterrupt:
        sys.exit(130)
"""

INTERRUPTED_BETWEEN_WORKERS = """
import multiprocessing, os, signal, sys, threading, time
from multiprocessing.process import BaseProcess
from tangram_tools.parallel import in_parallel

def start_and_interrupt(process, start=BaseProcess.start):
    start(process)
    os.killpg(0, signal.SIGINT)
    time.sleep(0.1)

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    BaseProcess.start = start_and_interrupt
    if sys.argv[1] != "fork":  # any thread may be handed the signal, such as one of numpy's
        threading.Thread(target=time.sleep, args=[60], daemon=True).start()
    try:
        list(in_parallel(time.sleep, [0.1] * 20, jobs=2))
    except KeyboardInterrupt:
        print(len(multiprocessing.active_children()), "workers left")
        sys.exit(130)
"""


def started(tmp_path, source, method):
    """Run a script in a process group of its own, as a terminal does."""
    (script := tmp_path / "script.py").write_text(source)
    return subprocess.Popen(
        [sys.executable, script, method],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_ctrl_c_while_workers_start_gives_no_traceback(tmp_path, method):
    with started(tmp_path, SLOW_TO_START, method) as process:
        assert process.stdout.readline().startswith("starting")
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, "")


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_ctrl_c_between_the_starts_of_two_workers_stops_the_work(tmp_path, method):
    with started(tmp_path, INTERRUPTED_BETWEEN_WORKERS, method) as process:
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, output, errors) == (130, "0 workers left\n", "")
