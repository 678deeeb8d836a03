"""The records in EndNote's citation fields, as the CSL items that other programs' fields hold."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from brenner_lint.syntax.xml import read_xml, text_in

_PAPERS = {
    "Journal Article": "article-journal",
    "Electronic Article": "article-journal",
    "Conference Paper": "paper-conference",
    "Conference Proceedings": "paper-conference",
}
_PRIVATE = {"Unpublished Work": "manuscript", "Personal Communication": "personal_communication"}
_BARE_AMPERSAND = r"&(?!#?\w+;)"  # which some versions write


def _person(written: str) -> dict[str, str]:
    """As "Mill, Ann". A group's name ends in a comma."""
    family, _, given = written.partition(", ")
    return {"family": family, "given": given} if given else {"literal": written.rstrip(",")}


def _pmid(record: Element, links: list[str]) -> str:
    """The accession number is that of whichever database the record came from."""
    number = text_in(record.find("accession-num"))
    origins = (text_in(record.find(f"remote-database-{part}")) for part in ("name", "provider"))
    is_linked = any(re.search(rf"pubmed\b.*\b{re.escape(number)}\b", link) for link in links)
    is_of_pubmed = is_linked or not {"NLM", "PubMed"}.isdisjoint(origins)
    return number if number.isdecimal() and is_of_pubmed else ""


def _item(record: Element) -> dict[str, Any]:
    def value(path: str) -> str:
        return text_in(record.find(path))

    kind = next((named.get("name", "") for named in record.iter("ref-type")), "")
    links = [text_in(url) for url in record.iterfind("urls/related-urls/url")]
    # Beside a DOI this field may hold the publisher's own numbers.
    doi = re.search(r"\b10\.[0-9]{4,9}/\S++(?! \[pii\])", value("electronic-resource-num"))
    pmcid = re.fullmatch(r"PMC[0-9]+", value("custom2"))
    year = value("dates/year")
    return {
        "type": (_PAPERS | _PRIVATE).get(kind, "document"),
        "title": value("titles/title"),
        "author": [_person(text_in(one)) for one in record.iterfind("contributors/authors/author")],
        "container-title": value("titles/secondary-title"),
        "issued": year and {"raw": year},
        "DOI": doi and doi[0],
        "PMID": _pmid(record, links),
        "PMCID": pmcid and pmcid[0],
        "URL": next((link for link in links if link.startswith("http")), ""),
    }


def items_in(xml: str) -> list[dict[str, Any]]:
    """Raises `Unreadable`."""
    mended = re.sub(_BARE_AMPERSAND, "&amp;", xml.rstrip("\0"))
    return list(map(_item, read_xml("", mended.encode()).iter("record")))
