"""Readers that turn bytes into values which know their place in the file."""
