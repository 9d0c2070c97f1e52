"""CP-SAT as the deck composer uses it: its result depends on the model alone."""

from ortools.sat.python import cp_model


def optimised(model: cp_model.CpModel, effort: float) -> cp_model.CpSolver | None:
    """A solver that holds the best solution found, or None if it found none.

    One worker and a limit in deterministic time keep the machine's speed and cores out of it.
    """
    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.num_workers = 1
    settings.max_deterministic_time = effort
    settings.catch_sigint_signal = False
    settings.cp_model_probing_level = 0
    settings.symmetry_level = 0
    settings.linearization_level = 0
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
