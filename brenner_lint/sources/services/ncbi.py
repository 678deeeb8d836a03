"""NCBI: PubMed's records, and PubMed Central's full texts."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from brenner_lint.prose.jats import words_in
from brenner_lint.sources.lock import CONCERN, RETRACTION
from brenner_lint.sources.services.client import Client, Reply
from brenner_lint.sources.services.record import ServiceRecord
from brenner_lint.sources.source import year_in
from brenner_lint.syntax.xml import text_in

MOST_AT_ONCE = 100  # fits in a GET
_NOTICES = {"RetractionIn": RETRACTION, "ExpressionOfConcernIn": CONCERN}
_DATES = ("PubDate/Year", "PubDate", "ArticleDate/Year")
_RETRACTED_PUBLICATION = "D016441"
_ID_KINDS = {"doi": "doi", "pmid": "pmid", "pubmed": "pmid", "pmc": "pmcid", "pmcid": "pmcid"}


def _efetch(client: Client, database: str, ids: Sequence[str]) -> Reply:
    query = {"db": database, "id": ",".join(ids), "retmode": "xml", "tool": "brenner-lint"}
    return client.get(
        "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/efetch.fcgi",
        query | {"email": client.email, "api_key": client.ncbi_key},
        interval=0.1 if client.ncbi_key else 0.34,
    )


def _add_names(record: ServiceRecord, ids: Sequence[Element], attribute: str) -> ServiceRecord:
    for id in ids:
        if kind := _ID_KINDS.get(id.get(attribute, "")):
            record.add_name(kind, text_in(id))
    return record


def _citation(article: Element) -> ServiceRecord:
    titles = (text_in(article.find(f".//{tag}")) for tag in ("ArticleTitle", "BookTitle"))
    authors = article.findall("*/Article/AuthorList/Author") or article.findall(
        "*/AuthorList/Author"
    )
    paragraphs = article.findall(".//Abstract/AbstractText")
    record = ServiceRecord(
        next(filter(None, titles), "").removesuffix("."),
        abstract="\n\n".join(
            (f"{label}: " if (label := paragraph.get("Label")) else "")
            + words_in(paragraph).strip()
            for paragraph in paragraphs
        ),
    )
    for author in authors:
        family = text_in(author.find("LastName")) or text_in(author.find("CollectiveName"))
        record.add_author(family, text_in(author.find("ForeName")))
    record.add_titles(text_in(article.find(".//VernacularTitle")))
    record.add_years(*(text_in(article.find(f".//{tag}")) for tag in _DATES))
    if article.find(f".//PublicationType[@UI='{_RETRACTED_PUBLICATION}']") is not None:
        record.notices[RETRACTION] = ""
    for comment in article.iter("CommentsCorrections"):
        if kind := _NOTICES.get(comment.get("RefType", "")):
            record.notices[kind] = str(year_in(text_in(comment.find("RefSource"))) or "")
    record.add_name("pmid", text_in(article.find("*/PMID")))
    # The ids of its references lie deeper.
    return _add_names(record, article.findall("*/ArticleIdList/ArticleId"), "IdType")


def read_citations(reply: Reply) -> dict[str, ServiceRecord]:
    """By PMID. An id that this whole, well-formed reply lacks does not exist."""
    root = reply.xml("PubmedArticleSet", "PubmedArticle")
    if root.find("ERROR") is not None:
        raise reply.unexpected()
    articles = [*root.iter("PubmedArticle"), *root.iter("PubmedBookArticle")]
    return {text_in(article.find("*/PMID")): _citation(article) for article in articles}


def citations(client: Client, pmids: Sequence[str]) -> dict[str, ServiceRecord]:
    return read_citations(_efetch(client, "pubmed", pmids))


def read_article(reply: Reply) -> ServiceRecord | None:
    if (article := reply.xml("pmc-articleset").find("article")) is None:
        return None
    if (about := article.find("front/article-meta")) is None:
        raise reply.unexpected()
    abstract = about.find("abstract")
    record = ServiceRecord(
        text_in(about.find("title-group/article-title")),
        [text_in(name) for name in about.findall("contrib-group/contrib//surname")],
        abstract="" if abstract is None else words_in(abstract).strip(),
        full_text=reply.content if text_in(article.find("body")) else None,
    )
    record.add_years(*map(text_in, about.findall("pub-date/year")))
    return _add_names(record, about.findall("article-id"), "pub-id-type")


def article(client: Client, pmcid: str) -> ServiceRecord | None:
    return read_article(_efetch(client, "pmc", [pmcid.removeprefix("PMC")]))
