"""Where sentences end, in prose that is full of "et al.", "Fig. 2" and "p. 3"."""

import re
from collections.abc import Iterator

from brenner_lint.matching.signs import ASIDE, LOCATOR

_ABBREVIATIONS = {
    *("al", "approx", "art", "ca", "cf", "ch", "chap", "co", "dr", "ed", "eds", "eq", "eqn", "eqs"),
    *("esp", "etc", "excl", "ff", "fig", "figs", "ibid", "inc", "incl", "jr", "ltd", "mr", "mrs"),
    *("ms", "no", "nos", "p", "para", "pp", "prof", "ref", "refs", "resp", "sec", "sect", "sp"),
    *("spp", "sr", "st", "suppl", "tab", "trans", "viz", "vol", "vs"),
}
# These end a sentence as often as not, so a capital after them decides.
_MAY_END = {"art", "co", "etc", "ms", "no", "sec"}
_END = re.compile(
    rf"""(?P<stop>[.!?]++) ["”’»)\]*_]*+ (?:[ ]?[{ASIDE}{LOCATOR}]++)*+ (?=\s)
       | [。！？][」』”]?
       | \n(?=[ \t]*+(?:\*\*|__)[^*_\n:]{{1,60}}(?:(?:\*\*|__)[ ]?:|:(?:\*\*|__)))""",
    re.VERBOSE,
)
_NEXT = re.compile(r"""\s++["“‘«(\[*_]*+(.?)""")
_LOWER_NAME = re.compile(r"[a-z]{1,2}[A-Z0-9]")  # "pH" and "p53" may start a sentence
_LAST_WORD = re.compile(r"(?:[^\W\d_]+\.)*[^\W\d_]+\Z")


def _is_end(text: str, match: re.Match[str]) -> bool:
    if not match["stop"]:
        return True
    following = _NEXT.match(text, match.end())
    first = following[1] if following else ""
    if following and first.islower() and not _LOWER_NAME.match(text, following.start(1)):
        return False
    word = _LAST_WORD.search(text, max(match.start() - 12, 0), match.start())
    if match["stop"] != "." or not word or match[0] != ".":
        return True
    if word[0].lower() in _MAY_END:
        return first.isupper()
    is_initial = (
        len(word[0]) == 1
        and word[0].isupper()
        and not text[word.start() - 1 : word.start()].strip()
    )
    return not (is_initial or "." in word[0] or word[0].lower() in _ABBREVIATIONS)


def sentence_ends(text: str) -> Iterator[int]:
    """Of one block. The last is the end of the text."""
    for match in _END.finditer(text):
        if _is_end(text, match):
            yield match.end()
    yield len(text)
