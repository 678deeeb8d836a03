"""Whether each concept's surface is in its excerpt, and its excerpt in its passage."""

from typing import NamedTuple

from brenner_lint.citations.forms.passage import PASSAGE
from brenner_lint.citations.index import CitationIndex
from brenner_lint.citations.model import Citation
from brenner_lint.formats.concepts import Concept, Concepts
from brenner_lint.matching.matcher import match
from brenner_lint.matching.searchable import Searchable
from brenner_lint.matching.verdict import Verdict
from brenner_lint.phrases import one_line, quoted
from brenner_lint.repo.repo import Repo
from brenner_lint.sources.source import Resolution, Resolved
from brenner_lint.syntax.node import Node


class Judged(NamedTuple):
    concept: Concept
    passage: str | None
    unsupported: tuple[Node, str] | None = None
    inexact: tuple[Node, str] | None = None
    is_bare: bool = False  # no evidence at all


def _says(quotation: str, passage: Searchable) -> str:
    from brenner_lint.matching.nearest import difference, nearest

    near = nearest(quotation, passage)
    words = near and difference(quotation, passage.text[near.start : near.end]).original
    return f', which says "{words}"' if words else ""


def _judge(concept: Concept, passage: str | None, source: Searchable | None) -> Judged:
    judged, surface = Judged(concept, passage), concept.surface
    snippets = [node for node in concept.snippets if (node.text or "").strip()]
    if concept.support != "literal" or any(node.invalid for node in [surface, *concept.snippets]):
        return judged
    name = quoted(concept.name.text or "this concept")
    if not snippets and not surface.text:
        return judged._replace(is_bare=True)
    if not snippets or not (surface.text or concept.is_located):
        lack = "surface" if snippets else "excerpt"
        return judged._replace(unsupported=(concept.node, f"{name} is literal, but has no {lack}"))
    for node in snippets:
        verdict = match(node.value, source).verdict if source else Verdict.SAME
        if source and verdict > Verdict.INEXACT:
            message = f"the excerpt for {name} is not in its passage{_says(node.value, source)}"
            return judged._replace(unsupported=(node, message))
        if source and verdict is Verdict.INEXACT:
            message = f"the excerpt for {name} is not quite its passage{_says(node.value, source)}"
            judged = judged._replace(inexact=(node, message))
    if surface.text and one_line(surface.text) and not concept.is_located:
        return _judge_surface(judged, surface, Searchable(snippets[0].value))
    return judged


def _judge_surface(judged: Judged, surface: Node, snippet: Searchable) -> Judged:
    verdict, written = match(surface.value, snippet), one_line(surface.value)
    if not verdict.holds:
        return judged._replace(unsupported=(surface, f"{quoted(written)} is not in its excerpt"))
    # Unlike a quotation, a surface form keeps even its first letter's case.
    original = one_line(snippet.text[verdict.start : verdict.end])
    other_case = original[:1] != written[:1] and original[:1].lower() == written[:1].lower()
    if written not in snippet.unwrapped and (other_case or verdict.verdict is Verdict.INEXACT):
        message = f"the excerpt has {quoted(original)}, not {quoted(written)}"
        return judged._replace(inexact=(surface, message))
    return judged


def passage_of(concept: Concept, index: CitationIndex) -> Resolution:
    key, own = concept.passage_key or "", concept.passage or ""
    return index.resolve(Citation(0, 0, PASSAGE, key, concept.passage_id, own, is_field=True))


def judgements(concepts: Concepts, repo: Repo) -> list[Judged]:
    index, judged = repo.once(CitationIndex, concepts), []
    for concept in concepts.concepts:
        if isinstance(resolution := passage_of(concept, index), Resolved):
            (source,) = resolution.sources
            (passage,) = source.passages("")
            judged.append(_judge(concept, source.about, passage.words))
        else:
            judged.append(_judge(concept, None, None))
    return judged
