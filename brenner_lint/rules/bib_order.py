"""The fix that numbers a reference list in the order of its citations."""

import re
from itertools import groupby, pairwise

from brenner_lint.citations.brackets import Bracket, Brackets
from brenner_lint.formats.manuscripts.bibliography import Bibliography
from brenner_lint.settings import Config
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Edit, Unreadable
from brenner_lint.trees.base import MemoryBlob


def _respelt(bracket: Bracket, numbers: set[int]) -> Edit:
    """The same citation with other numbers, in the style that it had."""
    span = bracket.inside.span
    comma, dash = re.search(r"[,;] ?", span.value), re.search(r"[-–—]+", span.value)
    parts: list[str] = []
    for _, pairs in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]}{dash[0]}{run[-1]}"] if dash and len(run) > 1 else run
    return Edit(span.start, span.end, (comma[0] if comma else ", ").join(parts))


def _reads_as(old: Bibliography, edits: list[Edit], meant: list[set[int]]) -> bool:
    """A moved line or a changed number may be read differently, as [0] is taken for an interval."""
    try:
        fixed = Bibliography(File(old.path, MemoryBlob(old.file.text.edited(edits))), Config())
        numbers = [entry.number for entry in fixed.references.entries]
    except Unreadable:
        return False
    cited = [set(bracket.numbers) for bracket in Brackets(fixed).citing]
    return numbers == sorted(old.references.by_number) and cited == meant


def renumbering(bibliography: Bibliography, brackets: Brackets, new: dict[int, int]) -> list[Edit]:
    """Empty where the fix cannot be sure of every number."""
    entries, source = bibliography.references.entries, bibliography.file.text.value
    is_complete = all(set(bracket.numbers) <= new.keys() for bracket in brackets.citing)
    if len(entries) != len(new) or not is_complete or brackets.has_doubtful:
        return []
    slots = [entry.whole.span for entry in entries]
    if any(source[one.end : other.start].strip() for one, other in pairwise(slots)):
        return []  # sorting would move entries past subheadings or prose
    # An entry that cites another is moved whole, and would then cite the wrong one.
    tails = (source[entry.span.end : slot.end] for entry, slot in zip(entries, slots, strict=True))
    if any(
        int(number) in new for tail in tails for number in re.findall(r"\[(\d{1,6})[],-]", tail)
    ):
        return []
    meant = [{new[number] for number in bracket.numbers} for bracket in brackets.citing]
    edits = [
        _respelt(bracket, numbers)
        for bracket, numbers in zip(brackets.citing, meant, strict=True)
        if numbers != set(bracket.numbers)
    ]
    for slot, entry in zip(
        slots, sorted(entries, key=lambda entry: new[entry.number]), strict=True
    ):
        label, whole = entry.span, entry.whole.span
        written = label.value if entry.is_counted else str(new[entry.number])
        moved = source[whole.start : label.start] + written + source[label.end : whole.end]
        edits.append(Edit(slot.start, slot.end, moved))
    return edits if _reads_as(bibliography, edits, meant) else []
