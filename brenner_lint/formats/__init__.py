"""Typed documents. They say what a file holds and pass no judgement on it."""
