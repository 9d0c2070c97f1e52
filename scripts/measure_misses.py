"""Measure how far the solver's loose searches miss fits that are known to exist.

    python -m scripts.measure_misses [CASES [SET]]

Library figures, or generated ones of another set, are spoilt in each way of tests/roughen.py, so
that their own solution still fits within 2% or 3%. The margins in solver/policy.py must
cover the worst figures printed here.
"""

import random
import sys
from collections import Counter
from functools import partial

from tangram_tools import generate, library, solve
from tangram_tools.parallel import in_parallel
from tangram_tools.pieces.checker import DEFAULT_TOLERANCE
from tangram_tools.pieces.piece_set import CLASSIC
from tangram_tools.solver.precision import TO_MEASURE_TOLERANCE, is_clean
from tests.roughen import WAYS, roughened


def outcome(name, seed):
    figures = library() if name == CLASSIC.name else list(generate(1, pieces=name, seed=seed))
    figure = random.Random(seed).choice(figures)
    pieces = figure.piece_set
    tolerance = TO_MEASURE_TOLERANCE if seed % 3 == 2 else DEFAULT_TOLERANCE
    way = list(WAYS)[seed // 3 % len(WAYS)]
    if not (spoilt := roughened(figure.solution, way, seed, tolerance, pieces)):
        return None
    answer = solve(spoilt[0], pieces=pieces, engine="corner", tolerance=tolerance)
    kind = f"clean, {tolerance:.0%}" if is_clean(spoilt[0], pieces) else "damaged"
    return (
        kind,
        str(answer.verdict),
        (answer.misfit or 0) / tolerance,
        f"{figure.name}, {way}, {seed}",
    )


if __name__ == "__main__":
    cases = range(int(sys.argv[1]) if sys.argv[1:] else 3000)
    name = sys.argv[2] if sys.argv[2:] else CLASSIC.name
    outcomes = list(filter(None, in_parallel(partial(outcome, name), cases, jobs=None)))
    for kind in sorted({kind for kind, *_ in outcomes}):
        own = [each for each in outcomes if each[0] == kind]
        print(kind, len(own), dict(Counter(verdict for _, verdict, _, _ in own)))
        for _, _, times, case in sorted(own, key=lambda each: -each[2])[:5]:
            print(f"  {times:.2f} times the tolerance: {case}")
