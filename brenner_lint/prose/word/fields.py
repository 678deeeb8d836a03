"""The citation fields of Zotero, Mendeley and EndNote, which hold the works that they cite."""

import base64
import json
import re
from typing import Any

from brenner_lint.prose.word import endnote
from brenner_lint.prose.word.package import Package
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable

Item = dict[str, Any]

_MENDELEY_CITE = "MENDELEY_CITATION_v3_"
_SIGNS = (b"ZOTERO_ITEM", b"CSL_CITATION", b"EN.CITE", _MENDELEY_CITE.encode())
_BULKY = ("abstract", "keyword", "file")


def has_fields(file: File) -> bool:
    """Without parsing the body. Raises `Unreadable`."""
    package = Package(file)
    body = package.archive.read(package.body_name)
    return any(sign in body for sign in _SIGNS)


def items_in(code: str, data: str = "") -> list[Item]:
    """Nothing, for another kind of field or a damaged one. Its text is then read as typed.

    EndNote keeps a long citation apart from the code, in the field's `data`.
    """
    try:
        if start := re.match(r"\s*ADDIN\s+EN\.CITE(?!\S)\s*", code):
            return endnote.items_in(code[start.end() :] or base64.b64decode(data).decode())
        if code.startswith(_MENDELEY_CITE):
            written = base64.b64decode(code.removeprefix(_MENDELEY_CITE) + "==").decode()
        elif start := re.match(r"\s*ADDIN\s+(?:ZOTERO_ITEM\s+)?(?:CSL_CITATION\s*)?(?=\{)", code):
            written = code[start.end() :]
        else:
            return []
        field, _ = json.JSONDecoder(strict=False).raw_decode(written)
        items = [cited["itemData"] for cited in field["citationItems"]]
        return [{key: value for key, value in item.items() if key not in _BULKY} for item in items]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, Unreadable):
        return []
