"""Asks the scholarly services. Only `sources fetch` imports this package."""
