"""Differences of typesetting, which leave a quotation the same."""

import re

from brenner_lint.matching.skeleton import DASHES

# Scripts that are written without spaces: Thai, Lao, Myanmar, Khmer, Japanese and Chinese.
UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uff9f"
    "\U00020000-\U0003ffff"
)

_SAME = str.maketrans(
    {
        **dict.fromkeys('"“”„‟‘’‚‛«»‹›′″ʼ´', "'"),
        **dict.fromkeys(DASHES, "-"),
        **dict.fromkeys("*`\u200b\u200c\u200d\u2060\ufeff", ""),
        "ﬀ": "ff",
        "ﬁ": "fi",
        "ﬂ": "fl",
        "ﬃ": "ffi",
        "ﬄ": "ffl",
        "ﬅ": "st",
        "ﬆ": "st",
        "⩽": "≤",
        "≦": "≤",
        "⩾": "≥",
        "≧": "≥",
        "µ": "μ",
        "…": "...",
        "∆": "Δ",
    }
)
_REWRITES = (
    (r"\xad\s*|\\(?=[^\w\s])|(?<![^\W_])_+|_+(?![^\W_])|</?(?:[biu]|em|strong)>", ""),
    (r"(?<=[0-9])[·⋅](?=[0-9])", "."),
    (r"--+", "-"),
    (r"''", "'"),
)
_HYPHEN = r"(?<=\w)(-\s*)(?=\w)"
_LINE_END = "line end"


def with_plain_marks(text: str) -> str:
    """With one kind of dash and of quotation mark, and no ligatures."""
    return text.translate(_SAME)


def _plain(text: str) -> tuple[str, dict[int, str]]:
    """The text without its typesetting and hyphens, and where which kind of hyphen stood."""
    text = with_plain_marks(text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    if not text.isascii():
        text = re.sub(rf"(?<=[{UNSPACED}])\s+|(?<!\s)\s+(?=[{UNSPACED}])", "", text)
    first, *rest = re.split(_HYPHEN, text)
    pieces, hyphens = [re.sub(r"\s+", " ", first)], {}
    length = len(pieces[0])
    for hyphen, piece in zip(rest[::2], rest[1::2], strict=True):
        hyphens[length] = _LINE_END if "\n" in hyphen else hyphen[:2].replace("\t", " ")
        pieces.append(re.sub(r"\s+", " ", piece))
        length += len(pieces[-1])
    return "".join(pieces), hyphens


def is_same(quoted: str, original: str) -> bool:
    if quoted == original:
        return True
    (ours, our_hyphens), (theirs, their_hyphens) = _plain(quoted), _plain(original)
    if ours[:1].lower() != theirs[:1].lower() or ours[1:] != theirs[1:]:
        return False
    # A hyphen at the end of a line may be part of the word or not.
    kinds = ({our_hyphens.get(at), their_hyphens.get(at)} for at in {*our_hyphens, *their_hyphens})
    return all(len(pair) == 1 or _LINE_END in pair for pair in kinds)
