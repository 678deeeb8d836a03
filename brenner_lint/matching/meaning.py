"""Where a small difference changes what is said: edges, signs, units and negations."""

import re
from enum import Enum, auto

from brenner_lint.matching.signs import RAISED, SUPERSCRIPTS
from brenner_lint.matching.skeleton import DASHES, Skeleton
from brenner_lint.matching.typography import UNSPACED
from brenner_lint.matching.units import SYMBOL

_DASH = f"[{DASHES}]"
_AFTER_NUMBER = r"[0-9/°][\s-]{0,20}[µμ]?\Z"
_NEGATIVE_WORDS = r"(?i)cannot|not|no[nr]e?|never|neither|nothing|without|\w+(?:n['’]t|less)"
_NEGATING_PREFIX = rf"(?i)\b(?:non{_DASH}\s*|(?:un|in|im|ir|il|dis|a){_DASH}[ \t]*\r?\n\s*)\Z"
_GROUPING = "[ \xa0\u2009\u202f]"
# A ">" that starts a line is a block quote, and one after a letter or a dash is a tag or an arrow.
_SPACED_COMPARISON = r"(?:[<≤≥⩽⩾≈±]|[<>]/?=|[^\s>][ \xa0]>)[ \xa0\u2009]\Z"
_CONTEXT = 40


class Edge(Enum):
    CLEAN = auto()
    SHORT = auto()  # the last word is cut short
    BROKEN = auto()


def _is_spaced_letter(character: str) -> bool:
    """Whether a character is part of a word whose edges can be seen."""
    if character.isascii():
        return character.isalnum()
    return bool(re.match(rf"(?![{UNSPACED}])[\w\xad\u0300-\u036f]", character))


def _starts_glued_word(text: str, at: int) -> bool:
    """Extracted text glues headings on, as in "ResultsThe"."""
    before = text[max(at - 3, 0) : at]
    return text[at].isupper() and len(before) == 3 and before.isalpha() and before.islower()


def _is_later_group(before: str, after: str) -> bool:
    """Whether `after` starts with the 000 of "5 000". An ordinary space may part two numbers."""
    space = re.search(rf"(?<![0-9.])[0-9]{{1,3}}({_GROUPING})\Z", before)
    is_group = space is not None and bool(re.match(r"[0-9]{3}(?![0-9])", after))
    return is_group and (after[0] == "0" or not before.endswith(" "))


def starts_cleanly(text: str, start: int) -> bool:
    first, before = text[start], text[max(start - _CONTEXT, 0) : start]
    if first.isdigit() or first == ".":
        if re.search(rf"(?:[0-9](?:[.,·^]|{_DASH})?|[<>≤≥⩽⩾~≈+±$€£¥]|[<>]/?=)\Z", before):
            return False
        after = text[start : start + 4]
        if re.search(_SPACED_COMPARISON, before) or _is_later_group(before, after):
            return False
    elif re.search(_NEGATING_PREFIX, before) or re.search(r"\xad\s*\Z", before):
        return False
    if _is_spaced_letter(first) and _is_spaced_letter(before[-1:]):
        return _starts_glued_word(text, start)
    return True


