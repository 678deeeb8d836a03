"""Characters that stand for raised, unreadable or masked text."""

RAISED = "\u2060"  # unseen, before a superscript: "m2" and "m²" are then both fair copies
GARBLED = "\ufffc"  # for a character that the file does not give truly
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
TO_SUPERSCRIPT = str.maketrans("0123456789+−-", f"{SUPERSCRIPTS}⁺⁻⁻")
FROM_SUPERSCRIPT = {raised: plain for plain, raised in TO_SUPERSCRIPT.items()}

# Masks: they stand, one for one, in place of what no end of a sentence may split.
CITATION = "\x01"  # in the sentence, where it may be the subject: "@key found"
ASIDE = "\x02"  # brackets that hold citations and little else
LOCATOR = "\x03"  # brackets that hold only a page, or an author and a year
MASKS = CITATION + ASIDE + LOCATOR
