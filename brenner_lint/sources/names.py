"""The words of a name or a title, in the form in which they are compared."""

import re
import unicodedata

from brenner_lint.prose.html_names import unescaped

NOT_NAMES = {"and", "et", "al", "others", "the", "of", "van", "von", "de", "der", "la", "jr"}
_WITHOUT_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "ð": "d"})


def words_in(text: str) -> list[str]:
    """Without markup, case or accents."""
    plain = re.sub(r"</?[A-Za-z][^<>]*>|[{}]", "", unescaped(text))
    letters = unicodedata.normalize("NFKD", plain.casefold()).translate(_WITHOUT_STROKES)
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
