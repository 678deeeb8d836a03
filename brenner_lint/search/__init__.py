"""Finds passages in the local copies."""
