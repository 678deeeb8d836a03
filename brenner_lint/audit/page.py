"""The audit as one HTML page, with no script and no request."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from brenner_lint.audit.model import BACKINGS, Audit, checked_counts
from brenner_lint.audit.picture import picture
from brenner_lint.phrases import count, shortened

_TONES = {
    **dict(zip(BACKINGS, ("good", "fair", "told", "weak", "bad"), strict=True)),
    **dict.fromkeys(["verified", "supported", "confirmed"], "good"),
    **dict.fromkeys(["unchecked", "declared"], "idle"),
    **dict.fromkeys(["failed", "unsupported"], "bad"),
    "unverified": "fair",
}


def page(audit: Audit) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    helpers = (checked_counts, count, picture, shortened)
    environment.globals.update({helper.__name__: helper for helper in helpers}, tones=_TONES)
    return environment.get_template("page.html").render(audit=audit)
