"""Small pieces of English for messages."""

from collections.abc import Iterable, Sequence


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(part: int, whole: int) -> str:
    """Rounded down, so that a rate just under a threshold never reads as meeting it."""
    return f"{part * 1000 // whole / 10:g}%"


def listed(items: Sequence[str], conjunction: str = "and", most: int = 12) -> str:
    if len(items) > most:
        return f"{', '.join(items[:most])} {conjunction} {len(items) - most:,} more"
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def not_checked(names: Sequence[str], reason: str, aside: str = "") -> str:
    """One note for all the files that one reason kept from being checked."""
    verb = "was not checked:" if len(names) == 1 else "were not checked: for each,"
    return f"{listed(names, most=5)}{aside} {verb} {reason}"


def shortened(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def with_ellipses(text: str, *, before: bool, after: bool) -> str:
    """Shows at which ends a piece of a longer text was cut."""
    if before:
        text = f"… {text}"
    return f"{text} …" if after else text


def quoted(text: str, length: int = 60) -> str:
    return f'"{shortened(text, length)}"'


def one_line(text: str) -> str:
    return " ".join(text.split())


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.75) -> str | None:
    """The choice that `word` is most likely a misspelling of."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold()[:200], by_folded, n=1, cutoff=cutoff)
    return by_folded[close[0]] if close else None


def did_you_mean(word: str, choices: Iterable[str], cutoff: float = 0.75) -> str:
    """A clause to append to a message, or nothing."""
    choice = nearest(word, choices, cutoff)
    return f"; did you mean {quoted(choice)}?" if choice and choice != word else ""
