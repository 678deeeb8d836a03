"""A page or a PDF anywhere on the web."""

import json
import re
from typing import NamedTuple

from w3lib.encoding import html_to_unicode

from brenner_lint import limits
from brenner_lint.phrases import one_line
from brenner_lint.prose.html import words_of
from brenner_lint.sources.services.client import Client, Reply, Unreachable

_INTERVAL_SECONDS = 0.5
_CLOSED = (401, 402, 403, 404, 410, 451)
_FEWEST_WORDS = 150  # a page with fewer is likely a shell that a script fills, or a notice
_BOT_CHECK = (
    r"(?i)just a moment|checking your browser|(?:verify|confirm) (?:that )?you are (?:a )?human"
    r"|not a (?:ro)?bot\b|captcha|down for maintenance|temporarily unavailable"
)


class Download(NamedTuple):
    suffix: str
    content: bytes
    is_partial: bool = False


def as_text(words: str, source: str, *, is_partial: bool, title: str = "") -> Download:
    about = {"source": source, "title": title}
    head = [
        f"{key}: {json.dumps(one_line(value), ensure_ascii=False)}"
        for key, value in about.items()
        if value
    ]
    if is_partial:
        head.append("partial: true")
    lines = ["---", *head, "---", "", words.strip(), ""]
    return Download(".txt", "\n".join(lines).encode(errors="replace"), is_partial)


def _open(client: Client, address: str, interval: float) -> Reply | None:
    reply = client.get(address, interval=interval, limit=limits.FETCHED_BYTES, is_service=False)
    if reply.status != 200 and reply.status not in _CLOSED:
        raise reply.unexpected()
    return reply if reply.status == 200 else None


def _is_pdf(reply: Reply) -> bool:
    return reply.content[:1024].lstrip().startswith(b"%PDF-")


def pdf(client: Client, address: str, interval: float = _INTERVAL_SECONDS) -> bytes | None:
    """Such a link often leads to a login page, whatever its headers say."""
    reply = _open(client, address, interval)
    return reply.content if reply and _is_pdf(reply) else None


def page(client: Client, address: str) -> Download | None:
    if (reply := _open(client, address, _INTERVAL_SECONDS)) is None:
        return None
    if _is_pdf(reply):
        return Download(".pdf", reply.content)
    kind = reply.headers.get("content-type", "text/html").lower()
    is_text = kind.startswith(("text/", "application/xhtml"))
    was_to_be_pdf = address.partition("?")[0].lower().endswith(".pdf")
    if not is_text or was_to_be_pdf or len(reply.content) > limits.SOURCE_TEXT_BYTES:
        return None
    text = html_to_unicode(kind, reply.content)[1]
    if "html" not in kind:
        return as_text(text, address, is_partial=False)
    words = re.sub(r"\n\s+", "\n\n", words_of(text))
    is_short = len(words.split()) < _FEWEST_WORDS
    if is_short and re.search(_BOT_CHECK, words):
        raise Unreachable(f"{reply.host} gave a check for robots, or a notice of an outage")
    asks_to_log_in = bool(re.search(r"(?i)type=\W?password", text))
    return as_text(words, address, is_partial=asks_to_log_in or is_short)
