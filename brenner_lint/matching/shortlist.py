"""Picks the few of many texts that a quotation may be from, so that time stays linear."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property, reduce
from itertools import pairwise
from operator import and_

_KEPT = 8
_RAREST_PAIRS = 12
_TELLING = 64  # a pair of words that more texts share says little about any of them


def _pairs(text: str) -> set[tuple[str, str]]:
    # In a script without spaces, each character counts as a word.
    return set(pairwise(re.findall(r"[^\W_\u0e00-\U0003ffff]+|[^\W_]", text.casefold())))


class Shortlist:
    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    @cached_property
    def _holders(self) -> dict[tuple[str, str], dict[int, None]]:
        holders: dict[tuple[str, str], dict[int, None]] = {}
        for index, text in enumerate(self._texts):
            for pair in _pairs(text):
                holders.setdefault(pair, {})[index] = None
        return holders

    def for_quotation(self, quotation: str) -> Sequence[int]:
        """The positions of the likeliest texts. Of a few texts, all are given."""
        if len(self._texts) <= 2 * _KEPT:
            return range(len(self._texts))
        known = (self._holders[pair] for pair in sorted(_pairs(quotation)) if pair in self._holders)
        rarest = sorted(known, key=len)[:_RAREST_PAIRS]
        if not rarest:
            return range(_KEPT)
        having_all = reduce(and_, (holders.keys() for holders in rarest[1:]), set(rarest[0]))
        votes = Counter(
            index for holders in rarest if len(holders) <= _TELLING for index in holders
        )
        likeliest = [*sorted(having_all)[:_KEPT], *(index for index, _ in votes.most_common(_KEPT))]
        return list(dict.fromkeys(likeliest)) or range(_KEPT)
