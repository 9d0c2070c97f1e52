"""Run the model until it has no more solutions."""

from collections.abc import Iterator

from ortools.sat.python import cp_model

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.pieces import Arrangement
from tangram_tools.solver.cpsat.model import PlacementModel
from tangram_tools.solver.cpsat.problem import problem_of
from tangram_tools.solver.search import OutOfTimeError, Search

MAX_WORK = 20.0
"""CP-SAT's deterministic time for one solution, which is the same on any machine."""


def dissections(outline: Outline, search: Search) -> Iterator[Arrangement]:
    """Every way to fill the outline with the seven pieces."""
    problem = problem_of(outline, search)
    if problem is None or not all(problem.corners):  # nothing can fill one of the corners
        return
    placement = PlacementModel(problem)
    placement.add_rules()
    while True:
        solver = _solver(search)
        status = solver.solve(placement.model)
        if status == cp_model.INFEASIBLE:
            return
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise OutOfTimeError
        yield placement.arrangement(solver)
        placement.forbid(solver)


def _solver(search: Search) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.num_workers = 1
    settings.max_deterministic_time = MAX_WORK
    settings.max_time_in_seconds = min(search.seconds_left(), 1e9)
    settings.catch_sigint_signal = False  # or Ctrl-C would read as "out of time"
    # The model is small: each of these costs more than the search that it would save.
    settings.cp_model_presolve = False
    settings.cp_model_probing_level = 0
    settings.linearization_level = 0
    settings.symmetry_level = 0
    return solver
