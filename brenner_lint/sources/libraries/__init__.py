"""Files of entries that describe sources: BibTeX and CSL."""
