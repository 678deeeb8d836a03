"""Compares each quotation in a document with what it is said to come from."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from brenner_lint import paths
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Quotation
from brenner_lint.formats.document import Document
from brenner_lint.formats.layout import QUOTATION_LOCK
from brenner_lint.matching.matcher import match
from brenner_lint.matching.searchable import Searchable
from brenner_lint.matching.verdict import Match, Verdict
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.threads import evidence_for
from brenner_lint.sources.copy_index import ATTACHED
from brenner_lint.sources.recorded import QuotationLock, Recorded
from brenner_lint.sources.references import lasting_name
from brenner_lint.sources.source import BROKEN, Missing, Passage, Resolved, Source

NO_COPY = "no local copy"
_ELSEWHERE = (
    f"{NO_COPY}; the library names a file outside the repository, so name your own folder with "
    "`git config --global --add brenner-lint.sources FOLDER`"
)
_PARTIAL = "the copy is only a part of the source"
_OWN_WORDS = "it resembles nothing in the source, and may be the author's own phrase"
_MOST_SEARCHES = 20


class Result(Enum):
    VERIFIED = auto()
    RECORDED = auto()  # as verified on another machine, for there is no copy here
    MISMATCH = auto()
    NO_EXCERPT = auto()  # a whole record is cited, and its source may well have the words
    UNCHECKED = auto()
    BROKEN_CITATION = auto()


class Comparison(NamedTuple):
    quotation: Quotation
    result: Result
    passage: Passage | None = None
    match: Match = Match(Verdict.DIFFERENT)
    nearest: tuple[int, int] | None = None
    reason: str = ""  # why it is unchecked
    holder: str = ""  # what else has the words
    lines: Sequence[Recorded] = ()  # that it has in quotations.lock, or is due


class _Reach(NamedTuple):
    """How much of a source can be searched."""

    passages: Iterable[Passage]
    lack: str | None  # why the words may be in the source though no passage has them


def _why_no_copy(source: Source) -> str:
    if not source.copy_names:
        return NO_COPY
    attached = (name.removeprefix(ATTACHED) for name in source.copy_names if ATTACHED in name)
    is_elsewhere = any(
        paths.escapes(path) or re.search(r"\b[A-Za-z]:/|~/", path) for path in attached
    )
    return _ELSEWHERE if is_elsewhere else NO_COPY


def _reach(source: Source, text: str, index: CitationIndex) -> _Reach:
    if source.is_part:
        return _Reach(source.passages(text), None)
    copies = index.repo.copies_of(source, apart_from=index.document.file)
    readable = [copy for copy in copies if not copy.fault] if copies else []

    def passages() -> Iterator[Passage]:
        yield from source.passages(text)
        if source.record and source.defined_at and (title := source.work().title):
            yield Passage.at(f"the title of {source.name}", Searchable(title), source.defined_at)
        for copy in readable:
            yield from copy.passages()

    if not readable:
        return _Reach(passages(), copies[0].fault if copies else _why_no_copy(source))
    return _Reach(passages(), None if any(copy.has_all_text for copy in readable) else _PARTIAL)


def _best(quotation: Quotation, passages: Iterable[Passage]) -> list[tuple[Match, Passage]]:
    results = []
    for passage in passages:
        verdict = min(
            (match(text, passage.words) for text in quotation.texts), key=lambda match: match.rank
        )
        if verdict.rank == (Verdict.SAME, False) and not passage.is_paraphrase:
            return [(verdict, passage)]
        results.append((verdict, passage))
    # Among equals the last view of a copy comes first, as it is the most like what a reader sees.
    last_views = {passage.name: passage for _, passage in results}
    return sorted(
        results,
        key=lambda pair: (
            pair[0].rank,
            pair[1].is_paraphrase,
            last_views[pair[1].name] is not pair[1],
        ),
    )


def _is_title(text: str, source: Source) -> bool:
    """Whether these words name the work, with or without its subtitle."""
    if not (work := source.work()).title and not work.text:
        return False
    words, title, entry = (
        re.sub(r"[\W_]+", "", part.casefold()) for part in (text, work.title, work.text)
    )
    return bool(words) and (title.startswith(words) or words in entry)


def _near_misses(
    quotation: Quotation, results: list[tuple[Match, Passage]]
) -> Iterator[Comparison]:
    from brenner_lint.matching.nearest import is_near_miss, nearest

    for verdict, passage in results:
        if verdict.out_of_order:
            yield Comparison(quotation, Result.MISMATCH, passage, verdict)
        elif window := nearest(verdict.absent, passage.words):
            original = passage.words.text[window.start : window.end]
            # The rest of a work restates its abstract, so prose may well quote a like sentence.
            is_in_doubt = not quotation.is_firm or (passage.is_partial and quotation.sentence)
            if not is_in_doubt or is_near_miss(verdict.absent, original):
                yield Comparison(quotation, Result.MISMATCH, passage, verdict, window)


def _garbled(near_miss: Comparison) -> Comparison | None:
    quotation, _, passage, match, window, *_ = near_miss
    if not (passage and passage.may_be_garbled and window):
        return None
    from brenner_lint.matching.garbled import differs_only_in_symbols

    if not differs_only_in_symbols(match.absent, passage.words, *window):
        return None
    page = passage.locate(*window)[0]
    copy = "PDF" if passage.name.lower().endswith(".pdf") else "copy"
    reason = f"a symbol cannot be read from the {copy}; look at {page}"
    return Comparison(quotation, Result.UNCHECKED, reason=reason)


def _near_miss(quotation: Quotation, results: list[tuple[Match, Passage]]) -> Comparison | None:
    misses = _near_misses(quotation, results)
    if not any(passage.may_be_garbled for _, passage in results):
        return next(misses, None)
    every = list(misses)
    return next(filter(None, map(_garbled, every)), None) or next(iter(every), None)


def _not_held(
    quotation: Quotation, results: list[tuple[Match, Passage]], lacks: list[tuple[Source, str]]
) -> Comparison:
    """No passage at hand has the words."""
    # Only a near miss of a partial copy is a verdict: any other source may have the words.
    absent = [(source, lack) for source, lack in lacks if lack != _PARTIAL]
    if any(not source.record for source, _ in absent):
        return Comparison(quotation, Result.UNCHECKED, reason=absent[0][1])
    near = _near_miss(quotation, results)
    if near and (not absent or near.result is Result.UNCHECKED):
        return near
    if not near and not quotation.is_firm:
        return Comparison(quotation, Result.UNCHECKED, reason=lacks[0][1] if lacks else _OWN_WORDS)
    match, passage = next((pair for pair in results if not pair[1].is_partial), results[0])
    failed = near or Comparison(quotation, Result.MISMATCH, passage, match)
    if any(source.record for source, _ in lacks):
        return failed._replace(result=Result.NO_EXCERPT, reason="no excerpt")
    return Comparison(quotation, Result.UNCHECKED, reason=_PARTIAL) if lacks else failed


def compare(quotation: Quotation, index: CitationIndex) -> Comparison | None:
    """None where the words are no quotation, but the cited work's title."""
    cited = map(index.resolve, index.followed(quotation.citations))
    resolutions = {
        id(resolution): resolution for resolution in cited
    }.values()  # a sentence may cite one twice
    sources = [
        source
        for resolution in resolutions
        if isinstance(resolution, Resolved)
        for source in resolution.sources
    ]
    reaches = [(source, _reach(source, quotation.text, index)) for source in sources]
    results = _best(quotation, (passage for _, reach in reaches for passage in reach.passages))
    is_held = bool(results) and results[0][0].holds
    is_of_excerpt = is_held and all(source.is_part for source in sources)
    may_be_title = quotation.sentence is not None and not is_of_excerpt
    if may_be_title and any(_is_title(quotation.text, source) for source in sources):
        return None
    if is_held:
        return Comparison(quotation, Result.VERIFIED, results[0][1], results[0][0])
    if results and results[0][0].verdict is Verdict.EMPTY:
        return Comparison(quotation, Result.UNCHECKED, reason="the quotation is empty")
    for resolution in resolutions:
        if isinstance(resolution, Missing) or resolution == BROKEN:
            return Comparison(quotation, Result.BROKEN_CITATION, reason=BROKEN.reason)
        if not isinstance(resolution, Resolved):
            return Comparison(quotation, Result.UNCHECKED, reason=resolution.reason)
    lacks = [(source, reach.lack) for source, reach in reaches if reach.lack]
    if not results and sources and not lacks:  # an excerpt whose text is invalid
        return Comparison(quotation, Result.BROKEN_CITATION, reason=BROKEN.reason)
    if not results:
        return Comparison(quotation, Result.UNCHECKED, reason=lacks[0][1] if lacks else NO_COPY)
    return _not_held(quotation, results, lacks)


