"""Run the model until it has no more solutions."""

from collections.abc import Iterator

from ortools.sat.python import cp_model

from tangram_tools.geometry.outline import Outline
from tangram_tools.geometry.placement import Arrangement
from tangram_tools.solver.cpsat.model import PlacementModel
from tangram_tools.solver.cpsat.problem import problem_of
from tangram_tools.solver.cpsat.settings import repeatable_solver
from tangram_tools.solver.search import OutOfWorkError, Search

MAX_WORK = 20.0
"""The limit on finding one solution, in CP-SAT's deterministic time, which no machine affects."""
_WORK_A_STEP = 2e-4


def dissections(outline: Outline, search: Search) -> Iterator[Arrangement]:
    """Every way to fill the outline with all the pieces, whose set must have a grid."""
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
            search.seconds_left()
            raise OutOfWorkError
        yield placement.arrangement(solver)
        placement.forbid(solver)


def _solver(search: Search) -> cp_model.CpSolver:
    solver = repeatable_solver(min(MAX_WORK, search.steps * _WORK_A_STEP))
    solver.parameters.max_time_in_seconds = min(search.seconds_left(), 1e9)
    solver.parameters.cp_model_presolve = False  # it costs more than the search that it would save
    return solver
