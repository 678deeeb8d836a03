"""Evidence packs."""

from brenner_lint.rules.pack import history, ids, records, shape, storage

__all__ = ["history", "ids", "records", "shape", "storage"]
