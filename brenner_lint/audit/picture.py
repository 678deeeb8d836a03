"""A drawing of which claims rest on which sources."""

from brenner_lint.audit.markup import TONES, Markup, tag
from brenner_lint.audit.model import TRANSCRIPT, ThreadEntry
from brenner_lint.phrases import shortened

_WIDTH, _BOX, _ROW, _HEIGHT = 940, 370, 36, 28
_LABEL = 50


def _box(x: int, row: float, label: str) -> list[Markup]:
    y = row * _ROW + 2
    return [
        tag("title", label),
        tag("rect", x=x + 1, y=y, width=_BOX - 2, height=_HEIGHT, rx=5),
        tag("text", shortened(label, _LABEL), x=x + 10, y=y + 18),
    ]


def _link(claim_row: float, source_row: float, classes: str) -> Markup:
    start, end = (row * _ROW + 2 + _HEIGHT / 2 for row in (claim_row, source_row))
    middle = _WIDTH / 2
    curve = f"M{_BOX - 1} {start} C{middle} {start} {middle} {end} {_WIDTH - _BOX + 1} {end}"
    return tag("path", d=curve, class_=classes)


def picture(thread: ThreadEntry, anchor: str) -> Markup:
    """`anchor` starts the ids of the table rows that the boxes lead to."""
    sources = {
        record.id: (
            f"{record.id}  {record.title}",
            TONES["verified" if record.verified else "unverified"],
        )
        for record in thread.records
    }
    if any(TRANSCRIPT in claim.sources for claim in thread.claims):
        sources[TRANSCRIPT] = ("The transcript", TONES[TRANSCRIPT])
    rows = max(len(sources), len(thread.claims))
    source_rows = {id: index + (rows - len(sources)) / 2 for index, id in enumerate(sources)}
    shapes = [
        tag("g", _box(_WIDTH - _BOX, source_rows[id], label), class_=tone)
        for id, (label, tone) in sources.items()
    ]
    for index, claim in enumerate(thread.claims):
        row, only = index + (rows - len(thread.claims)) / 2, " only" * (len(claim.sources) == 1)
        links = [
            _link(row, source_rows[id], sources[id][1] + only)
            for id in claim.sources
            if id in sources
        ]
        box = _box(0, row, f"{claim.id}  {claim.text}")
        shapes.append(
            tag("a", box, links, href=f"#{anchor}-{index}", class_=f"claim {TONES[claim.backing]}")
        )
    drawing = tag(
        "svg",
        shapes,
        viewBox=f"0 0 {_WIDTH} {rows * _ROW}",
        role="group",
        aria_label="Claims and their sources",
    )
    caption = "Claims on the left, sources on the right. A thick line is a claim's only source."
    return tag("figure", tag("div", drawing, class_="scroll"), tag("figcaption", caption))
