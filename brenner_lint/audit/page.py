"""The audit as one HTML page, with no script and no request."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from brenner_lint.audit.model import BACKINGS, STATES, Audit, in_words, state_counts
from brenner_lint.audit.picture import picture
from brenner_lint.phrases import count, shortened

# Only a claim that a reader found supported is green.
_TONES = {
    **dict(zip(BACKINGS, ("fair", "idle", "told", "weak", "bad"), strict=True)),
    **dict(zip(STATES, ("bad", "weak", "idle", "fair", "good"), strict=True)),
    **dict.fromkeys(["verified", "recorded"], "fair"),
    "unverified": "idle",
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
    helpers = (state_counts, in_words, count, picture, shortened)
    environment.globals.update(
        {helper.__name__: helper for helper in helpers}, tones=_TONES, states=STATES
    )
    files = {path: at for at, path in enumerate(sorted({claim.path for claim in audit.claims}))}
    return environment.get_template("page.html").render(audit=audit, files=files)