def _holder(text: str, index: CitationIndex) -> str:
    """The excerpt or section that does hold some words, if any does."""
    evidence = index.repo.once(evidence_for, index.document)
    if not evidence.is_thread:
        return ""
    excerpts = evidence.pack.excerpts.values() if evidence.pack else ()
    sections = transcript.sections.values() if (transcript := index.repo.transcript) else ()
    passages = chain(
        (passage for excerpt in excerpts for passage in excerpt.passages),
        (passage for section in sections for passage in section.passages(text)),
    )
    return next((passage.name for passage in passages if match(text, passage.words).holds), "")


def with_lines(
    comparison: Comparison, index: CitationIndex, known: Container[Recorded]
) -> Comparison:
    """A copy that is here decides. Without one, a line of quotations.lock speaks for it."""
    quotation, passage, lines = comparison.quotation, comparison.passage, []
    cited = (one for own in index.followed(quotation.citations) for one in index.sources_of(own))
    for source in (source for source in cited if not source.is_part):
        line = Recorded.of(lasting_name(source), quotation.text)
        copies = index.repo.copies_of(source, apart_from=index.document.file)
        if comparison.result is Result.VERIFIED:
            is_holder = passage and any(copy.path == passage.name for copy in copies)
            lines += [line] if is_holder or line in known else []
        elif line in known:
            lines.append(line)
            is_decided = any(not copy.fault and copy.has_all_text for copy in copies)
            if not is_decided and comparison.result in (Result.UNCHECKED, Result.NO_EXCERPT):
                comparison = Comparison(quotation, Result.RECORDED)
    return comparison._replace(lines=lines)


def comparisons(document: Document, repo: Repo) -> list[Comparison]:
    index = repo.once(CitationIndex, document)
    comparisons = [
        comparison for quotation in index.quotations if (comparison := compare(quotation, index))
    ]
    if comparisons and (lock := repo.stored(QUOTATION_LOCK, QuotationLock)):
        comparisons = [with_lines(one, index, lock.recorded) for one in comparisons]
    failed = (Result.MISMATCH, Result.NO_EXCERPT)
    in_prose = [
        at for at, one in enumerate(comparisons) if one.result in failed and one.quotation.sentence
    ]
    # Searching everything else is only a courtesy, so it must not make a run quadratic.
    for position in in_prose[:_MOST_SEARCHES]:
        comparisons[position] = comparisons[position]._replace(
            holder=_holder(comparisons[position].quotation.text, index)
        )
    return comparisons
