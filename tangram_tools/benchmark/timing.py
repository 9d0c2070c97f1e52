"""What every part of the benchmark measures with."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

TANGRAM = (sys.executable, "-m", "tangram_tools")
_PEAK_OF_CHILD = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Line(NamedTuple):
    what: str
    value: float
    unit: str
    goal: str = ""


def seconds(work: Callable[[], object], best_of: int = 1) -> float:
    times = []
    for _ in range(best_of):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def command(*words: object) -> Callable[[], object]:
    return partial(subprocess.run, list(map(str, words)), capture_output=True, check=True)


def in_imports(work: Callable[[], object], runs: int) -> float:
    """The median time of `work` over that of `python -c "import shapely, typer"`, run in turn."""
    bare = command(sys.executable, "-c", "import shapely, typer")
    imports, works = np.median([(seconds(bare), seconds(work)) for _ in range(runs)], axis=0)
    return float(works / imports)


def peak_megabytes(*words: object) -> float:
    """The largest resident size of any one process of a `tangram` command. Not on Windows."""
    measured = [sys.executable, "-c", _PEAK_OF_CHILD, *TANGRAM, *map(str, words)]
    peak = int(subprocess.run(measured, capture_output=True, check=True).stdout)
    return peak / (2**20 if sys.platform == "darwin" else 2**10)
