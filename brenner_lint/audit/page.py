"""The audit as one HTML page, with no script and no request."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from brenner_lint.audit.markup import TONES, Markup, tag
from brenner_lint.audit.model import TRANSCRIPT, Audit, RecordEntry, ThreadEntry
from brenner_lint.audit.picture import picture
from brenner_lint.phrases import count

_TITLE = "What this research rests on"
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_HEAD = f"""\
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<link rel="icon" href="data:,">
"""

Cell = str | Iterable[str]


def _toned(kind: str, text: str = "") -> Markup:
    return tag("span", text or kind, class_=f"tone {TONES[kind]}")


def _unbroken(names: Sequence[str]) -> list[str]:
    """A list that wraps between its ids, never at the hyphen inside one."""
    return [part for name in names for part in (tag("span", name, class_="id"), ", ")][:-1]


def _bar(title: str, counts: Mapping[str, int]) -> Markup:
    total, shown = sum(counts.values()), {kind: number for kind, number in counts.items() if number}
    segments = (tag("span", class_=TONES[kind], style=f"flex:{it}") for kind, it in shown.items())
    legend = (
        tag("li", _toned(kind, f"{it:,} {kind} ({it / total:.0%})")) for kind, it in shown.items()
    )
    bar = tag("div", segments, class_="bar", aria_hidden="true")
    body = [bar, tag("ul", legend, class_="legend")] if total else [tag("p", tag("small", "None."))]
    return tag("section", tag("h2", title), body)


def _table(headings: Sequence[str], rows: Iterable[Sequence[Cell]], anchor: str) -> Markup:
    head = tag("thead", tag("tr", (tag("th", heading, scope="col") for heading in headings)))
    body = (
        tag(
            "tr",
            tag("th", first, scope="row"),
            (tag("td", cell) for cell in rest),
            id=f"{anchor}-{index}",
        )
        for index, (first, *rest) in enumerate(rows)
    )
    return tag("div", tag("table", head, tag("tbody", body)), class_="scroll")


def _record_row(record: RecordEntry, thread: ThreadEntry) -> list[Cell]:
    excerpts = (tag("blockquote", f"{it.id}: {it.text}") for it in record.excerpts if it.text)
    about = [tag("div", record.title), tag("small", record.source), *excerpts]
    exposed = ", ".join(thread.if_source_fell.get(record.id, ())) or "nothing"
    state = _toned("verified" if record.verified else "unverified")
    return [record.id, about, state, "nothing cites it" if record.id in thread.uncited else exposed]


def _thread(thread: ThreadEntry, anchor: str) -> Iterator[Markup]:
    if thread.claims:
        yield picture(thread, anchor)
        rows = (
            [it.id, it.text, _toned(it.backing), _unbroken(it.citations)] for it in thread.claims
        )
        yield _table(["Claim", "Says", "Backing", "Cites"], rows, anchor)
    else:
        yield tag("p", "This thread makes no claims yet.")
    sources = [_record_row(record, thread) for record in thread.records]
    if exposed := thread.if_source_fell.get(TRANSCRIPT):
        sources.append(["§", "The transcript", _toned(TRANSCRIPT), ", ".join(exposed)])
    if sources:
        yield tag("h3", "Sources")
        yield _table(
            ["Id", "Source", "State", "Unsupported if it fell"], sources, f"{anchor}-source"
        )


def _findings(audit: Audit) -> Markup:
    rows = (
        [
            it.id,
            [tag("div", it.claim), tag("small", it.path)],
            "?" if it.confidence is None else f"{it.confidence:.2f}",
            it.status or "?",
            [tag("div", count(len(it.sources), "source")), tag("small", ", ".join(it.sources))],
        ]
        for it in audit.findings
    )
    return _table(["Finding", "Claim", "Confidence", "Status", "Rests on"], rows, "finding")


def _sections(audit: Audit) -> Iterator[tuple[str, str, Iterable[Markup]]]:
    for index, thread in enumerate(audit.threads):
        yield f"thread{index}", f"Thread {thread.id}", _thread(thread, f"thread{index}")
    if audit.findings:
        yield "findings", "Findings by confidence", [_findings(audit)]
    if audit.cases:
        rows = ([case.id, case.gate, case.reason] for case in audit.cases)
        yield "cases", "Case gates", [_table(["Case", "Gate", "Because"], rows, "case")]
    if audit.unreadable:
        yield "unreadable", "Left out", [tag("ul", (tag("li", it) for it in audit.unreadable))]


def page(audit: Audit) -> str:
    sections = list(_sections(audit))
    bars = {
        "Claims": audit.backing_counts(),
        "Quotations": audit.quotes,
        "Concepts": audit.concepts,
    }
    style = Markup(Path(__file__).with_name("page.css").read_text("utf-8"))
    links = (tag("li", tag("a", title, href=f"#{anchor}")) for anchor, title, _ in sections)
    main = tag(
        "main",
        tag("h1", _TITLE),
        tag("nav", tag("ul", links), aria_label="Sections"),
        tag("div", (_bar(title, counts) for title, counts in bars.items()), class_="summary"),
        (tag("section", tag("h2", title), body, id=anchor) for anchor, title, body in sections),
    )
    head = tag("head", Markup(_HEAD), tag("title", _TITLE), tag("style", style))
    return f"<!doctype html>\n{tag('html', head, tag('body', main), lang='en')}\n"
