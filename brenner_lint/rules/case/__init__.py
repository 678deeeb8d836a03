"""Case files."""

from brenner_lint.rules.case import history, neighbors, plan, shape

__all__ = ["history", "neighbors", "plan", "shape"]
