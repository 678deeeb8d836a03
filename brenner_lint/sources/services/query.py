"""What a search sends about a reference. Each service has `search(client, query)`."""

import re
from typing import NamedTuple

from brenner_lint.sources.descriptions import parts_of
from brenner_lint.sources.source import Work

ROWS = 5
_LONGEST = 500  # characters


class Query(NamedTuple):
    whole: str  # with its authors and year
    title: str  # only its words, since each service gives some signs a meaning of their own

    @classmethod
    def of(cls, reference: Work) -> "Query":
        title = reference.title or parts_of(reference.text, Work()).title or reference.text
        words = " ".join(re.findall(r"[^\W_]+", title.lower()))
        return cls(str(reference)[:_LONGEST], words[:_LONGEST])
