"""Concepts extracted from passages."""

from brenner_lint.rules.concept import evidence, names

__all__ = ["evidence", "names"]
