"""How CP-SAT is run, for placing pieces and for composing decks alike."""

from ortools.sat.python.cp_model import CpSolver


def repeatable_solver(effort: float) -> CpSolver:
    """A solver with the same result on any machine: one worker, and a deterministic time limit."""
    solver = CpSolver()
    settings = solver.parameters
    settings.num_workers = 1
    settings.max_deterministic_time = effort
    # Otherwise Ctrl-C would be reported as "out of time".
    settings.catch_sigint_signal = False
    # Our models are small: each of these costs more than the search that it would save.
    settings.cp_model_probing_level = 0
    settings.linearization_level = 0
    settings.symmetry_level = 0
    return solver
