"""How a table's problems are put, whether it is Parquet or JSON Lines."""

import sys
from collections.abc import Iterable, Sequence
from typing import Any

from brenner_lint.phrases import count
from brenner_lint.schema.messages import shown


def shown_value(value: Any) -> str:
    if isinstance(value, float) and abs(value) == sys.float_info.max:
        return "infinity" if value > 0 else "-infinity"
    if isinstance(value, tuple):
        return ", ".join(map(shown, value))
    return count(len(value), "item") if isinstance(value, list) else shown(value)


def described(
    column: str | None, demands: Iterable[str], total: int, samples: Sequence[tuple[str, str]]
) -> str:
    """`samples` are the first few places, each with its value or nothing."""
    message = f"{column or 'each row'} must {' and '.join(sorted(demands))}"
    if not samples:
        return message
    first = ", ".join(f"{place} ({value})" if value else place for place, value in samples)
    more = ", …" if total > len(samples) else ""
    return f"{message}; {count(total, 'row fails', 'rows fail')}: {first}{more}"
