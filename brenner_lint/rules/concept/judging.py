"""Whether each concept's surface is in its snippet, and its snippet in its passage."""

from typing import NamedTuple

from brenner_lint.formats import layout
from brenner_lint.formats.concepts import Concept, Concepts, Passages
from brenner_lint.matching.matcher import match
from brenner_lint.matching.source import Source
from brenner_lint.matching.verdict import Verdict
from brenner_lint.phrases import one_line, quoted
from brenner_lint.repo.repo import Repo
from brenner_lint.syntax.node import Node


class Judged(NamedTuple):
    concept: Concept
    passage: str | None
    unsupported: tuple[Node, str] | None = None
    inexact: tuple[Node, str] | None = None
    is_bare: bool = False  # no evidence at all


def passages_beside(concepts: Concepts, repo: Repo) -> dict[str, str | None] | None:
    """The rows of the sibling passages files, or None if there are none that can be read."""
    if all(concept.passage or not concept.passage_key for concept in concepts.concepts):
        return None
    siblings = filter(repo.exists, layout.passages_beside(concepts.path))
    files = [repo.load(Passages, path, noting="so snippets were not checked") for path in siblings]
    if not files or None in files:
        return None
    return {key: text for file in files if file for key, text in file.by_id.items()} or None


def _says(quotation: str, passage: Source) -> str:
    from brenner_lint.matching.nearest import difference, nearest

    near = nearest(quotation, passage)
    words = near and difference(quotation, passage.text[near.start : near.end]).original
    return f', which says "{words}"' if words else ""


def _judge(concept: Concept, passage: str | None, source: Source | None) -> Judged:
    judged, surface = Judged(concept, passage), concept.surface
    snippets = [node for node in concept.snippets if (node.text or "").strip()]
    if concept.support != "literal" or any(node.invalid for node in [surface, *concept.snippets]):
        return judged
    name = quoted(concept.name.text or "this concept")
    if not snippets and not surface.text:
        return judged._replace(is_bare=True)
    if not snippets or not (surface.text or concept.is_located):
        lack = "surface" if snippets else "snippet"
        return judged._replace(unsupported=(concept.node, f"{name} is literal, but has no {lack}"))
    for node in snippets:
        verdict = match(node.value, source).verdict if source else Verdict.SAME
        if source and verdict > Verdict.INEXACT:
            message = f"the snippet for {name} is not in its passage{_says(node.value, source)}"
            return judged._replace(unsupported=(node, message))
        if source and verdict is Verdict.INEXACT:
            message = f"the snippet for {name} is not quite its passage{_says(node.value, source)}"
            judged = judged._replace(inexact=(node, message))
    if surface.text and one_line(surface.text) and not concept.is_located:
        return _judge_surface(judged, surface, Source(snippets[0].value))
    return judged


def _judge_surface(judged: Judged, surface: Node, snippet: Source) -> Judged:
    found, written = match(surface.value, snippet), one_line(surface.value)
    if not found.holds:
        return judged._replace(unsupported=(surface, f"{quoted(written)} is not in its snippet"))
    # Unlike a quotation, a surface form keeps even its first letter's case.
    original = one_line(snippet.text[found.start : found.end])
    other_case = original[:1] != written[:1] and original[:1].lower() == written[:1].lower()
    if written not in snippet.unwrapped and (other_case or found.verdict is Verdict.INEXACT):
        message = f"the snippet has {quoted(original)}, not {quoted(written)}"
        return judged._replace(inexact=(surface, message))
    return judged


def judgements(concepts: Concepts, repo: Repo) -> list[Judged]:
    passages = repo.once(passages_beside, concepts) or {}
    sources: dict[str, Source] = {}
    judged = []
    for concept in concepts.concepts:
        passage = concept.passage or passages.get(concept.passage_key or "")
        source = sources.setdefault(passage, Source(passage)) if passage else None
        judged.append(_judge(concept, passage, source))
    return judged
