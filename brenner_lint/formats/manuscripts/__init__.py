"""Papers and books, with their libraries and results."""
