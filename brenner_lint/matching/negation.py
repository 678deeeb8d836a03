"""Negations, which a quotation must neither lose nor gain."""

import re

NEGATION = r"(?i)\b(?:not|no|never|cannot|without|fail(?:s|ed)?\s+to)\b|n['’]t\b"

_CLAUSE_EDGE = r"[.,;:!?()—–•]|\s-+\s|\n\s*\n|\b(?:but|and|or|while|whereas|yet)\b"
_NOT_NEGATING = r"(?i)\bnot\s+(?:only|just|merely|least|surprising\w*)\b|\bno\s+doubt\b"
# Any of these in the quoting sentence shows that its author has kept the negation.
_DENYING = (
    r"(?i)\b(?:no(?:t|r|ne|thing|body)?|never|neither|cannot|without|against|fail\w*|lack\w*"
    r"|den(?:y|ie[sd])|reject\w*|refut\w*|doubt\w*|disput\w*|unable|unlikely|absence|hardly"
    r"|rule[sd]? out)\b|n['’]t\b"
)
_ANY_SIGN = re.compile("no|never|without|fail|n['’]t")  # far quicker to look for than NEGATION


def negation_before(text: str, start: int) -> str:
    """A negation among the three words before an offset, in the same clause."""
    before = text[max(start - 80, 0) : start]
    if not _ANY_SIGN.search(before.lower()):
        return ""
    clause = re.compile(_CLAUSE_EDGE).split(before)[-1]
    words = " ".join(clause.split()[-3:])
    match = re.search(NEGATION, words)
    if (
        not match
        or match[0] == "NO"
        or re.compile(_NOT_NEGATING).search(f"{words} {text[start : start + 20]}")
    ):
        return ""  # in capitals it is nitric oxide
    return match[0]


def denies(sentence: str) -> bool:
    return bool(re.search(_DENYING, sentence))
