"""Reads each recorded reply of a service, where it lies: `replies.py FOLDER`."""

import json
import sys
from pathlib import Path

from brenner_lint.prose.readers import views_of
from brenner_lint.sources.services import (
    arxiv,
    crossref,
    datacite,
    europepmc,
    handles,
    ncbi,
    unpaywall,
)
from brenner_lint.sources.services.client import Reply, Unreachable
from brenner_lint.syntax.file import File
from brenner_lint.trees.base import MemoryBlob


def is_whole(record):
    return bool(record.title and record.authors and record.year) and "<" not in record.title


def is_no_answer(read, reply):
    try:
        read(reply)
    except Unreachable:
        return True
    return False


def has_only(record, notice):
    return is_whole(record) and list(record.notices) == [notice]


def is_readable_article(reply):
    record = ncbi.read_article(reply)
    (prose,) = views_of(File("article.xml", MemoryBlob(record.full_text)))
    return bool(record.value_of("pmcid")) and record.title in " ".join(prose.text.split())


EXPECTED = {
    "arxiv-400.xml": lambda reply: is_no_answer(arxiv.read, reply),
    "arxiv-entry.xml": lambda reply: is_whole(arxiv.read(reply)["1605.08386"]),
    "arxiv-not-found.xml": lambda reply: arxiv.read(reply) == {},
    "crossref-400.json": lambda reply: is_no_answer(crossref.read, reply),
    "crossref-404.txt": lambda reply: (
        crossref.read(reply) is None and is_no_answer(handles.read, reply)
    ),
    "crossref-updated-by-correction.json": lambda it: has_only(crossref.read(it), "correction"),
    "crossref-updated-by-new-version.json": lambda it: has_only(crossref.read(it), "new-version"),
    "crossref-work.json": lambda reply: is_whole(crossref.read(reply)),
    "datacite-arxiv.json": lambda reply: is_whole(datacite.read(reply)),
    # We never ask which agency has a prefix, so this must not pass for a handle's answer.
    "doi-ra.json": lambda reply: is_no_answer(handles.read, reply),
    "europepmc-not-open-access.xml": lambda reply: europepmc.read_full_text(reply) is None,
    "europepmc-search.json": lambda reply: (
        europepmc.read_search(reply, "10.1158/0008-5472.can-09-4563").names
        == {"pmid:20516115", "pmcid:PMC3040717"}
    ),
    "pmc-efetch-small.xml": is_readable_article,
    "pubmed-efetch.xml": lambda reply: (
        {is_whole(it) and bool(it.abstract) for it in ncbi.read_citations(reply).values()} == {True}
    ),
    "pubmed-retracted-record.xml": lambda reply: has_only(
        ncbi.read_citations(reply)["8655018"], "retraction"
    ),
    "crossref-escaped-markup.json": lambda it: "INFANT: Succ" in crossref.read(it).title,
    "crossref-print-two-years-later.json": lambda it: 2021 in crossref.read(it).other_years,
    "datacite-404.json": lambda reply: datacite.read(reply) is None,
    "datacite-translated-title.json": lambda it: len(datacite.read(it).other_titles) == 1,
    "datacite-year-moved.json": lambda reply: 2015 in datacite.read(reply).other_years,
    "pubmed-empty-set.xml": lambda reply: ncbi.read_citations(reply) == {},
    "unpaywall.json": lambda reply: unpaywall.read(reply) is None,
}

folder = Path(sys.argv[1])
index = {entry["file"]: entry for entry in json.loads((folder / "INDEX.json").read_bytes())}
for path in sorted(folder.iterdir()):
    if path.name != "INDEX.json":
        entry = index.get(path.name, {})
        reply = Reply("", entry.get("status", 200), entry.get("headers", {}), path.read_bytes())
        assert EXPECTED[path.name](reply), path.name
        print(f"ok: {path.name}")
