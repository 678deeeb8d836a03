"""CSL entries: a JSON or YAML file, or the `references` of front matter."""

import re
from functools import partial
from typing import Any

from brenner_lint.sources.libraries import hayagriva
from brenner_lint.sources.libraries.entry import Entries, Entry, EntryField, with_mentions
from brenner_lint.sources.references import genre_of
from brenner_lint.sources.source import Located, Work, year_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.json import read_as_others_do
from brenner_lint.syntax.node import Node, unplaced
from brenner_lint.syntax.text import Cause, Unreadable

_IDENTIFIERS = ("doi", "pmid", "pmcid", "url")
_ABOUT = ("container-title", "volume", "number", "note")


def _name(person: Node) -> str:
    family = " ".join(filter(None, [person["non-dropping-particle"].text, person["family"].text]))
    given = person["given"].text
    return (
        f"{family}, {given}"
        if family and given
        else family or person["literal"].text or person.text or ""
    )


def _work(node: Node) -> Work:
    people = node["author"].items() or node["editor"].items()
    title = re.sub(r"</?\w+[^<>]*>", "", node["title"].text or "")
    about = " ".join(node[name].text or "" for name in (*_ABOUT, "status", "genre"))
    genre = genre_of(node["type"].text or "", about=about, has_isbn=node["ISBN"].given)
    names = list(filter(None, map(_name, people)))
    return Work(title, names, year_in(str(node["issued"].value)), genre=genre)


def _entry(node: Node, key: str) -> Entry:
    identifiers = {
        str(member.step).lower(): EntryField(text, member)
        for member in node.members()
        if str(member.step).lower() in _IDENTIFIERS and (text := member.as_written)
    }
    others = (EntryField(text, node[name]) for name in _ABOUT if (text := node[name].text))
    identifiers = with_mentions(identifiers, others)
    # Zotero puts its own id in `id`, and what people cite in `citation-key`.
    aliases = [alias] if (alias := node["citation-key"].text) and alias != key else []
    remarks = node["note"].text or node["status"].text or ""
    return Entry(key, node["id"], identifiers, partial(_work, node), aliases, remarks=remarks)


def entry_at(at: Located, key: str, item: dict[str, Any]) -> Entry:
    """Of an item that has no text of its own, as in a field of a Word file."""
    entry = _entry(unplaced(item), key)
    identifiers = {kind: field._replace(at=at) for kind, field in entry.identifiers.items()}
    return entry._replace(at=at, identifiers=identifiers, aliases=())


def entries_in(listed: Node) -> list[Entry]:
    return [_entry(node, key) for node in listed.items() if (key := node["id"].as_written)]


def read(file: File) -> Entries:
    roots = [read_as_others_do(file.text)] if file.suffix == ".json" else file.values
    if file.suffix != ".json" and roots and any(entry["type"].text for entry in roots[0].members()):
        return hayagriva.entries_under(roots[0])
    lists = [
        root["references"] if root["references"].given else root for root in roots if root.given
    ]
    for listed in lists:
        if not isinstance(listed.value, list):
            raise Unreadable(Cause.SYNTAX, listed.head, "a CSL library must be a list of entries")
    nameless = (node for listed in lists for node in listed.items() if not node["id"].as_written)
    faults = [Unreadable(Cause.SYNTAX, node.head, 'this entry has no "id"') for node in nameless]
    return Entries([entry for listed in lists for entry in entries_in(listed)], faults)
