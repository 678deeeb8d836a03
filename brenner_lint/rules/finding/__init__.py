"""Research findings."""

from brenner_lint.rules.finding import confidence, fields, ids

__all__ = ["confidence", "fields", "ids"]
