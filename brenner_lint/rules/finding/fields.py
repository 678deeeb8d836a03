"""The fields of a finding, one at a time."""

import re
from collections.abc import Iterator

from brenner_lint.formats.findings.file import Findings
from brenner_lint.phrases import did_you_mean, quoted
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.registry import rule
from brenner_lint.syntax.node import Node
from brenner_lint.syntax.text import Span

_BIASES = (
    *("LLM prior", "recency", "authority", "confirmation", "survivorship", "selection"),
    *("anchoring", "training data recency", "consensus hallucination", "false precision"),
)
_KNOWN = {"none", *(bias.lower() for bias in _BIASES)}
# A word of four small letters or more is no abbreviation, bar these.
_SENTENCE_BREAK = (
    r"\b(?!approx\.|subsp\.|resp\.|incl\.|excl\.|conc\.|prof\.|dept\.|suppl\.|figs\.|refs\.)"
    r"[a-z]{4,}[.!?] +[A-Z][a-z]*+ [a-z]"
)


def from_schema(findings: Findings, name: str | None) -> Iterator[Problem]:
    for finding in findings.findings:
        for violation in finding.violations:
            if violation.rule == name and not violation.is_unknown_key:
                yield Problem(violation.span, finding.worded(violation))


@rule("finding/missing-field", Severity.ERROR, 'Add it. Write "none" if there is nothing to say.')
def missing_field(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """A finding lacks its claim, confidence, evidence, cross-validation, bias markers or gaps.

    A `[DISCARDED]` finding needs only its id.

    ```diff
    # findings.md
    -GAPS: none
    ```
    """
    return from_schema(findings, None)


@rule(
    "finding/evidence-format",
    Severity.ERROR,
    'Write each item as: [tool] [url] [2026-03-02 09:30 UTC] — "excerpt"',
)
def evidence_format(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """An evidence item lacks its tool, source, timestamp or excerpt, or its date is impossible.

    `N/A` counts as lacking.

    ```diff
    # findings.md
    -[2026-03-04 09:10 UTC]
    +[2026-02-30 09:10 UTC]
    ```
    """
    return from_schema(findings, "finding/evidence-format")


@rule("finding/long-excerpt", Severity.ERROR, "Keep the passage that bears on the claim.")
def long_excerpt(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """An excerpt has more than 100 words.

    ```diff
    # .brenner-lint.yaml
    +thresholds: {finding-excerpt-words: 5}
    ```
    """
    most = repo.config.thresholds["finding-excerpt-words"]
    for finding in findings.live:
        for item in finding.node["evidence"].items():
            text = re.sub(r"(?i)^\[paraphrase\]", "", item["excerpt"].text or "")
            if (words := len(text.split())) > most:
                message = f"this excerpt has {words} words; the limit is {most}"
                yield Problem(item["excerpt"].span, message)


def _bias_names(label: str) -> list[str]:
    plain = re.sub(r"[\s_-]+", " ", label.lower())
    return [re.sub(r" bias(?:es)?$", "", name) for name in plain.split(" and ")]


def _unknown_biases(text: str, known: set[str]) -> Iterator[str]:
    in_reason = False
    for clause in re.split(r";|(?:^| )[-*] (?=[\w -]{1,40}:)", re.sub(r"\([^()]*\)", "", text)):
        in_reason = in_reason and ":" not in clause.partition(",")[0]
        for part in clause.split(","):
            label, *reason = re.split(r":| [-–—]+ |—", part, maxsplit=1)
            label = label.strip(" []*_`.-")
            names = _bias_names(label)
            is_known = known.issuperset(names) or names[0].startswith("none ")
            # A reason may hold commas and semicolons, so what follows one is taken for more of it.
            if label and not is_known and not in_reason:
                yield label
            in_reason = in_reason or bool(reason)


def _narrowed(node: Node, word: str) -> Span:
    span = node.span
    offset = span.value.find(word)
    start = span.start + offset
    return span._replace(start=start, end=start + len(word)) if offset >= 0 else span


@rule("finding/bias-marker", Severity.WARNING, f"Use none, or any of: {', '.join(_BIASES)}.")
def bias_marker(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """A bias marker is not `none` or one of the ten categories.

    They are LLM prior, recency, authority, confirmation, survivorship, selection, anchoring,
    training data recency, consensus hallucination and false precision. The word "bias", or a
    colon and a reason, may follow. The `bias-markers` setting adds more.

    ```diff
    # findings.md
    -BIAS MARKERS: none
    +BIAS MARKERS: optimism
    ```
    """
    added = repo.config.bias_markers
    known = {*_KNOWN, *(name for label in added for name in _bias_names(label))}
    for finding in findings.live:
        markers = finding.node["bias_markers"]
        for node in markers.items() or [markers]:
            for label in _unknown_biases(node.text or "", known):
                message = f"unknown bias {quoted(label)}{did_you_mean(label, [*_BIASES, *added])}"
                yield Problem(_narrowed(node, label), message)


@rule("finding/claim-form", Severity.WARNING, "State one thing that evidence could refute.")
def claim_form(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """The claim is a question, or is clearly several sentences.

    ```diff
    # findings.md
    -Rye flour shortens the stall.
    +Does rye flour shorten the stall?
    ```
    """
    for finding in findings.live:
        claim = (finding.claim or "").strip()
        if claim.endswith(("?", "？")):
            yield Problem(finding.node["claim"].span, f"the claim of {finding.name} is a question")
        elif re.search(_SENTENCE_BREAK, re.sub(r'"[^"]*"|“[^“”]*”|`[^`]*`', "", claim)):
            message = f"the claim of {finding.name} is several sentences"
            yield Problem(finding.node["claim"].span, message)
