"""RIS, as databases and EndNote export it. Libraries for it do not give each tag's place."""

import re
from collections import Counter
from functools import partial
from string import ascii_lowercase

from brenner_lint.phrases import one_line
from brenner_lint.sources.libraries.attachments import as_path
from brenner_lint.sources.libraries.entry import Entries, Entry, EntryField, with_mentions
from brenner_lint.sources.references import genre_of
from brenner_lint.sources.source import Work, year_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Span, Unreadable

_TAG = r"[A-Z][A-Z0-9][ \xa0]{1,2}-"
_FIELD = re.compile(rf"(?m)^({_TAG})[ \t\xa0]*(.*(?:\n(?!{_TAG}|\s*$).*)*)")
_IDENTIFIERS = {"DO": "doi", "UR": "url"}
_ABOUT = ("JO", "JF", "T2", "VL", "M3", "N1")

_Record = dict[str, list[Span]]


def _values(record: _Record, *tags: str) -> list[str]:
    """Those of the first of these tags that has any."""
    every = (
        [one_line(span.value) for span in record.get(tag, ()) if span.value.strip()] for tag in tags
    )
    return next(filter(None, every), [])


def _work(record: _Record) -> Work:
    title, date = (" ".join(_values(record, *tags)) for tags in (("TI", "T1"), ("PY", "Y1", "DA")))
    about = " ".join(value for tag in _ABOUT for value in _values(record, tag))
    genre = genre_of("".join(_values(record, "TY")).strip(), about=about)
    return Work(title, _values(record, "AU", "A1", "ED", "A2"), year_in(date), genre=genre)


def _entry(record: _Record, seen: Counter[str]) -> Entry:
    """Without an `ID`, pandoc makes a key of each author's first word and the year."""
    names = [re.split(r"[\s,]", name)[0] for name in _values(record, "AU", "A1")]
    made = "_".join([*names, *_values(record, "PY", "Y1")[:1]])
    seen[made] += 1
    made += ascii_lowercase[seen[made] - 2 : seen[made] - 1] if seen[made] > 1 else ""
    identifiers = {
        kind: EntryField(text[0], record[tag][0])
        for tag, kind in _IDENTIFIERS.items()
        if (text := _values(record, tag))
    }
    others = (EntryField(at.value, at) for tag in _ABOUT for at in record.get(tag, ()))
    return Entry(
        next(iter(_values(record, "ID")), made),
        record.get("ID", record["TY"])[0],
        with_mentions(identifiers, others),
        partial(_work, record),
        files=list(map(as_path, _values(record, "L1"))),
        remarks=" ".join(_values(record, "N1")),
    )


def read(file: File) -> Entries:
    text, records, faults, is_open = file.text, list[_Record](), [], False
    for field in _FIELD.finditer(text.value):
        tag, at = field[1][:2], text.span(*field.span(1))
        if (tag == "TY") == is_open:
            message = (
                "the entry before this one lacks its ER line"
                if is_open
                else "an entry must start with TY"
            )
            faults.append(Unreadable(Cause.SYNTAX, at, message))
        if tag == "TY" or not is_open:
            records.append({} if tag == "TY" else {"TY": [at]})
        records[-1].setdefault(tag, []).append(text.span(*field.span(2)))
        is_open = tag != "ER"
    if is_open:
        faults.append(
            Unreadable(Cause.SYNTAX, records[-1]["TY"][0], "this entry lacks its ER line")
        )
    if not records and text.value.strip():
        raise Unreadable(
            Cause.SYNTAX, text.line_at(0), 'an RIS file has lines such as "TY  - JOUR"'
        )
    seen: Counter[str] = Counter()
    entries = (_entry(record, seen) for record in records)
    return Entries([entry for entry in entries if entry.key], faults)
