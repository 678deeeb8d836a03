"""The one matcher behind every rule that compares text."""

import re
import unicodedata

from brenner_lint.matching.negation import negation_before
from brenner_lint.matching.searchable import Searchable
from brenner_lint.matching.verdict import Match, Verdict

_WORD_END = re.compile(r"[.,;:]* ")


def _is_plainly_there(quotation: str, source: Searchable) -> bool:
    """Most quotations are copied exactly and stand between spaces. They need no more work."""
    words = " ".join(quotation.split()).rstrip(".,;:")
    text = source.unwrapped
    start = text.find(f" {words}")
    if start < 0 or not any(map(str.isalnum, words)):
        return False
    end = start + 1 + len(words)
    may_cut_number = words[0].isdigit() or (
        words[-1].isdigit() and text[end + 1 : end + 2].isdigit()
    )
    if may_cut_number or negation_before(text, start + 1):
        return False
    is_whole_word = start == 0 or text[start - 1] not in "-‐‑–\xad"
    return is_whole_word and bool(_WORD_END.match(text, end))


def match(quotation: str, source: Searchable) -> Match:
    quotation = unicodedata.normalize("NFC", quotation)
    if _is_plainly_there(quotation, source):
        return Match(Verdict.SAME)
    from brenner_lint.matching.search import search

    return search(quotation, source)