def ending(text: str, end: int) -> Edge:
    before, after = text[max(end - _CONTEXT, 0) : end], text[end : end + _CONTEXT]
    after = re.sub(r"\A(?:\xad\s*)+", "", after)  # a soft hyphen joins what follows it
    if before[-1].isdigit():
        if re.match(rf"[.,·^][0-9]|{_DASH}[0-9]|[%‰°+⁺⁻]|[{SUPERSCRIPTS}]", after):
            return Edge.BROKEN
        is_first_group = re.search(r"(?<![0-9.])[0-9]{1,3}\Z", before)
        if is_first_group and re.match(rf"{_GROUPING}[0-9]{{3}}(?![0-9])", after):
            return Edge.BROKEN
        is_cut = _is_spaced_letter(after[:1]) and not re.match(r"[A-Z][a-z]{2}", after)
        return Edge.BROKEN if is_cut else Edge.CLEAN
    if not _is_spaced_letter(before[-1]):
        return Edge.CLEAN
    stem = re.split(r"[\W\d_]", before)[-1]
    after = re.sub(rf"\A{_DASH}(?=[ \t]*\r?\nnot\b)\s*", "", after)
    rest = re.split(r"[^\w'’]", after)[0].rstrip("'’_")
    if rest and re.fullmatch(_NEGATIVE_WORDS, stem + rest):
        return Edge.BROKEN
    is_short = _is_spaced_letter(after[:1]) and not _starts_glued_word(before + after, len(before))
    if re.search(_AFTER_NUMBER, before.removesuffix(stem)):
        is_unit = re.fullmatch(SYMBOL, stem.replace("l", "L").replace("moL", "mol"))
        if is_short and (is_unit or len(stem + rest) <= 3 or re.match("milli|micro|kilo", stem)):
            return Edge.BROKEN
        if is_unit and re.match(r"/\w|[⁻^]", after):
            return Edge.BROKEN
    return Edge.SHORT if is_short else Edge.CLEAN


def _minus_before(text: str, start: int) -> bool | None:
    """Whether a number has a minus sign. None is a dash that could be either."""
    before = text[max(start - 4, 0) : start]
    if re.search(rf"\+/{_DASH}\Z", before):
        return False
    if before.endswith("⁻") or re.search(r"(?:\A|[^\w)\]%–—-])[-‐‑–−][$€£]?\Z", before):
        return True
    if re.search(r"[=<>] ?[-–−] \Z", before):
        return True
    return None if re.search(rf"{_DASH}\s*\Z", before) else False


def _minus_after(text: str, end: int) -> bool | None:
    """The same for a marker such as "CD4-"."""
    if not re.match(rf"\s?{_DASH}", text[end : end + 2]):
        return False
    is_marker = re.search(r"[A-Z][A-Za-z]?[0-9]*\Z", text[max(end - 6, 0) : end])
    is_sign = re.match(r"[-−⁻](?:[)/]| (?!\s|and\b|or\b|to\b))", text[end : end + 8])
    return True if is_marker and is_sign else None


def _is_raised(text: str, start: int) -> bool | None:
    """Whether a number is a superscript. None where markup may stand for one, as in "m^2"."""
    if text[start] in SUPERSCRIPTS:
        return True
    before = text[max(start - 8, 0) : start]
    return None if re.search(rf"(?:[\^({RAISED}]|<sup>)[{{(+]?{_DASH}?\Z", before) else False


def _are_other_units(quoted: str, original: str, before: str) -> bool:
    ours, theirs = quoted.replace("l", "L"), original.replace("l", "L")
    if ours == theirs or ours.lower() != theirs.lower():
        return False
    if not all(re.fullmatch(SYMBOL, word.replace("moL", "mol")) for word in (ours, theirs)):
        return False
    return bool(re.search(_AFTER_NUMBER, before) or re.search("[a-z][A-Z]", f"{ours} {theirs}"))


def keeps_signs_and_units(quote: Skeleton, source: Skeleton, position: int) -> bool:
    """Compare token by token, where the quotation's key stands at `position` in the source's."""
    ours, theirs = quote.text, source.text
    for index, (start, end) in enumerate(zip(quote.starts, quote.ends, strict=True)):
        their_start = source.start_of(position + quote.key_starts[index])
        their_end = source.end_of(position + quote.key_ends[index])
        if their_start is None or their_end is None:
            continue
        word, original = ours[start:end], theirs[their_start:their_end]
        signs = []
        if index < len(quote.starts) - 1 and not word[-1].islower():
            signs.append({_minus_after(ours, end), _minus_after(theirs, their_end)})
        before = theirs[max(their_start - _CONTEXT, 0) : their_start]
        if word[-1].isdigit():
            signs.append({_minus_before(ours, start), _minus_before(theirs, their_start)})
            signs.append({_is_raised(ours, start), _is_raised(theirs, their_start)})
        if {True, False} in signs or _are_other_units(word, original, before):
            return False
    return True
