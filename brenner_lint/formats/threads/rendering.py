"""`evidence.md`: the pack for people to read, and whether an existing one is current."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from brenner_lint import limits
from brenner_lint.formats import escaping
from brenner_lint.formats.threads.pack import LINKS, Excerpt, Pack, Record

_TITLE = "# Evidence Pack:"
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def render(pack: Pack) -> str:
    """The rendering of a well-formed pack."""
    return escaping.with_addresses_linked(content_of(pack))


def content_of(pack: Pack) -> str:
    """The rendering before its addresses are linked. Stored baselines depend on this text."""
    root = pack.root.value
    dates = (("Created", "created_at"), ("Updated", "updated_at"))
    header = [f"> {label}: {root[key]}" for label, key in dates if key in root]
    blocks = [
        f"{_TITLE} {escaping.heading(root['thread_id'])}",
        "\n".join([*header, f"> Records: {len(pack.records)}"]),
    ]
    for record in pack.records:
        blocks += _record(record)
    return "\n\n".join(blocks) + "\n"


def _record(record: Record) -> Iterator[str]:
    fields = record.node.value
    notes = fields.get("verification_notes", "").strip()
    rows = {
        "Type": fields["type"],
        "Authors": "; ".join(fields.get("authors", ())),
        "Date": fields.get("date", ""),
        "Source": fields["source"],
        "Verified": (f"Yes ({notes})" if notes else "Yes") if record.verified else "No",
        **{link.title(): ", ".join(fields.get(link, ())) for link in LINKS},
    }
    table = [f"| {name} | {escaping.cell(text)} |" for name, text in rows.items() if text.strip()]
    yield "---"
    yield f"## {record.id}: {escaping.heading(fields['title'])}"
    yield "\n".join(["| Field | Value |", "|-------|-------|", *table])
    yield f"**Relevance**: {escaping.inline(fields['relevance'])}"
    if findings := [text for text in fields.get("key_findings", ()) if text.strip()]:
        yield "\n- ".join(["**Key Findings**:", *map(escaping.list_item, findings)])
    if record.excerpts:
        yield "### Excerpts"
        yield from map(_excerpt, record.excerpts)


def _excerpt(excerpt: Excerpt) -> str:
    fields = excerpt.node.value
    kind = "verbatim" if excerpt.verbatim else "paraphrased"
    location = escaping.inline(fields.get("location", ""))
    lines = escaping.paragraphs(fields["text"])
    if note := escaping.inline(fields.get("note", ""), in_emphasis=True):
        lines += ["", f"*Note: {note}*"]
    label = f"**{excerpt.id}** ({kind}{location and ', '}{location}):"
    return "\n".join([label, *(f"> {line}".rstrip() for line in lines)])


class Statement(NamedTuple):
    """The words of one heading, paragraph or cell, and what it stands in."""

    context: tuple[str, ...]
    words: str
    line: int  # from 0


def statements(markdown: str) -> list[Statement]:
    """What a rendering says, free of whatever a formatter may change."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": limits.NESTING})
    # An address reads the same whether it is linked or escaped.
    parser.normalizeLinkText = lambda link: link  # type: ignore[method-assign]
    statements: list[Statement] = []
    context: list[str] = []
    line = 0
    for token in parser.enable(["table", "strikethrough"]).parse(markdown):
        line = token.map[0] if token.map else line
        if token.nesting > 0:
            context.append(token.tag)
        elif token.nesting < 0:
            context.pop()
        elif token.type == "inline":
            pieces = [
                " " if part.type.endswith("break") else part.content
                if part.type == "text"
                else f"\0{part.type}{part.content}{part.attrs}\0"
                for part in token.children or ()
                if not part.type.startswith(("em_", "strong_")) and part.markup != "autolink"
            ]  # fmt: skip
            statements.append(Statement(tuple(context), " ".join("".join(pieces).split()), line))
        elif token.type != "hr":
            statements.append(Statement((*context, token.type), token.content, line))
    return statements


def is_own_notes(markdown: str) -> bool:
    """Whether a person wrote an evidence.md, so that replacing it would lose their work."""
    if markdown.startswith(_TITLE) or not markdown.strip():
        return False
    headings = (
        statement for statement in statements(markdown) if statement.context[-1] in _HEADINGS
    )
    first = next(headings, None)
    return first is None or first.context != ("h1",) or not f"# {first.words}".startswith(_TITLE)


def first_difference(
    expected: str, actual: str
) -> tuple[Statement | None, Statement | None] | None:
    """The first statements of two renderings that differ. Either is None where it has ended."""
    if expected == actual:
        return None
    for wanted, present in zip_longest(statements(expected), statements(actual)):
        if wanted is None or present is None or wanted.context != present.context:
            return wanted, present
        # Older tools wrote a note without its label.
        if wanted.words not in (present.words, f"Note: {present.words}"):
            return wanted, present
    return None
