"""The quick patterns for plain blocks agree with markdown-it."""

from hypothesis import given, settings
from hypothesis import strategies as st

from brenner_lint.syntax.markdown_blocks import BlockReader, block_parser
from brenner_lint.syntax.text import Text

STARTS = [
    *("", "", "", " ", "   ", "    ", "\t", "> ", "- ", "* ", "+ ", "1. ", "2) ", "2020 "),
    *("# ", "## ", "####### ", "#", "**", "*", "_", "| ", "\xa0", "\f"),
]
RESTS = [
    *("", "", "", "rye", "rye flour #", "**Claim**: it", "---", "===", "***", "* *", "```", "~~~"),
    *("<!-- a", "b -->", "<div>", "<pre>", "</pre>", "[a]: /b", "[^n]: note", '"title"', ":::"),
]
LINES = st.builds(str.__add__, st.sampled_from(STARTS), st.sampled_from(RESTS))


@settings(max_examples=1500)
@given(st.lists(LINES | st.just("") | st.just("Plain words."), max_size=12))
def test_blocks_are_those_that_markdown_it_finds(lines):
    text = Text("a.md", "\n".join(lines))
    source, definitions = text.value.replace("#\xa0", "# "), {}
    tokens = block_parser("]:" in source).parse(source, definitions)
    reader = BlockReader(text)
    assert reader.blocks(0) == list(reader.from_tokens(tokens))
    assert reader.definitions == definitions
