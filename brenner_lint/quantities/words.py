"""Number words, and the stems by which the other words of two texts compare."""

import re
from functools import lru_cache

SMALL = [
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
NUMBER_WORDS = {word: at for at, word in enumerate(SMALL)} | {
    word: 20 + 10 * at for at, word in enumerate(TENS)
}
_WORD = re.compile(r"[^\W\d_][^\W_]*+")
_ENDING = r"(?<=.{3})(?:ies|ied|ing|ed|es|s|e|ly|y)\Z"
_STEM_LENGTH = 7
_SMALL_WORDS = {
    *("a", "an", "the", "of", "in", "on", "at", "to", "for", "from", "by", "with", "without"),
    *("and", "or", "but", "as", "is", "are", "was", "were", "be", "been", "being", "has", "have"),
    *("had", "it", "its", "this", "that", "these", "those", "which", "who", "whom", "than", "then"),
    *("also", "not", "no", "we", "our", "they", "their", "there", "such", "can", "may", "might"),
    *("will", "would", "do", "does", "did", "into", "per", "et", "al", "both", "each", "all"),
}


@lru_cache(1 << 16)
def _stem(word: str) -> str:
    return re.sub(_ENDING, "", word)[:_STEM_LENGTH]


def stems(text: str) -> list[str]:
    return [_stem(word) for word in _WORD.findall(text.lower()) if word not in _SMALL_WORDS]
