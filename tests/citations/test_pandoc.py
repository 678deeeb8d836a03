"""The keys that we find are those that real pandoc finds."""

import json
import random
import re

import pytest

from tests.project import needs

# Each KEY becomes a key of its own. Some of these are citations, and some only look like them.
PHRASES = [
    *(
        "[@KEY]",
        "[see @KEY, p. 3; also @KEY]",
        "@KEY",
        "@KEY [p. 3]",
        "[-@KEY]",
        "-@KEY",
        "(@KEY, 2)",
    ),
    *("@{KEY}", "@KEY's", "@KEY.", "@KEY:", "*@KEY*", "**[@KEY]**", '"@KEY"', "[@KEY,\n@KEY]"),
    *("`@KEY`", "``a ` @KEY``", "$a@KEY$", "$$@KEY$$", "$5 [@KEY] or $6", "a@KEY", "\\@KEY"),
    *("<!-- [@KEY] -->", "<https://example.org/@KEY>", "[a](https://example.org/@KEY)"),
    *("^[As @KEY says.]", "![By @KEY](a.png)", '<span title="@KEY">a</span>', "<b>@KEY</b>"),
    *("\\index{a!b@KEY c!@KEY}", 'an [a]{.b c="@KEY"}', "rye", "rose early,", "50%", "a & b"),
]
BLOCKS = [
    *("{}", "{}", "## {}", "> Text {}", "- Text {}\n- Text {}", "1. Text {}\n\n   Text {}"),
    *("```\n{}\n```", "~~~ r\n{}\n~~~", "Text\n\n    {}", "::: note\nText {}\n:::"),
    "Text[^NOTE]\n\n[^NOTE]: Text {}\n\n    Text {}",
]
SHAPES = ["k{}", "K_{}a", "k{}:b", "k-{}.c", "{}k", "ké{}", "k{}/d"]


def document(rng):
    def phrases(_):
        return "A " + " ".join(rng.choices(PHRASES, k=rng.randint(1, 4)))

    def block(number):
        form = rng.choice(BLOCKS).replace("NOTE", f"n{number}")
        text = re.sub(r"\{\}", phrases, form)
        return text.replace(",\n@", ", @") if form != "{}" else text

    numbers = iter(range(10**6))
    body = "\n\nText\n\n".join(map(block, range(60)))
    body = re.sub("KEY", lambda _: rng.choice(SHAPES).format(next(numbers)), body)
    return f"---\nreferences: [{{id: known}}]\n---\n\n[@known]\n\n{body}\n"


def cited(value):
    if isinstance(value, dict) and "citationId" in value:
        yield value["citationId"]
    for inner in (
        value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    ):
        yield from cited(inner)


@needs("pandoc")
@pytest.mark.parametrize("seed", range(8))
def test_generated_documents(empty, seed):
    empty.write("a.md", document(random.Random(seed)))
    tree = json.loads(empty.execute("pandoc", "--to=json", "a.md").stdout)
    theirs = set(cited(tree["blocks"])) - {"known"}
    ours = {
        problem.message.split('"')[1]
        for problem in empty.check(select=("cite/unknown-key",)).problems
    }
    assert len(theirs) > 50
    assert ours == theirs
