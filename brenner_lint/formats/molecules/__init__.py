"""A molecule study: case files, reports and their tables."""
