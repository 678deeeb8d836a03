"""A formula in MathML, or in Word's own markup, as people would type it on one line."""

import re
from xml.etree.ElementTree import Element

from brenner_lint.matching.signs import GARBLED
from brenner_lint.prose.builder import raised

_IN_A_ROW = {
    *("math", "semantics", "mrow", "mstyle", "mpadded", "mi", "mn", "mo", "mtext", "ms", "mspace"),
    *("oMathPara", "oMath", "r", "t", "e", "num", "den", "sup", "sub", "deg", "func", "fName"),
    *("box", "ins", "moveTo"),
}
_UNSEEN = {"annotation", "annotation-xml", "mphantom", "del", "moveFrom"}
_INVISIBLE_OPERATORS = dict.fromkeys(range(0x2061, 0x2065))


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\w.]*", text) else f"({text})"


def _in_a_row(parts: list[str]) -> str:
    """With a space where two numbers would run together, as in a mixed number."""
    text = ""
    for part in parts:
        is_apart = text[-1:].isdigit() and re.match(r"[0-9]+/", part)
        text += f" {part}" if is_apart else part
    return text


def _lowered(base: str, index: str) -> str:
    return base + (GARBLED if base[-1:].isdigit() else "") + index


def _bracketed(element: Element, parts: list[str]) -> str:
    def sign(in_mathml: str, in_word: str, usual: str) -> str:
        given = element.find(f"dPr/{in_word}")
        return element.get(in_mathml, usual) if given is None else given.get("val", "")

    inner = sign("separators", "sepChr", ",")[:1].join(parts)
    return sign("open", "begChr", "(") + inner + sign("close", "endChr", ")")


def on_one_line(element: Element) -> str:
    """What has no such form, such as a matrix, has `GARBLED` between its parts."""
    shown = (part for part in element if part.tag not in _UNSEEN and not part.tag.endswith("Pr"))
    parts = list(map(on_one_line, shown))
    match element.tag, parts:
        case tag, _ if tag in _IN_A_ROW:
            own = element.text or ""
            own = own if tag in ("t", "mtext") else own.strip()
            return own.translate(_INVISIBLE_OPERATORS) + _in_a_row(parts)
        case "mfrac" | "f", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msup" | "sSup", [base, power]:
            return base + raised(power, base)
        case "msub" | "sSub", [base, index]:
            return _lowered(base, index)
        case "msubsup" | "sSubSup", [base, index, power]:
            return _lowered(base, index) + raised(power, index)
        case ("msqrt", _) | ("rad", ["", _]):
            return f"√{_grouped(_in_a_row(parts))}"
        case "mfenced" | "d", _:
            return _bracketed(element, parts)
    return GARBLED.join(["", *parts, ""])
