"""HTML in which text is escaped unless it was built here."""

from collections.abc import Iterable
from html import escape

from brenner_lint.audit.model import BACKINGS

TONES = {
    **dict(zip(BACKINGS, ("good", "fair", "told", "weak", "bad"), strict=True)),
    "verified": "good",
    "supported": "good",
    "unverified": "fair",
    "unchecked": "idle",
    "failed": "bad",
    "unsupported": "bad",
}


class Markup(str):
    __slots__ = ()


def tag(name: str, *children: str | Iterable[str], **attributes: object) -> Markup:
    """An element. In an attribute's name, `_` stands for `-`, or for nothing at the end."""
    listed = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    parts = (part for child in children for part in ([child] if isinstance(child, str) else child))
    content = "".join(part if isinstance(part, Markup) else escape(part) for part in parts)
    return Markup(f"<{name}{listed}>{content}</{name}>")
