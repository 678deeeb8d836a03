"""A zip file, such as a DOCX or an EPUB, read within a limit on what it unpacks to."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element

from brenner_lint import limits
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Place, Unreadable
from brenner_lint.syntax.xml import read_xml

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)
# The only two that these formats allow. Others cannot be unpacked a little at a time.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class Archive:
    def __init__(self, file: File) -> None:
        self._path = file.path
        self._kind = file.suffix[1:].upper()
        self._allowance = limits.UNPACKED_BYTES
        content = file.content(limits.ARCHIVE_BYTES)
        with self._explained():
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        self.names = set(self._zip.namelist())

    def damage(self) -> Unreadable:
        message = f"the {self._kind} is damaged or encrypted"
        return Unreadable(Cause.SYNTAX, Place(self._path), message)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE:
            raise self.damage() from None

    def read(self, name: str) -> bytes:
        with self._explained():
            member = self._zip.getinfo(name)
            if member.compress_type not in _METHODS:
                raise self.damage()
            self._allowance -= member.file_size
            if self._allowance < 0:
                most = limits.UNPACKED_BYTES // limits.MB
                message = f"the {self._kind} unpacks to more than {most} MB of text"
                raise Unreadable(Cause.SYNTAX, Place(self._path), message)
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)

    def xml(self, name: str) -> Element:
        return read_xml(self._path, self.read(name))
