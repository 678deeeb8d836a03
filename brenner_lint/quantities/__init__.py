"""Numbers in prose: reading them, and finding them in a source or a result."""
