"""Says whether a source holds a quotation. docs/quotations.md defines the verdicts."""
