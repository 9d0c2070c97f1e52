"""CP-SAT as the deck composer uses it: its result depends on the model alone."""

from ortools.sat.python import cp_model

from tangram_tools.solver.cpsat.settings import repeatable_solver


def optimised(model: cp_model.CpModel, effort: float) -> cp_model.CpSolver | None:
    """A solver that holds the best solution found, or None if it found none."""
    solver = repeatable_solver(effort)
    return solver if solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE) else None


def distance(model: cp_model.CpModel, amount: cp_model.LinearExprT, most: int) -> cp_model.IntVar:
    """A variable that is the size of `amount`, provided that the objective presses it down."""
    size = model.new_int_var(0, most, "")
    model.add(size >= amount)
    model.add(size >= -amount)
    return size


def tenths(score: float) -> int:
    """Scores have one decimal, and CP-SAT takes integers."""
    return round(score * 10)
