"""An evidence pack: `evidence.json`."""

import re
from functools import cached_property

from brenner_lint.formats.document import JsonDocument, NamedSource, QuotesSources, SourcedQuotation
from brenner_lint.formats.layout import Thread, thread_of
from brenner_lint.matching.searchable import Searchable
from brenner_lint.matching.shortlist import Shortlist
from brenner_lint.phrases import listed, one_line, shortened
from brenner_lint.schema.violation import Violation
from brenner_lint.sources.identifiers import canonical
from brenner_lint.sources.references import genre_of
from brenner_lint.sources.source import Passage, Work, year_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node

LINKS = ("supports", "refutes", "informs")
RENUMBERED = "Renumbered to"  # starts the reason for an id that `evidence renumber` retires

_ID = re.compile(r"\s*EV\D?(\d{1,9})\s*", re.IGNORECASE)


def record_id(number: int) -> str:
    return f"EV-{number:03d}"


def record_number(reference: str) -> int | None:
    """The number in a record's or an excerpt's id, even if that is misspelt."""
    match = _ID.fullmatch(reference.partition("#")[0])
    return int(match[1]) if match else None


class Excerpt:
    def __init__(self, node: Node, record: str | None) -> None:
        self.node = node
        self.anchor = node.text_at("anchor")
        self.id = f"{record}#{self.anchor}" if record and self.anchor else None
        self.text = node.text_at("text")
        self.verbatim = node["verbatim"].boolean

    @cached_property
    def passages(self) -> list[Passage]:
        """Its text, unless that or its id is invalid."""
        if not self.id or not self.text:
            return []
        words, is_paraphrase = Searchable(self.text), self.verbatim is False
        return [Passage.at(self.id, words, self.node["text"], is_paraphrase=is_paraphrase)]


class Record:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.id = node.text_at("id")
        self.title = node.text_at("title")
        self.source = node.text_at("source")
        self.verified = node["verified"].boolean
        self.excerpts = [Excerpt(item, self.id) for item in node["excerpts"].items()]

    @property
    def name(self) -> str:
        """What messages call it."""
        return self.id or f"record {int(self.node.step) + 1}"

    @property
    def number(self) -> int | None:
        return int(self.id[3:]) if self.id else None

    @cached_property
    def marks(self) -> list[str]:
        """Its title and its source, each in one spelling. Empty if either is missing."""
        if not self.title or not self.source:
            return []
        return [f"title {one_line(self.title).casefold()}", f"source {canonical(self.source)}"]

    def has(self, key: str) -> bool:
        return isinstance(self.node.value, dict) and key in self.node.value

    def work(self) -> Work:
        type = self.node["type"].text or ""
        # The other types are the researcher's own notes.
        genre = genre_of(type if type in ("paper", "preprint", "book") else "unpublished")
        title = "" if self.title == self.source else self.title  # `cite` knew of none
        authors, date = self.node["authors"].texts(), self.node["date"].text
        return Work(title or "", authors, year_in(date), genre=genre)

    def is_other_than(self, other: "Record") -> bool:
        """Whether both the title and the source differ. Either alone is a correction."""
        return bool(self.marks and other.marks) and set(self.marks).isdisjoint(other.marks)

    @cached_property
    def _shortlist(self) -> Shortlist:
        return Shortlist([excerpt.text or "" for excerpt in self.excerpts])

    def passages_like(self, quotation: str) -> list[Passage]:
        likeliest = (self.excerpts[index] for index in self._shortlist.for_quotation(quotation))
        return [passage for excerpt in likeliest for passage in excerpt.passages]

    def quotations(self) -> list[SourcedQuotation]:
        return [
            SourcedQuotation(excerpt.text, self.source, excerpt.node["text"], self.node["source"])
            for excerpt in self.excerpts
            if self.source and excerpt.verbatim and excerpt.text
        ]


class Pack(JsonDocument, QuotesSources):
    schema = "evidence-pack"

    @staticmethod
    def landmarks(file: File) -> set[str]:
        records = file.json["records"].items()
        sources = {f"{record['id'].text} {record['source'].text}" for record in records}
        return sources or {f"created {file.json['created_at'].text}"}

    @cached_property
    def thread(self) -> Thread:
        return thread_of(self.path)

    @cached_property
    def grave_violations(self) -> list[Violation]:
        """Values that cannot be used, and vital fields that are missing."""
        return [v for v in self.violations if not v.is_unknown_key and v.rule != "pack/incomplete"]

    @cached_property
    def records(self) -> list[Record]:
        return [Record(node) for node in self.root["records"].items()]

    @cached_property
    def by_id(self) -> dict[str, Record]:
        """The first record with each id."""
        return {record.id: record for record in reversed(self.records) if record.id}

    @cached_property
    def by_source(self) -> dict[str, Record]:
        return {
            canonical(record.source): record for record in reversed(self.records) if record.source
        }

    @cached_property
    def excerpts(self) -> dict[str, Excerpt]:
        every = (excerpt for record in self.records for excerpt in record.excerpts)
        return {excerpt.id: excerpt for excerpt in reversed(list(every)) if excerpt.id}

    @cached_property
    def retired(self) -> dict[str, str]:
        return {str(node.step): node.text or "" for node in self.root["retired"].members()}

    @cached_property
    def highest_number(self) -> int:
        """Of any record, present or retired."""
        return max((record_number(id) or 0 for id in [*self.by_id, *self.retired]), default=0)

    def record_of(self, reference: str) -> Record | None:
        return self.by_id.get(reference.partition("#")[0])

    def has(self, reference: str) -> bool:
        return reference in self.by_id or reference in self.excerpts

    @cached_property
    def _misspelt_numbers(self) -> set[int | None]:
        """The numbers of records without a valid id. None stands for one that has no number."""
        if not isinstance(self.root["records"].value, list):
            return {None}
        raw = self.raw["records"]
        unnamed = (raw[record.node.step] for record in self.records if not record.id)
        return {record_number(node["id"].text or "") for node in unnamed}

    def lacks(self, reference: str) -> bool:
        """Whether an id is surely absent, rather than hidden by a fault in the pack."""
        if self.has(reference):
            return False
        if record := self.record_of(reference):
            anchors = [excerpt.anchor for excerpt in record.excerpts]
            return all(anchors) and not record.node["excerpts"].invalid
        return self._misspelt_numbers.isdisjoint({None, record_number(reference) or 0})

    @cached_property
    def quotations(self) -> list[SourcedQuotation]:
        return [quotation for record in self.records for quotation in record.quotations()]

    @cached_property
    def named_sources(self) -> list[NamedSource]:
        return [
            NamedSource(record.source, record.node["source"], record.node, record.work)
            for record in self.records
            if record.source
        ]


def why_unresolved(reference: str, pack: Pack | None) -> str:
    """Says that an id is not in a thread's pack, and what is."""
    if pack is None:
        return f"{reference} is cited, but this thread has no evidence.json"
    for id in (reference, reference.partition("#")[0]):
        if id in pack.retired:
            return f"{id} was retired ({shortened(pack.retired[id])})"
    if record := pack.record_of(reference):
        anchors = listed([excerpt.anchor or "" for excerpt in record.excerpts], most=6)
        return f"{reference} is not in the pack: {record.id} has {anchors or 'no excerpts'}"
    held = listed(sorted(pack.by_id), most=4) if len(pack.by_id) <= 4 else ""
    held = held or (f"ids up to EV-{pack.highest_number:03d}" if pack.by_id else "no records")
    return f"{reference} is not in the pack, which has {held}"
