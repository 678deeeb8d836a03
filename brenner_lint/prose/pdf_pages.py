"""The lines of a PDF's pages, with what PDFium knows of their type and place."""

import ctypes
from collections.abc import Iterator
from itertools import groupby, repeat
from math import hypot, isfinite
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

_LINE_END_HYPHENS = "\ufffe\x02"  # PDFium puts one of these for the hyphen and the line end
_LONGEST_STAMP = 250  # characters

# The library's own binding wraps each result in an object, which doubles the time of a page.
_text_object = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int)(
    ctypes.cast(pdfium.FPDFText_GetTextObject, ctypes.c_void_p).value or 0
)


class Run(NamedTuple):
    """Characters that were drawn together."""

    text: str
    font: str
    size: float
    x: float
    y: float  # of the baseline, from the foot of the page


class Page(NamedTuple):
    lines: list[list[Run]]
    height: float
    is_picture: bool  # and has no more text than a library's stamp


class _Characters:
    def __init__(self, page: Any) -> None:
        self._page = page.get_textpage()
        self._count = self._page.count_chars()
        self._text: str = self._page.get_text_range(errors="replace")
        if len(self._text) != self._count:  # some characters take two units, or none
            codes = (pdfium.FPDFText_GetUnicode(self._page, index) for index in range(self._count))
            self._text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
        self._name = ctypes.create_string_buffer(128)
        self._matrix, self._x, self._y = pdfium.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()

    def _run(self, start: int, text: str) -> Run:
        page, matrix = self._page.raw, self._matrix
        self._name.value = b""
        pdfium.FPDFText_GetFontInfo(page, start, self._name, len(self._name), None)
        pdfium.FPDFText_GetMatrix(page, start, matrix)
        pdfium.FPDFText_GetCharOrigin(page, start, self._x, self._y)
        # A negative size turns the type round, and a matrix may turn it back.
        size = abs(pdfium.FPDFText_GetFontSize(page, start)) * hypot(matrix.c, matrix.d)
        size = size if isfinite(size) else 0
        return Run(text, self._name.value.decode("latin-1"), size, self._x.value, self._y.value)

    def runs(self) -> Iterator[Run | str]:
        """The spaces and line ends that PDFium has put in come as plain text."""
        address = ctypes.cast(self._page.raw, ctypes.c_void_p).value
        start = 0
        for drawn, same in groupby(map(_text_object, repeat(address), range(self._count))):
            text = self._text[start : start + len(list(same))]
            yield self._run(start, text) if drawn and text.strip() else text
            start += len(text)


def _lines(page: Any) -> Iterator[list[Run]]:
    line: list[Run] = []
    for run in _Characters(page).runs():
        text = run if isinstance(run, str) else run.text
        for hyphen in _LINE_END_HYPHENS:
            text = text.replace(hyphen, "-\n")
        for index, piece in enumerate(text.replace("\r", "").split("\n")):
            if index and line:
                yield line
                line = []
            if isinstance(run, Run) and piece.strip():
                line.append(run._replace(text=piece))
            elif line and piece:
                line[-1] = line[-1]._replace(text=line[-1].text + piece)
    if line:
        yield line


def _page(page: Any) -> Page:
    lines = list(_lines(page))
    is_bare = sum(len(run.text) for line in lines for run in line) < _LONGEST_STAMP
    pictures = page.get_objects(filter=[pdfium.FPDF_PAGEOBJ_IMAGE]) if is_bare else ()
    return Page(lines, page.get_height(), any(True for _ in pictures))


def pages_of(content: bytes) -> list[Page] | None:
    """None if the file is damaged or needs a password."""
    try:
        with pypdfium2.PdfDocument(content) as document:
            return list(map(_page, document))
    except pypdfium2.PdfiumError:
        return None
