"""`quotations.lock`: the quotations that were verified against a copy, on whichever machine."""

import hashlib
import re
import unicodedata
from typing import NamedTuple

from brenner_lint.schema.json_lines import StoredLines, as_line
from brenner_lint.syntax.file import File

_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


def unwrapped(words: str) -> str:
    """The same, however its lines are broken."""
    plain = re.sub(r"\n[ \t>]*", " ", unicodedata.normalize("NFC", words))
    return " ".join(plain.translate(_STRAIGHT).split())


def digest_of(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode(errors="surrogatepass")).hexdigest()


class Recorded(NamedTuple):
    source: str
    hash: str

    @classmethod
    def of(cls, source: str, words: str) -> "Recorded":
        return cls(source, digest_of(source, unwrapped(words))[:32])

    @property
    def line(self) -> str:
        return as_line(self._asdict())


def read_lines(file: File) -> StoredLines:
    return StoredLines(file, "quotations-lock", "quotations.lock")


class QuotationLock:
    def __init__(self, file: File) -> None:
        self.path = file.path
        self.stored = read_lines(file)
        self.by_line = {
            line: Recorded(fields["source"], fields["hash"])
            for line, fields in self.stored.objects.items()
        }
        self.recorded = set(self.by_line.values())
