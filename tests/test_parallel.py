import os
import signal
import subprocess
import sys

import pytest

from tangram_tools.parallel import cores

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


@pytest.mark.skipif(sys.platform == "win32" or cores() < 2, reason="needs process groups and cores")
@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_ctrl_c_while_workers_start_gives_no_traceback(tmp_path, method):
    (script := tmp_path / "script.py").write_text(SLOW_TO_START)
    with subprocess.Popen(
        [sys.executable, script, method],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline().startswith("starting")
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (130, "")
