"""Finds each year in prose that names stand before: "(Mill & Roe, 2024)", "Mill et al. (2024)"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from brenner_lint.matching.signs import GARBLED
from brenner_lint.prose.reference_words import PARTICLES, UNDATED, YEAR

_DATE = re.compile(
    rf"(?<![\w.:/§#$£€=–-])(?:{YEAR}/|\[{YEAR}\]\s)?(?P<year>{YEAR}[a-z]?|(?:{UNDATED})(?:-[a-z])?)"
    r"(?![\w%/]|[.,][0-9]{1,3}\b|\.[0-9]|[-–][0-9])"
)
_ANOTHER_DATE = re.compile(
    rf"(?:,\s*|;\s*|,?\s(?:and|&)\s)(?P<year>{YEAR}[a-z]?|{UNDATED}|(?<!;\s)[a-h])(?=\s*[,;)\]])"
)
_INITIALS = r"\s\[[A-Z]{2,10}\]"  # that a group is known by from here on
_BEFORE_THE_YEAR = re.compile(
    rf"(?:{_INITIALS}|['’]s?)?[*_]*(?P<comma>\s?,)?\s*(?P<bracket>[(\[]\s*)?\Z"
)
ET_AL = r"[*_]*(?:et\.?\s*al\b\.?|(?:and|&)\s(?:colleagues|co-?workers|others))[*_]*"
_TOKEN = re.compile(rf"{ET_AL}|(?:[^\W\d_]|[{GARBLED}´¨])[\w'’´¨{GARBLED}\u0300-\u036f‐-]*\.?|\S")
_JOINERS = {",", "&", "and", "und", "et", "y"}
_WITHIN_A_NAME = {*PARTICLES, "of", "for", "the", "on", "in"}
_LEAD_IN = re.compile(
    r"(?i)(?:[(\[;]|\b(?:see|also|cf|e\.\s?g|i\.\s?e|example|cited\sin|reviewed\s(?:in|by)|after)\b)"
    r"[\s.,:]*\Z"
)
_PAGE_AND_END = re.compile(r"(?:[,:]\s?[^()\[\];]{1,30})?\s*[)\]]")
_BEFORE_AN_AUTHOR = re.compile(r"(?i)\b(?:by|see|according\sto|following|cf\.)\s+\Z")
_BEFORE_A_PLACE = re.compile(r"(?i)\b(?:in|at|from|for|of|to|on|between|across|with)\s+\Z")
_VERB = re.compile(
    r"\s+(?:(?:also|\w+ly)\s)?(?:[a-z]{3,}ed|found|saw|wrote|said|took|gave|made|put|thought"
    r"|(?:find|show|argue|report|suggest|note|write|claim|propose|describe|state)s?)\b"
)
_NO_AUTHORS = {
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep"),
    *("sept", "oct", "nov", "dec", "spring", "summer", "autumn", "fall", "winter", "christmas"),
    *("version", "release", "edition", "windows", "office", "excel", "word", "matlab", "stata"),
    *(
        "table",
        "figure",
        "fig",
        "study",
        "experiment",
        "wave",
        "year",
        "census",
        "act",
        "copyright",
    ),
    *("accessed", "retrieved", "updated", "published", "revised", "since", "until", "from", "in"),
}
_SENTENCE_OPENERS = {
    *("in", "as", "see", "also", "following", "while", "although", "though", "when", "both"),
    *("after", "like", "unlike", "but", "and", "for", "by", "from", "since", "if", "because"),
    *("whereas", "however", "thus", "indeed", "recently", "similarly", "finally", "moreover"),
}
_REACH = 160
_LONGEST_BRACKET = 1500


class Date(NamedTuple):
    start: int
    end: int
    year: str  # with any letter, such as "2019b"


class Mention(NamedTuple):
    starts: list[int]  # where its first author may start, the earliest first
    end: int  # of its names
    dates: list[Date]
    evident_start: int | None  # set where its form alone shows that it cites
    lacks_comma: bool  # in brackets, as in "(Mill 2024)" and "(Berlin 2019)"


def _is_name(word: str) -> bool:
    first = word[0]
    return first.isupper() or first == GARBLED or bool(re.match(r"(?:d|l|al|el)['’-][A-Z]", word))


def _names_before(text: str, floor: int, end: int) -> list[re.Match[str]]:
    """The longest run of names, and of the words that join names, that ends at an offset."""
    tokens = list(_TOKEN.finditer(text, max(floor, end - _REACH), end))
    first = len(tokens)
    for index in reversed(range(len(tokens))):
        word, is_last = tokens[index][0], index == len(tokens) - 1
        ends_sentence = word.endswith(".") and len(word) > 3 and word not in ("Inc.", "Ltd.")
        if re.fullmatch(ET_AL, word) and is_last:
            continue
        if (_is_name(word) and not ends_sentence) or (word in PARTICLES and first == index + 1):
            first = index
        elif is_last and word.isalpha() and word not in _JOINERS | _WITHIN_A_NAME:
            return tokens[-1:]  # a group in lower case, or a name such as "boyd"
        elif is_last or word not in _JOINERS | _WITHIN_A_NAME:
            break
    return tokens[first:]


def _is_in_brackets(text: str, floor: int, offset: int) -> bool:
    depth = 0
    for bracket in reversed(
        re.findall(r"[][()]", text[max(floor, offset - _LONGEST_BRACKET) : offset])
    ):
        if (depth := depth + (1 if bracket in ")]" else -1)) < 0:
            return True
    return False


def _role(word: str) -> str:
    """One character for its part in a byline. "van Roe, Ng & Oat" is then "pN,N&N"."""
    if re.fullmatch(ET_AL, word):
        return "E"
    if word in _JOINERS:
        return "," if word == "," else "&"
    if word in PARTICLES:
        return "p"
    is_common = word.lower() in _SENTENCE_OPENERS or word.lower() in _NO_AUTHORS
    is_code = word.isupper() or re.search("[0-9]", word)
    return "N" if _is_name(word) and not (is_common or is_code) else "x"


def _evident_start(names: list[re.Match[str]], is_narrative: bool, after: int) -> int | None:
    """Where the byline starts, if nothing but authors would be written in this way."""
    text, shape = names[0].string, "".join(_role(name[0]) for name in names)
    name = "p*N" if is_narrative else "p*N(?:p*N){0,2}"
    byline = re.search(
        rf"(?:{name},?E|{name}(?:(?:,{name}){{2,}},?|,{name},|)&{name}|{name})\Z", shape
    )
    if not byline:
        return None
    start = names[byline.start()].start()
    before = text[max(start - 30, 0) : start]
    if byline[0].endswith("E"):
        return start
    if re.search(rf"{ET_AL},?\s*\(\Z", before):
        return None  # as in "Mill et al. (Tea Letters, 2024)"
    if not is_narrative:
        return start if _LEAD_IN.search(before) and re.match(r"\s*[)\];,:]", text[after:]) else None
    is_part = shape[: byline.start()].endswith("N") or re.search(r"(?i)\bthe\s+\Z", before)
    is_pair = "&" in byline[0] and not _BEFORE_A_PLACE.search(before)
    is_author = is_pair or _BEFORE_AN_AUTHOR.search(before) or _VERB.match(text, after)
    return start if is_author and not is_part else None


def _dates_from(first: re.Match[str], is_narrative: bool) -> list[Date]:
    text, dates = first.string, [Date(*first.span(), first["year"])]
    while another := _ANOTHER_DATE.match(text, dates[-1].end):
        year = another["year"]
        if len(year) == 1 and not dates[-1].year[-1].isalpha():
            break
        dates.append(
            Date(*another.span("year"), dates[-1].year[:4] + year if len(year) == 1 else year)
        )
    if is_narrative and (end := _PAGE_AND_END.match(text, dates[-1].end)):
        dates[-1] = dates[-1]._replace(end=end.end())
    return dates


def mentions(text: str, start: int, end: int) -> Iterator[Mention]:
    """Those of one block."""
    floor = start
    for date in _DATE.finditer(text, start, end):
        gap = _BEFORE_THE_YEAR.search(text, max(floor, date.start() - 20), date.start())
        if (
            date.start() < floor
            or not gap
            or not (names := _names_before(text, floor, gap.start()))
        ):
            continue
        is_narrative, has_et_al = bool(gap["bracket"]), re.fullmatch(ET_AL, names[-1][0])
        is_joint = has_et_al or any(name[0] == "&" for name in names)
        is_bracketed = is_narrative or _is_in_brackets(text, start, date.start())
        if not (is_bracketed or is_joint):
            continue
        dates = _dates_from(date, is_narrative)
        floor = dates[-1].end
        starts = [
            name.start()
            for before, name in zip(["", *(name[0] for name in names)], names, strict=False)
            if name[0] not in _JOINERS and not re.fullmatch(ET_AL, name[0])
            # In "PCA and Mill (2024)" the last name may be the first author. After "&" it is not.
            if before != "&" and (is_narrative or before not in _JOINERS - {","})
        ]
        # Outside brackets it may well be the start of a reference, which describes itself.
        evident = _evident_start(names, is_narrative, floor) if is_bracketed else None
        lacks_comma = not (is_narrative or has_et_al or gap["comma"])
        yield Mention(starts, gap.start(), dates, evident, lacks_comma)
