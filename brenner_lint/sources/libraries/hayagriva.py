"""Typst's own kind of library: YAML with an entry under each key."""

import re
from functools import partial
from typing import NamedTuple

from brenner_lint.sources.libraries.entry import Entries, Entry, EntryField, with_mentions
from brenner_lint.sources.references import genre_of
from brenner_lint.sources.source import Work, year_in
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Cause, Span, Unreadable


def _plain(node: Node) -> Node:
    """A text may be an object that also says how to format it."""
    return node["value"] if node.members() else node


def _about(node: Node) -> list[EntryField]:
    fields = map(_plain, (node["parent"]["title"], node["note"]))
    return [EntryField(at.text, at) for at in (*fields, node["serial-number"]) if at.text]


def _work(node: Node) -> Work:
    people = node["author"] if node["author"].given else node["editor"]
    names = (person.text or person["name"].text for person in people.items() or [people])
    title = re.sub(r"[{}]", "", _plain(node["title"]).as_written or "")
    dates = (owner["date"] for owner in (node, node["parent"], *node["parent"].items()))
    return Work(
        title,
        list(filter(None, names)),
        year_in(next((str(date.value) for date in dates if date.given), None)),
        genre=genre_of(
            node["type"].text or "",
            about=" ".join(field.text for field in _about(node)),
            has_isbn=node["serial-number"]["isbn"].given,
        ),
    )


class _Key(NamedTuple):
    entry: Node

    @property
    def span(self) -> Span:
        return self.entry.key_span


def _entry(node: Node) -> Entry:
    fields = {kind: node["serial-number"][kind] for kind in ("doi", "pmid", "pmcid", "arxiv")}
    fields |= {"url": _plain(node["url"])} | ({"doi": node["doi"]} if node["doi"].given else {})
    identifiers = {
        kind: EntryField(text, at) for kind, at in fields.items() if (text := at.as_written)
    }
    identifiers = with_mentions(identifiers, _about(node))
    remarks = _plain(node["note"]).text or ""
    return Entry(str(node.step), _Key(node), identifiers, partial(_work, node), remarks=remarks)


def entries_under(root: Node) -> Entries:
    typeless = (node for node in root.members() if not node["type"].text)
    faults = [
        Unreadable(Cause.SYNTAX, node.key_span, 'this entry has no "type"') for node in typeless
    ]
    return Entries(list(map(_entry, root.members())), faults)
