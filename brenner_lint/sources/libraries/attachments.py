"""The files that a reference manager has attached to an entry."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import unquote

from brenner_lint.prose.tex_symbols import symbol

_ACCENT = re.compile(
    r"""\{\\(?: ["'`^~=.]\{?\\?\w\}? | [a-zA-Z][ ]?\{\\?\w\} | [a-zA-Z][ ]\w | [a-zA-Z]{1,16} )\}
      | \\["'`^~=](?:\{\\?\w\}|\w)""",
    re.VERBOSE,
)
_PATH_FIELDS = ("file", "pdf", "local-url", "localfile")


def declared_folders(comments: Iterable[str]) -> list[str]:
    """Where JabRef is told to look: one folder for the library, and one for each user."""
    setting = re.compile(
        r"\s*jabref-meta: (?:file|pdf)Directory(?!Latex)[^:]*:(.*?);\s*", re.DOTALL
    )
    folders = filter(None, map(setting.fullmatch, comments))
    return [re.sub(r"\\(.)", r"\1", folder[1].replace("\n", "")) for folder in folders]


def as_path(written: str) -> str:
    """A path, or a `file:` address of one."""
    address = re.fullmatch(r"file://(?:localhost)?/?(/.*|[A-Za-z]:.*|.*)", written)
    if not address:
        return written
    path = unquote(address[1])
    return path if re.match(r"/|[A-Za-z]:", path) or "///" not in written else f"/{path}"


def _listed(value: str) -> Iterator[str]:
    """`title:path:type` or a bare path, parted by semicolons. Mendeley spells a backslash out."""
    value = re.sub(r"\$\\backslash\$|\{?\\textbackslash\b(?:\{\})?\}?", r"\\", value)
    value = _ACCENT.sub(lambda accent: symbol(accent[0]) or accent[0], value)
    for attachment in re.split(r"(?<!\\);|, (?=:)", value):
        parts = re.split(r"(?<!\\):(?![\\/]{1,2}[^:]*:\w)", attachment)
        path = parts[1] if len(parts) >= 3 else attachment
        yield as_path(re.sub(r"[{}]", "", re.sub(r"\\([:;\\_&#%$])", r"\1", path)).strip())
    yield value  # a bare path may itself hold a semicolon or braces


def _of_bibdesk(value: str) -> Iterator[str]:
    import base64
    import plistlib

    with contextlib.suppress(Exception):  # plistlib lets through whatever a damaged list causes
        stored = plistlib.loads(base64.b64decode(value))
        archived = (
            text for text in stored.get("$objects", ()) if isinstance(text, str) and "." in text
        )
        yield str(stored.get("relativePath") or next(archived))


def attached_files(fields: Mapping[str, str], folders: list[str]) -> list[str]:
    """Where each may be, from the library's folder."""
    named = [path for name in _PATH_FIELDS if name in fields for path in _listed(fields[name])]
    if "bdsk-file-1" in fields:
        linked = (value for name, value in fields.items() if name.startswith("bdsk-file-"))
        named += [path for value in linked for path in _of_bibdesk(value)]
    in_folders = (f"{folder}/{path}" for path in named for folder in folders if path)
    return list(dict.fromkeys(filter(None, [*named, *in_folders])))
