"""What the fields of a BibTeX entry mean, as JSON values that the cache can keep."""

import re
from collections.abc import Mapping
from typing import Any

from brenner_lint.sources.libraries.attachments import attached_files, declared_folders
from brenner_lint.sources.references import genre_of
from brenner_lint.syntax.bibtex import TOOLS, Record, Scanner

_IDENTIFIERS = {"doi": "doi", "pmid": "pmid", "pmcid": "pmcid", "arxivid": "arxiv", "url": "url"}
_REMARKS = ("note", "addendum", "pubstate", "annotation", "annote")
_VENUES = ("journal", "journaltitle", "booktitle", "volume", "number", "pages", "howpublished")
_SIGNS = {
    "textunderscore": "_",
    "textless": "<",
    "textgreater": ">",
    "textasciitilde": "~",
    "textendash": "-",
    "slash": "/",
    "langle": "<",
    "rangle": ">",
}
_COMMAND = re.compile(rf"\\({'|'.join(_SIGNS)}|url|doi|path|allowbreak|linebreak|-)\s*+")


def _identifier(kind: str, written: str) -> str:
    """Without the escapes that made it safe for LaTeX or a web page, and unwrapped."""
    if link := re.search(r"\\href\s*\{([^{}]*)\}", written):
        written = link[1]
    plain = re.sub(r"[\\{}]", "", _COMMAND.sub(lambda name: _SIGNS.get(name[1], ""), written))
    plain = re.sub(r"\$([<>_])\$", r"\1", plain).strip()
    if kind != "doi":
        return plain
    plain = plain.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return re.sub(r"[\u200b\xad]|(?<=[/.-])\s*\n\s*", "", re.sub("[‐‑–−]", "-", plain))


def _stored(record: Record, by_key: Mapping[str, Record], folders: list[str]) -> dict[str, Any]:
    own = {name: value.text for name, value in record.fields.items()}
    parent = by_key.get(own.get("crossref", "").lower())
    inherited = {name: value.text for name, value in parent.fields.items()} if parent else {}

    def first(*names: str) -> str:
        return next(filter(None, (one.get(name) for one in (own, inherited) for name in names)), "")

    def keys_in(*names: str) -> list[str]:
        return [key for name in names if name in own for key in re.findall(r"[^\s,]+", own[name])]

    archive = (own.get("archiveprefix", "") + own.get("eprinttype", "")).lower()
    eprint = (
        {"eprint": "arxiv"}
        if "arxiv" in archive
        else {"eprint": "pmid"}
        if "pubmed" in archive
        else {}
    )
    identifiers = {
        kind: (_identifier(kind, value.text), value.start, value.end)
        for name, kind in (_IDENTIFIERS | eprint).items()
        if (value := record.fields.get(name)) and value.text.strip()
    }
    about = " ".join(own.get(name, "") for name in (*_VENUES, *_REMARKS[:3], "year"))
    genre = genre_of(record.type, about=about, has_isbn="isbn" in own)
    mentions = [
        (_identifier("text", f"arXiv:{value.text}" if name == "eprint" else value.text), *value[1:])
        for name, value in record.fields.items()
        if name in (*_VENUES, "note", "eprint") and re.search("[0-9/]{4}|//", value.text)
    ]
    title = ": ".join(filter(None, [own.get("title"), own.get("subtitle")]))
    return {
        "key": record.key,
        "start": record.start,
        "identifiers": identifiers,
        "work": (title, first("author", "editor"), first("year", "date"), genre.name),
        "mentions": mentions,
        "aliases": keys_in("ids"),
        "files": attached_files(own, folders),
        "parents": keys_in("crossref", "xref", "xdata", "related", "entryset"),
        "remarks": " ".join(own[name] for name in _REMARKS if name in own),
    }


def library_in(source: str) -> dict[str, Any]:
    scanner = Scanner(source)
    records = [record for record in scanner.records() if record.key]
    by_key = {
        record.key.lower(): record for record in reversed(records) if not record.is_commented_out
    }
    folders = declared_folders(scanner.comments)
    return {
        "entries": [_stored(one, by_key, folders) for one in records if not one.is_commented_out],
        "commented out": [_stored(one, by_key, folders) for one in records if one.is_commented_out],
        "faults": [
            (start, end, what) for start, end, what, tools in scanner.faults if tools == TOOLS
        ],
        "refusals": [fault for fault in scanner.faults if fault.refused_by != TOOLS],
    }
