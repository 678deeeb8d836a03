"""The one matcher behind every rule that compares text."""

import unicodedata

from brenner_lint.matching.source import Source
from brenner_lint.matching.verdict import Match, Verdict


def _is_plainly_there(quotation: str, source: Source) -> bool:
    """Most quotations are copied exactly and stand between spaces. They need no more work."""
    words = " ".join(quotation.split()).rstrip(".,;:")
    text = source.unwrapped
    start = text.find(f" {words}")
    if start < 0 or not any(map(str.isalnum, words)):
        return False
    after = text[start + 1 + len(words) :][:2]
    follows_break = start == 0 or text[start - 1] not in "-‐‑–\xad"
    return follows_break and (after[0] == " " or after in (". ", ", ", "; ", ": "))


def match(quotation: str, source: Source) -> Match:
    if _is_plainly_there(quotation, source):
        return Match(Verdict.SAME)
    from brenner_lint.matching.search import search

    return search(unicodedata.normalize("NFC", quotation), source)
