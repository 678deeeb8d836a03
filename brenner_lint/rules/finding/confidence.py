"""Whether a finding's confidence is earned."""

from collections.abc import Callable, Iterator, Mapping

from brenner_lint.formats.findings.file import Finding, Findings
from brenner_lint.phrases import count
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.repo import Repo
from brenner_lint.rules.finding.fields import from_schema
from brenner_lint.rules.registry import rule

Thresholds = Mapping[str, float]
Sources = set[str] | None  # None where the evidence cannot be read


def _too_few_sources(finding: Finding, sources: Sources, thresholds: Thresholds) -> Problem | None:
    confidence = finding.confidence
    bar = thresholds["corroborated-confidence"]
    if sources is None:
        return None
    if not finding.node["evidence"].items():
        return Problem(finding.id_span, f"{finding.name} lists no evidence")
    if len(sources) < 2 and confidence is not None and confidence >= bar:
        message = (
            f"confidence {confidence:g} needs 2 independent sources, "
            f"and {finding.name} has {len(sources)}"
        )
        cap = thresholds["unverified-confidence"]
        advice = f"Find a second source, or lower the confidence to {cap:g} or less."
        return Problem(finding.node["confidence"].span, message, advice)
    if not sources:
        return Problem(finding.id_span, f"{finding.name} has no independent source")
    return None


def _cross_validation(finding: Finding, sources: Sources, thresholds: Thresholds) -> Problem | None:
    node, stated = finding.node["cross_validation"], finding.stated_sources
    for violation in finding.violations:
        if violation.rule == "finding/cross-validation":
            return Problem(violation.span, finding.worded(violation))
    if sources is None:
        return None
    has = f"{finding.name} has {count(len(sources), 'independent source')}"
    if finding.status in ("agrees", "contradicts") and len(sources) < 2:
        return Problem(node.span, f'"{finding.status}" takes 2 sources, and {has}')
    if stated is not None and stated > len(sources):
        return Problem(node.span, f"this counts {stated} sources, but {has}")
    return None


def _confidence_cap(finding: Finding, sources: Sources, thresholds: Thresholds) -> Problem | None:
    confidence, status = finding.confidence, finding.status
    cap, bar = thresholds["unverified-confidence"], thresholds["corroborated-confidence"]
    if confidence is None:
        return None
    if confidence > cap and status == "unverified":
        limit = f"an unverified finding may have at most {cap:g}"
    elif confidence > cap and len(sources or ()) == 1:
        limit = f"a finding on one source may have at most {cap:g}"
    elif confidence >= bar and status in ("partial", "contradicts"):
        limit = f'with the status "{status}" it must stay below {bar:g}'
    else:
        return None
    message = f"{finding.name} has confidence {confidence:g}, but {limit}"
    return Problem(finding.node["confidence"].span, message)


# These overlap, so a finding gets only the first that applies.
_IN_ORDER: dict[str, Callable[[Finding, Sources, Thresholds], Problem | None]] = {
    "finding/too-few-sources": _too_few_sources,
    "finding/cross-validation": _cross_validation,
    "finding/confidence-cap": _confidence_cap,
}


def _first_applying(name: str, findings: Findings, repo: Repo) -> Iterator[Problem]:
    for finding in findings.live:
        sources = finding.sources and set(repo.one_name_each(sorted(finding.sources)).values())
        for other, check in _IN_ORDER.items():
            if repo.enabled(other) and (problem := check(finding, sources, repo.config.thresholds)):
                if other == name:
                    yield problem
                break


@rule("finding/confidence-range", Severity.ERROR, "Write it as a decimal, such as 0.6.")
def confidence_range(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """The confidence is not a number from 0 to 1. A remark may follow the number.

    ```diff
    # findings.md
    -CONFIDENCE: 0.8
    +CONFIDENCE: 80%
    ```
    """
    return from_schema(findings, "finding/confidence-range")


@rule("finding/too-few-sources", Severity.ERROR, "List a source, or mark the finding [DISCARDED].")
def too_few_sources(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """A finding has no source, or has only one at a confidence of 0.7 or more.

    The identifiers of one work count once, and one marked as not independent does not count.

    ```diff
    # findings.md
    -CONFIDENCE: 0.55
    +CONFIDENCE: 0.9
    ```
    """
    return _first_applying("finding/too-few-sources", findings, repo)


@rule(
    "finding/cross-validation",
    Severity.ERROR,
    'Count each source once. With only one, the status is "unverified".',
)
def cross_validation(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """The cross-validation status is unknown, or says more than the listed sources allow.

    `agrees` and `contradicts` take two sources, and the count may not be above those listed.

    ```diff
    # findings.md
    -agrees across 2
    +agrees across 4
    ```
    """
    return _first_applying("finding/cross-validation", findings, repo)


@rule("finding/confidence-cap", Severity.ERROR, "Lower it, or find a source that agrees.")
def confidence_cap(findings: Findings, repo: Repo) -> Iterator[Problem]:
    """The confidence is higher than the cross-validation allows.

    The most is 0.6 when unverified or on one source. It stays below 0.7 when the status is
    `partial` or `contradicts`.

    ```diff
    # findings.md
    -CONFIDENCE: 0.55
    +CONFIDENCE: 0.65
    ```
    """
    return _first_applying("finding/confidence-cap", findings, repo)
