"""The words by which a reference list and its entries are known, in any kind of file."""

import re

PLAIN_TITLES = (
    *("bibliography", "references", "works cited", "literature cited"),
    *("reference list", "references cited", "references and notes", "notes and references"),
    *("literaturverzeichnis", "bibliographie", "références", "referencias", "referências"),
)
TITLES = (*PLAIN_TITLES, "citations", "sources")  # these two may head other things
PARTICLES = (
    *("van", "von", "de", "der", "den", "del", "della", "di", "da", "das", "do", "dos", "du"),
    *("la", "le", "ter", "ten", "te", "el", "al", "bin", "zu", "af"),
)
YEAR = r"(?:1[5-9]|20)[0-9]{2}"
UNDATED = r"n\. ?d\.|[Ii]n press|[Ff]orthcoming|in prep\b(?:aration|\.)?|under review"
ALPHABETIC_LABEL = r"\A\[[^\W\d][^\]\s]{0,9} ?[0-9]{2}[a-z]?\]\s*"  # such as [MR24]
# Not compiled, since most files have no such list.
AFTER_THE_LIST = (
    r"(?i)\W{0,3}(?:(?:acknowledge?ments?|authors?.?s? (?:contributions?|information|biograph\w+)"
    r"|(?:conflicts? of|competing) interests?(?: statement)?|publisher.?s note|funding"
    r"|supp(?:lementa(?:ry|l)|orting) (?:materials?|information|data|figures|tables)"
    r"|(?:figure|table) (?:legends|captions)|figures|tables|open peer review)\s*(?:[:.]|\Z)"
    r"|appendix\b|(?:manuscript )?received:? \w+ \w+,? [0-9]{4}|copyright ©|cite this article"
    r"|submit your)"
)
_DATE = rf"(?<![0-9])(?:{YEAR}(?![0-9])|{UNDATED}|submitted)"
_NAME_FIRST = (
    rf"(?:(?:{'|'.join(PARTICLES)}) )*[^\W\d_a-z][\w'’-]+(?: [\w'’-]+){{0,2}}"
    rf"(?:,? [A-Z]{{1,3}}\b|, [A-Z][a-z]+(?:[.,]| [A-Z]\.)|\.? \(?{YEAR}[a-z]?[).])|[—_–-]{{3}}"
)
_PERSON = (
    r"(?:[^\W\d_a-z][\w'’‐-]*+\.?[ -]?){1,4}"
    rf"(?:(?:{'|'.join(PARTICLES)}) )*+(?<=[ .])[^\W\d_a-z](?![A-Z]{{0,2}}\b)[\w'’‐-]++"
)
_GIVEN_NAME_FIRST = rf"({_PERSON})(?:(?:,|,? and|,? &) {_PERSON}(?:[,.:]| and | \()|,? et al\b)"


def has_date(text: str) -> bool:
    return bool(re.search(_DATE, text))


def starts_with_name(text: str) -> bool:
    """As "Mill, A.", "van Roe DE" and "Mill, Ada." do, and the dashes that repeat a name."""
    return bool(re.match(_NAME_FIRST, text))


def name_after_given_name(text: str) -> str | None:
    """The first author's, of a text that starts as "Ada Mill, Bo Roe" or "A. Mill et al." does."""
    authors = re.match(_GIVEN_NAME_FIRST, text)
    return re.split(r"[ .]", authors[1])[-1] if authors else None


def starts_with_authors(text: str) -> bool:
    """In either order of names. A given name first is the weaker sign."""
    return starts_with_name(text) or bool(name_after_given_name(text))
