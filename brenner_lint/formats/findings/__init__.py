"""Research findings, as blocks in Markdown or as JSON."""
