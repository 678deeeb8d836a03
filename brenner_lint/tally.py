"""What rules count for the summary."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from brenner_lint.phrases import count, percent


class Tally:
    """It is no dataclass, since importing that module would add a twentieth to a commit."""

    citations_resolved: int = 0
    citations_unresolved: int = 0
    citations_unchecked: int = 0
    quotes_verified: int = 0
    quotes_recorded: int = 0
    quotes_failed: int = 0
    quotes_unchecked: Mapping[str, int] = {}  # by the reason
    # For each pair of keys under the `quotes` setting, how many objects have both.
    quoting_objects: Mapping[str, int] = {}
    works: Sequence[str] = ()  # each is what the lock says, a space and the name
    unlocked: Sequence[str] = ()  # the works that a lock lacks
    concepts_supported: int = 0
    concepts_unsupported: int = 0
    concepts_without_passage: int = 0

    def __init__(self, **counts: Any) -> None:
        vars(self).update(counts)

    @property
    def counts(self) -> dict[str, Any]:
        """Those that are not zero."""
        return {name: value for name, value in vars(self).items() if value}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tally) and self.counts == other.counts

    def add(self, other: "Tally") -> None:
        for name, value in vars(other).items():
            if isinstance(value, dict):
                own = vars(self).setdefault(name, {})
                for key, number in value.items():
                    own[key] = own.get(key, 0) + number
            elif isinstance(value, list):
                vars(self).setdefault(name, []).extend(value)
            else:
                setattr(self, name, getattr(self, name) + value)

    def works_by_lookup(self) -> Counter[str]:
        return Counter([key.partition(" ")[0] for key in set(self.works)])

    def notes(self) -> Iterator[str]:
        for keys, number in sorted(self.quoting_objects.items()):
            if not number:
                yield f"no object in the files under `quotes` has {keys}"
        for reason, number in sorted(self.quotes_unchecked.items()):
            yield f"{count(number, 'quotation')} unchecked: {reason}"
        if apart := self.concepts_without_passage:
            yield f"{count(apart, 'concept has', 'concepts have')} no passage at hand"
        if total := self.concepts_supported + self.concepts_unsupported:
            rate = percent(self.concepts_supported, total)
            yield f"the concept support rate is {rate} ({self.concepts_supported:,} of {total:,})"
