"""Characters that stand for raised or unreadable text."""

RAISED = "\u2060"  # unseen, before a superscript: "m2" and "m²" are then both fair copies
GARBLED = "\ufffc"  # for a character that the file does not give truly
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
TO_SUPERSCRIPT = str.maketrans("0123456789+−-", f"{SUPERSCRIPTS}⁺⁻⁻")
FROM_SUPERSCRIPT = {raised: plain for plain, raised in TO_SUPERSCRIPT.items()}
