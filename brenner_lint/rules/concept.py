"""Concepts extracted from passages."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import category, normalize

from brenner_lint import paths
from brenner_lint.formats.concepts import Concept, Concepts, Passages
from brenner_lint.formats.layout import is_passages
from brenner_lint.matching.matcher import match
from brenner_lint.matching.source import Source
from brenner_lint.matching.verdict import Verdict
from brenner_lint.phrases import count, one_line, quoted
from brenner_lint.problem import Fix, Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.common import duplicates
from brenner_lint.rules.registry import rule, tally
from brenner_lint.syntax.node import Node

_PLURALS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("es", "is"), ("ices", "ix"), ("ices", "ex")),
    *(("a", "um"), ("a", "on"), ("i", "us"), ("ae", "a")),
)


class _Judged(NamedTuple):
    concept: Concept
    passage: str | None
    unsupported: tuple[Node, str] | None = None
    inexact: tuple[Node, str] | None = None
    is_bare: bool = False  # no evidence at all


def _passages(concepts: Concepts, repo: Repo) -> dict[str, str | None] | None:
    """The rows of the sibling passages files, or None if there are none that can be read."""
    if all(concept.passage or not concept.passage_key for concept in concepts.concepts):
        return None
    siblings = filter(is_passages, repo.children(paths.parent(concepts.path)))
    files = [repo.load(Passages, path, noting="so snippets were not checked") for path in siblings]
    if not files or None in files:
        return None
    return {key: text for file in files if file for key, text in file.by_id.items()} or None


def _says(quotation: str, passage: Source) -> str:
    from brenner_lint.matching.nearest import difference, nearest

    near = nearest(quotation, passage)
    words = near and difference(quotation, passage.text[near.start : near.end]).original
    return f', which says "{words}"' if words else ""


def _judge(concept: Concept, passage: str | None, source: Source | None) -> _Judged:
    judged, surface = _Judged(concept, passage), concept.surface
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


def _judge_surface(judged: _Judged, surface: Node, snippet: Source) -> _Judged:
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


def _judgements(concepts: Concepts, repo: Repo) -> list[_Judged]:
    passages = repo.once(_passages, concepts) or {}
    sources: dict[str, Source] = {}
    judged = []
    for concept in concepts.concepts:
        passage = concept.passage or passages.get(concept.passage_key or "")
        source = sources.setdefault(passage, Source(passage)) if passage else None
        judged.append(_judge(concept, passage, source))
    return judged


@tally("concept")
def count_support(concepts: Concepts, repo: Repo) -> Counter[str]:
    counted = [it for it in repo.once(_judgements, concepts) if it.passage and it.concept.support]
    supported = sum(
        it.concept.support == "literal" and not it.unsupported and not it.is_bare for it in counted
    )
    apart = sum(not it.passage for it in repo.once(_judgements, concepts))
    return Counter({"concepts": len(counted), "supported": supported, "without passage": apart})


@rule("concept/schema", Severity.ERROR, "`brenner-lint schema concept` describes every field.")
def schema(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """A value has the wrong type or range, or the support is not one of the four kinds.

    They are `literal`, `normalized`, `inferred` and `none`.

    ```diff
    # concepts.json
    -"confidence": 0.9
    +"confidence": 90
    ```
    """
    return (Problem(concepts.place(found.node), found.message) for found in concepts.violations)


def _is_canonical(name: str) -> bool:
    is_one_word = all(letter == "_" or category(letter)[0] in "LMN" for letter in name)
    return bool(name) and is_one_word and name == name.lower()


@rule("concept/canonical-name", Severity.ERROR, "Keep the passage's own spelling for the surface.")
def canonical_name(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """A concept's name is not lower case with underscores.

    ```diff
    # concepts.json
    -"canonical": "lactic_acid"
    +"canonical": "Lactic Acid"
    ```
    """
    for node in (concept.name for concept in concepts.concepts):
        if node.text is not None and not _is_canonical(name := normalize("NFC", node.text)):
            mended = re.sub(r"\W+", "_", name.lower()).strip("_")
            hint = f"; write {quoted(mended)}" if mended else ""
            message = f"{quoted(name)} is not lower case with underscores{hint}"
            yield Problem(concepts.place(node), message)


@rule(
    "concept/unsupported", Severity.WARNING, 'Quote the passage, or set the support to "inferred".'
)
def unsupported(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """A literal concept lacks its surface or snippet, or they are not where they claim to be.

    The surface must be in the snippet, and the snippet in the passage. Rows with no evidence at
    all are reported once for the file.

    ```diff
    # concepts.json
    -"evidence": "lactic acid built up
    +"evidence": "lactic acid ran out
    ```
    """
    judgements = repo.once(_judgements, concepts)
    for node, message in (it.unsupported for it in judgements if it.unsupported):
        yield Problem(concepts.place(node), message)
    if bare := [it.concept for it in judgements if it.is_bare]:
        message = f"{count(len(bare), 'literal concept has', 'literal concepts have')} no evidence"
        yield Problem(concepts.place(bare[0].node), message)


@rule("concept/inexact", Severity.WARNING, "Copy the passage's spelling.")
def inexact(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """The surface differs in case or spacing, or the snippet is inexact. It counts as supported.

    ```diff
    # concepts.json
    -"surface": "lactic acid"
    +"surface": "Lactic acid"
    ```
    """
    for judged in repo.once(_judgements, concepts):
        if judged.inexact and not judged.unsupported:
            yield Problem(concepts.place(judged.inexact[0]), judged.inexact[1])


@rule("concept/snippet-length", Severity.WARNING, "Quote the clause around the surface form.")
def snippet_length(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """A snippet is not 10 to 30 words long, where its passage is long enough for that.

    ```diff
    # concepts.json
    -"evidence": "lactic acid built up over two days and drove the pH down"
    +"evidence": "lactic acid built up"
    ```
    """
    from brenner_lint.matching.typography import UNSPACED

    least, most = (repo.config.thresholds[f"snippet-{end}-words"] for end in ("min", "max"))
    for concept, passage, *_ in repo.once(_judgements, concepts):
        for node in () if concept.is_located else concept.snippets:
            words = sum(any(map(str.isalnum, word)) for word in (node.text or "").split())
            tokens = len((node.text or "").split())
            is_short = tokens < least and not (passage and len(passage.split()) < least)
            if words and (is_short or words > most) and not re.search(f"[{UNSPACED}]", node.value):
                message = (
                    f"the snippet has {count(words, 'word')}; it should have {least} to {most}"
                )
                yield Problem(concepts.place(node), message)


def _spellings(name: str) -> set[str]:
    """A name without case or separators, and as each singular that it could have."""
    plain = re.sub(r"[\W_]+", "", normalize("NFC", name).casefold())
    return {plain, *(plain.removesuffix(old) + new for old, new in _PLURALS if plain.endswith(old))}


@rule("concept/first-alias", Severity.WARNING, "Put the surface first in aliases.", fix=True)
def first_alias(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """The surface is another name for the concept, and is not its first alias.

    Case, separators and a plural do not make another name. The fix puts the surface first, in
    JSON, JSON Lines and CSV.

    ```diff
    # concepts.json
    -"aliases": ["wild yeast"]
    +"aliases": []
    ```
    """
    for judged in repo.once(_judgements, concepts):
        concept = judged.concept
        name, surface, aliases = concept.name.text, concept.surface.text, concept.node["aliases"]
        if not name or not surface or judged.unsupported or concept.is_located or aliases.invalid:
            continue
        # An export without the column says nothing of the aliases.
        if aliases.missing and concept.name.step != "canonical":
            continue
        if any(_spellings(surface) & _spellings(other) for other in [name, *aliases.texts()[:1]]):
            continue
        edit = concepts.setting_aliases(
            concept, [surface, *(a for a in aliases.texts() if a != surface)]
        )
        message = f"{quoted(surface)} is another name for {name}, so it must be the first alias"
        place = concepts.place(concept.surface if aliases.missing else aliases)
        yield Problem(place, message, fix=Fix(concepts.path, [edit]) if edit else None)


@rule("concept/duplicate", Severity.ERROR, "Keep one of the two.")
def duplicate(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """One passage, name and extractor version stand together twice.

    ```diff
    # passage_concepts.csv
    +p1,lactic_acid,,0.5,v1,,,inferred
    ```
    """

    def key(concept: Concept) -> tuple[str, str, str] | None:
        passage, version = concept.passage_key or concept.passage, concept.node["extractor_version"]
        if not passage or not concept.name.text:
            return None
        return passage, concept.name.text, str(version.value) if version.given else ""

    for first, again in duplicates(concepts.concepts, key):
        message = f"{quoted(again.name.value)} is listed twice for this passage"
        related = [("first listed", concepts.place(first.name))]
        yield Problem(concepts.place(again.name), message, related=related)


@rule("concept/unknown-passage", Severity.ERROR, "Correct the id, or export the passages again.")
def unknown_passage(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """A concept's `passage_id` is not in the `passages.*` file beside it.

    ```diff
    # passage_concepts.csv
    -p1,lactic_acid
    +p8,lactic_acid
    ```
    """
    passages = repo.once(_passages, concepts)
    for concept in concepts.concepts:
        key = concept.passage_key
        if passages and key and not concept.passage and key not in passages:
            message = f"the passages file has no passage {quoted(key)}"
            yield Problem(concepts.place(concept.passage_id), message)


@rule("concept/support-rate", Severity.ERROR, "Extract them again with literal evidence.")
def support_rate(concepts: Concepts, repo: Repo) -> Iterator[Problem]:
    """Under 95% of a file's concepts are literal and supported.

    Only concepts whose passage is at hand are counted.

    ```diff
    # passage_concepts.csv
    -,literal
    +,inferred
    ```
    """
    counts, least = count_support(concepts, repo), repo.config.thresholds["support-rate"]
    supported, total = counts["supported"], counts["concepts"]
    if total and supported / total < least:
        message = (
            f"{supported:,} of {count(total, 'concept')} ({supported * 1000 // total / 10:g}%) "
            f"are literally supported; at least {least * 100:g}% must be"
        )
        yield Problem(concepts.start, message)
