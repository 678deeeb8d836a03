"""Numbers in paraphrases, and numbers that are bound to results."""

from brenner_lint.rules.number import arithmetic, bound, paraphrases

__all__ = ["arithmetic", "bound", "paraphrases"]
