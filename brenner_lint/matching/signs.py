"""Characters that a reader of copies puts into their text, for the matcher."""

RAISED = "\u2060"  # unseen, before a superscript: "m2" and "m²" are then both fair copies
GARBLED = "\ufffc"  # for a character that the file does not give truly
