"""Hands a reader each claim with its source's passages, and keeps the verdict."""
