"""The rules: one module or package for each family, imported when a file needs it."""
