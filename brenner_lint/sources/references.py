"""A reference that may lack an identifier: what kind of work it is, and its name in the lock."""

import hashlib
import re
import unicodedata

from brenner_lint.prose.reference_words import YEAR
from brenner_lint.sources.identifiers import DOI_PREFIX, canonical, is_registered, trimmed
from brenner_lint.sources.source import Genre, Source, Work

SEARCHED = "reference:"  # starts the id of a line in the lock that a search gave

# As BibTeX, CSL, RIS, Hayagriva and a pack call them.
_PAPERS = {
    *("article", "inproceedings", "conference", "article-journal", "paper-conference"),
    *("jour", "ejour", "conf", "cpaper", "paper", "preprint"),
}
_PRIVATE = {"unpublished", "manuscript", "personal_communication", "unpb", "pcomm", "icomm"}
_UNPUBLISHED = (
    r"(?i)\b(?:unpublished|in[ ]prep(?:aration\b(?![ ](?:for|of)\b(?![ ]submi))|\b)|inpreparation"
    r"|submitted|under[ ]review|(?:personal|private)[ ]communication|pers\.?[ ]comm)"
)
_TO_APPEAR = r"(?i)\b(?:in[ ]?press|forthcoming|to[ ]appear)\b"
_PAGES = r"[0-9]\s?\([0-9]+\)[:,]|;\s?[0-9]+:\s?\w?[0-9]|[0-9][,:] ?[0-9]+[-–]+[0-9]"
_IN_A_SERIAL = rf"(?i)\b(?:journal|proc(?:eedings)?|conference|symposium)\b|{_PAGES}"
_NO_PAPER = (
    r"(?i)\b(?:isbn|press|publish(?:ers?|ing)|verlag|books|springer|wiley|routledge|elsevier|crc"
    r"|mcgraw|prentice|addison|o.reilly|\d\w\w[ ]ed(?:ition|n)?|eds|thesis|dissertation|patent"
    r"|tech(?:nical|\.)[ ]rep(?:ort)?|report[ ]no|working[ ]paper|(?:user.?s?|reference)[ ]manual"
    r"|package[ ]version|version[ ]\d|github|blog|wikipedia|accessed|retrieved)\b|\[[\w ]+\]"
)
_LINK = r"(?:https?://|www\.)\S+"
_MENTIONS = {
    "doi": rf"\b({DOI_PREFIX}/[^\s{{}}]+)",
    "arxiv": r"(?i)(?:arxiv(?:\.org)?[:\s./]*+(?:abs/|pdf/)?|\babs/)"
    r"(\d{4}\.\d{4,5}(?:v\d+)?|[a-z.-]+/\d{7}(?:v\d+)?)\b",
    "pmid": r"(?i)\bpmid:?\s*(\d+)",
    "url": r"(https?://[^\s{}]+)",
}
_OF_ANOTHER_WORK = r"(?i)errat|correct|corrig|comment|repl[yi]|retract|\bsee\b|review|suppl|data"
_FEWEST_WORDS = 4


def genre_of(type: str, *, about: str = "", has_isbn: bool = False) -> Genre:
    """`about` is what an entry says apart from its title, such as its journal and its notes."""
    if type.lower() in _PRIVATE or (about and re.search(_UNPUBLISHED, about)):
        return Genre.PRIVATE
    is_paper = type.lower() in _PAPERS and not has_isbn and not re.search(_TO_APPEAR, about)
    return Genre.PAPER if is_paper else Genre.OTHER


def typed(text: str) -> Work:
    """An entry of a reference list. Without a year, it is a remark or a link."""
    is_dated = re.search(rf"\b{YEAR}[a-z]?\b", text)
    is_other = re.search(_NO_PAPER, text) and not re.search(_IN_A_SERIAL, text)
    is_paper = is_dated and not is_other and not re.search(rf"{_LINK}|ISBN", text)
    # One that has pages is out, though its title speaks of patients "submitted" to surgery.
    about = "" if re.search(_PAGES, text) else text
    return Work(text=text, genre=genre_of("paper" if is_paper else "", about=about))


def mentioned_in(text: str, *, is_remark: bool = True) -> dict[str, str]:
    """The identifiers, by kind, in some words. A remark may be about another work."""
    found = {kind: re.search(pattern, text) for kind, pattern in _MENTIONS.items()}
    return {
        kind: trimmed(mention[1])
        for kind, mention in found.items()
        if mention and not (is_remark and re.search(_OF_ANOTHER_WORK, text[: mention.start()]))
    }


def _is_described(work: Work) -> bool:
    if not work.text:
        return bool(work.title)
    words = re.sub(rf"(?i){_LINK}|\b(?:accessed|retrieved)\b.*", "", work.text)
    is_plain_link = words != work.text and not re.search(rf"\b{YEAR}", words)
    return not is_plain_link and len(re.findall(r"[^\W\d]+", words)) >= _FEWEST_WORDS


def search_name(source: Source) -> str | None:
    """For a reference that only a search can find. An edit changes it, but not a new layout."""
    if source.work is Work or any(map(is_registered, source.identifiers)):
        return None
    work = source.work()
    if work.genre is Genre.PRIVATE or not _is_described(work):
        return None
    said = work.text or " ".join([work.title, *work.authors, str(work.year)])
    letters = re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", said).casefold())
    return SEARCHED + hashlib.sha256(letters.encode(errors="replace")).hexdigest()[:20]


def lasting_name(source: Source) -> str:
    """The same on every machine, whatever copies it has, until the reference is to another work."""
    registered = next(filter(is_registered, source.identifiers), None)
    written = registered or next(iter(source.identifiers), None)
    return canonical(written) if written else search_name(source) or source.name
