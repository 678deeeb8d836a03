"""Tells which of the items in a Word file's fields are one work, and gives each work a key.

Their ids are of no use: Mendeley repeats one across works, and a work that two co-authors have
inserted has two.
"""

import re
from collections import Counter
from collections.abc import Sequence

from brenner_lint.phrases import shortened
from brenner_lint.prose.word.fields import Item

_FEWEST_TITLE_LETTERS = 25  # a shorter one, such as "Editorial", may be that of several works


def _first_author(item: Item) -> str:
    match item.get("author") or item.get("editor"):
        case [{"family": str(name)}, *_] | [{"literal": str(name)}, *_]:
            return name
    return ""


def _year(item: Item) -> str:
    year = re.search(r"[0-9]{4}", str(item.get("issued")))
    return year[0] if year else "n.d."


def _identity(item: Item) -> str:
    title = re.sub(r"<[^<>]*>|[\W_]", "", str(item.get("title", ""))).casefold()
    if len(title) >= _FEWEST_TITLE_LETTERS:
        return title
    return f"{title} {_first_author(item)} {_year(item)}"


def by_key(items: Sequence[Item]) -> tuple[dict[str, Item], list[str]]:
    """Each work, with all that any of its items says. And the key of each item, in their order."""
    works: dict[str, Item] = {}
    keys: dict[str, str] = {}
    taken = Counter[str]()
    for item in items:
        if (identity := _identity(item)) not in keys:
            name = shortened(_first_author(item) or str(item.get("title", "Anonymous")), 40)
            taken[key := f"{name} {_year(item)}"] += 1
            keys[identity] = key if taken[key] == 1 else f"{key} ({taken[key]})"
        given = {name: value for name, value in item.items() if value}
        works[keys[identity]] = given | works.get(keys[identity], {})
    return works, [keys[_identity(item)] for item in items]
