"""One spelling for each source, however it was written."""

import hashlib
import os
import re
import unicodedata
from functools import lru_cache
from urllib.parse import unquote

from brenner_lint import paths

DOI_PREFIX = r"10\.[0-9]{4,9}(?:\.[0-9]+)*"  # the registrant's part, before the slash
_HOST = r"(?:https?://)?(?:www\.)?"
_DOI = re.compile(
    rf"(?:doi[:\s]\s*)?(?:{_HOST}(?:dx\.)?doi\.org/)?({DOI_PREFIX}/\S+)", re.IGNORECASE
)
_PMID = (
    rf"(?:pmid:?\s*|pubmed:|{_HOST}(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pubmed"
    r"|europepmc\.org/(?:article|abstract)/med)/)"
    r"(\d+)/?"
)
_PMCID = (
    rf"(?:pmc(?:id)?:\s*|"
    rf"{_HOST}(?:pmc\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/pmc"
    r"|europepmc\.org)/(?:articles?|abstract)/(?:pmc/)?|(?=pmc\d))(?:pmc)?(\d+)(?:\.\d+)?(?:/.*)?"
)
_SHORT_DOI = rf"(?:(?:short)?doi:\s*|{_HOST}(?:dx\.|short)?doi\.org/)(10/[a-z0-9]+)"
_ARXIV = (
    rf"(?:arxiv[:\s]\s*|{_HOST}(?:export\.)?arxiv\.org/(?:abs|pdf|html)/|doi:10\.48550/arxiv\.)?"
    r"(?:(\d{4}\.\d{4,5})|([a-z-]+)(?:\.[a-z]{2}|(?<=cond-mat)\.[a-z-]+|(?<=physics)\.[a-z-]+)?"
    r"(/\d{7}))(?:v\d+)?(?:\.pdf)?/?"
)
_URL = r"(?i)(?:https?://(?:www\.)?|www\.)([^/?#\s]+)([^?#]*)(?:\?([^#]*))?(?:#.*)?"

_SCHEME = re.compile(r"(?!file://)[A-Za-z][\w+.-]+:")
_LONGEST_STEM = 200
REGISTERED_KINDS = ("doi", "pmid", "pmcid", "arxiv")


@lru_cache(16_384)
def canonical(source: str) -> str:
    """Such as `doi:…` or `pmid:…`, an address without its scheme, or else the text itself."""
    source = source.strip().removeprefix("<").removesuffix(">")
    if not source.startswith(("doi:", "PMID:")) and (url := re.fullmatch(_URL, source)):
        host, path = url[1].lower(), url[2].rstrip("/")
        query = "&".join(
            part for part in (url[3] or "").split("&") if part and not part.startswith("utm_")
        )
        return _registered(host + unquote(path)) or host + path + (query and f"?{query}")
    if registered := _registered(source):
        return registered
    return paths.composed(source.replace("\\", "/")).removeprefix("file://").removeprefix("./")


@lru_cache(16_384)
def is_registered(source: str) -> bool:
    """Whether a registry can say what this is."""
    return kind_of(canonical(source)) in REGISTERED_KINDS


def kind_of(identifier: str) -> str | None:
    """Of a canonical identifier: its prefix, or "url". None for a path or any other text."""
    if registered := re.fullmatch(
        r"(doi):10[./]\S+|(pmid):\d+|(pmcid):PMC\d+|(arxiv):\S+\d", identifier
    ):
        return registered[registered.lastindex or 0]
    return "url" if re.match(r"(?:[\w-]+\.)+[a-z]{2,}(?::\d+)?[/?].", identifier) else None


def with_prefix(kind: str, written: str) -> str:
    """The value of a field such as `doi` or `pmid`, as an identifier that says what it is."""
    if kind == "doi":  # it may stand behind a university's proxy
        return f"doi:{first_doi(unquote(written)) or written}"
    return written if kind not in REGISTERED_KINDS or ":" in written else f"{kind}:{written}"


def _registered(source: str) -> str | None:
    source = source.lower()
    if doi := _DOI.fullmatch(source):
        source = f"doi:{doi[1]}"
        if not source.startswith("doi:10.48550/"):
            return source
    if pmid := re.fullmatch(_PMID, source):
        return f"pmid:{pmid[1].lstrip('0') or 0}"
    if pmcid := re.fullmatch(_PMCID, source):
        return f"pmcid:PMC{pmcid[1]}"
    if short := re.fullmatch(_SHORT_DOI, source):
        return f"doi:{short[1]}"
    if arxiv := re.fullmatch(_ARXIV, source):
        return f"arxiv:{''.join(arxiv.groups(''))}"  # an old id's subject class is no part of it
    return source if doi else None


def trimmed(written: str) -> str:
    """Without the punctuation of the sentence round it. A DOI may hold brackets of its own."""
    surplus = written.count(")") - written.count("(")
    end = len(written)
    while end and (written[end - 1] in ".,;:!?*_'’}" or (written[end - 1] == ")" and surplus > 0)):
        end -= 1
        surplus -= written[end] == ")"
    return written[:end]


def first_doi(text: str) -> str | None:
    match = re.search(rf"\b{DOI_PREFIX}/\S+", text)
    return trimmed(match[0]) if match else None


def as_paths(source: str, folder: str) -> list[str]:
    """The files that a source may name, from the root or from the configuration's folder."""
    if _SCHEME.match(source) or "\0" in source:
        return []
    written = source.strip().removeprefix("file://")
    spellings = [written, unquote(written.partition("#")[0])]
    if not written.isascii():
        spellings += [unicodedata.normalize(form, written) for form in ("NFC", "NFD")]
    candidates = [
        paths.join(start, name.lstrip("/")) for name in spellings for start in ("", folder)
    ]
    candidates += [paths.join("", name) for name in spellings if os.path.isabs(name)]
    return list(dict.fromkeys(candidates))


def file_stem(identifier: str) -> str:
    """The name of a source's local copy, without its extension."""
    return re.sub(r'[:/\\?*"<>|\x00-\x1f]', "_", identifier.strip())


def canonical_stem(source: str) -> str:
    """The same for every spelling, and short enough for any file system."""
    stem = file_stem(canonical(source))
    if len(whole := stem.encode(errors="replace")) <= _LONGEST_STEM:
        return stem
    return f"{whole[:100].decode(errors='ignore')}-{hashlib.sha256(whole).hexdigest()[:16]}"


def named_by_stem(stem: str) -> str:
    """The identifier that a copy was filed under, as far as its name can tell."""
    if "___" in stem:
        return canonical(stem.replace("___", "://", 1).replace("_", "/"))
    prefixed = stem if stem.startswith("10.") else stem.replace("_", ":", 1)
    return canonical(prefixed.replace("_", "/"))
