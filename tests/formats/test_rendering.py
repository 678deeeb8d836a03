import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from brenner_lint.formats.threads.pack import Pack
from brenner_lint.formats.threads.rendering import render
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.trees.base import MemoryBlob
from tests.project import PACK, RENDERING, ROOT, needs

MARKUP = [
    *"*_`~\\|<>&#[]()!-+=:.1 \n\ta$\"'",
    "<b>",
    "&amp;",
    "```",
    "---",
    "\n\n",
    "    ",
    "é",
    "\r",
    "\xa0",
    "a@b.c",
]
texts = (
    st.lists(st.sampled_from(MARKUP), max_size=14).map("".join)
    | st.text(st.characters(codec="utf-8", exclude_characters="\0"))
).filter(str.strip)
AWKWARD = [
    "a | b <script>x</script> *c* __d__ `e` ~~f~~ [g](h) &amp; \\* #",
    "First.\n\n# Second\n- third\n1. fourth\n```\n> fifth\n===",
    "HLA-B*27 and snake_case, p < 0.05 [1], ~5 at $3 or $4, https://example.org/a_b",
]


def fill(pack, text):
    record = pack["records"][0]
    record |= dict.fromkeys(("title", "date", "source", "relevance", "verification_notes"), text)
    record |= {key: [text] for key in ("authors", "key_findings", "supports")}
    record["excerpts"] = [
        {"anchor": "E1", "verbatim": False, "text": text, "location": text, "note": text}
    ]
    pack["records"] = [record]
    return pack


def rendering_of(text):
    pack = fill(json.loads((ROOT / "fixtures/valid" / PACK).read_bytes()), text)
    return render(Pack(File(PACK, MemoryBlob(json.dumps(pack).encode())), Config()))


def read_back(markdown):
    """All the text that a reader sees, without white space, and the markup that they see."""
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    parts = [part for token in tokens for part in token.children or [token]]
    words = "".join(part.content for part in parts if part.type == "text")
    plain = ("text", "softbreak", "paragraph_open", "paragraph_close")
    return "".join(words.split()), [part.type for part in parts if part.type not in plain]


@settings(max_examples=500)
@given(texts)
@example(AWKWARD[0])
@example(AWKWARD[1])
def test_any_text_in_any_field_reads_back_as_itself(text):
    words, markup = read_back(rendering_of("PLAIN"))
    assert read_back(rendering_of(text)) == (words.replace("PLAIN", "".join(text.split())), markup)


def test_nothing_is_escaped_without_need():
    assert f"**Relevance**: {AWKWARD[2]}\n" in rendering_of(AWKWARD[2])


@pytest.mark.parametrize(
    "formatter",
    [
        ["mdformat"],
        ["mdformat", "--wrap=40"],
        pytest.param(["prettier", "--write"], marks=needs("prettier")),
        pytest.param(["prettier", "--write", "--prose-wrap=always"], marks=needs("prettier")),
    ],
    ids=" ".join,
)
@pytest.mark.parametrize("text", [None, *AWKWARD], ids=["fixture", "inline", "blocks", "science"])
def test_a_formatter_leaves_a_rendering_current(project, formatter, text):
    if text:
        with project.editing(PACK) as pack:
            fill(pack, text)
        project.render()
    before = project.read(RENDERING)
    project.execute(*formatter, RENDERING)
    assert project.read(RENDERING) != before
    assert project.rules(select=("pack/stale-render",)) == []


def test_a_rendering_by_older_tools_is_current(project):
    project.write(RENDERING, project.read(RENDERING).replace("*Note: ", "*") + "\n---\n")
    assert project.rules() == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("24 jars", "~~24~~ jars"),
        ("24 jars", "[24](https://example.org) jars"),
        ("> In all", "In all"),
        ("| Yes |", "| No |"),
        ("too.\n", "too.\n\nMore.\n"),
    ],
)
def test_any_change_of_content_is_stale(project, old, new):
    original = project.read(RENDERING)
    project.replace(RENDERING, old, new)
    assert project.only().path == RENDERING
    assert (project.fix(), project.read(RENDERING)) == ([], original)


def test_an_address_stays_a_link_and_its_escaped_form_stays_current(project):
    address = "https://example.org/pkg/__init__%20~a~.py"
    with project.editing(PACK) as pack:
        pack["records"][1]["source"] = address
    project.render()
    project.replace(RENDERING, f"<{address}>", address.replace("_", "\\_").replace("~", "\\~"))
    assert project.rules() == []
