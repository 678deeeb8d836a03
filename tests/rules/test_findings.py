import json

import pytest

from tests.project import CONFIG, FINDINGS

ITEM = '[web] [https://example.org/a] [2026-03-04 09:10 UTC] — "Salt slowed it."'
BLOCK = f"""FINDING RR-001: Salt slows a starter.
  CONFIDENCE: 0.5
  EVIDENCE:
    1. {ITEM}
  CROSS-VALIDATION: unverified
  BIAS MARKERS: none
  GAPS:
"""
DRESSED = f"""## Finding RR-001: Salt slows a starter.

Some words about it.

- **Confidence:** **0.5** (one trial)
- **Evidence:**

  - {ITEM}

- **Cross-validation**: `Unverified` across 1 source
- **Bias markers:**
  - Recency: new, and small
  - LLM prior
- **Gaps:** none
"""
AS_JSON = {
    "id": "RR-001",
    "claim": "Salt slows it.",
    "confidence": 0.5,
    "bias_markers": [],
    "gaps": [],
    "evidence": [
        {"tool": "web", "url": "https://example.org/a", "timestamp": "2026-03-04", "excerpt": "x"}
    ],
    "cross_validation": "unverified",
}


def rules(project, text):
    project.write("notes.md", text)
    assert project.check().files == 1
    return project.rules()


@pytest.mark.parametrize(
    "text",
    [
        BLOCK,
        DRESSED,
        f"```text\n{BLOCK}```\n",
        "".join(f"> {line}\n" for line in BLOCK.split("\n")),
        BLOCK.replace("FINDING RR-001:", "**FINDING RR-001**:"),
    ],
    ids=["plain", "dressed", "fenced", "quoted", "bold"],
)
def test_each_dress_is_read_whole(empty, text):
    assert rules(empty, text) == []
    assert rules(empty, text.replace("0.5", "0.65")) == ["finding/confidence-cap"]


@pytest.mark.parametrize(
    "item",
    [
        "web https://example.org/2026-03-04/a 2026-03-04T09:10:00Z -- Salt slowed it.",
        "[web] [A page](https://example.org/a_(b)) [2026-03-04] - “Salt slowed it.”",
        '[context7] [bread docs - salt] [2026-03-04 09:10 UTC] "Salt slowed it."',
        "[web] [https://example.org/a]\n"
        '       [2026-03-04 09:10 UTC] — "Salt slowed it by\n       12. That is a lot."',
    ],
)
def test_forms_of_an_evidence_item(empty, item):
    assert rules(empty, BLOCK.replace(ITEM, item)) == []


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("[web] ", "", "its tool"),
        ("[https://example.org/a] ", "", "its source"),
        ("https://example.org/a", "N/A", "URL, DOI or path"),
        ("[2026-03-04 09:10 UTC] ", "", "its timestamp"),
        ("2026-03-04 09:10 UTC", "yesterday", "a real date"),
        ("2026-03-04 09:10 UTC", "04/03/2026", "a real date"),
        ('"Salt slowed it."', "N/A", "the source's words"),
    ],
)
def test_a_faulty_item_says_which_part(empty, old, new, says):
    assert rules(empty, BLOCK.replace(old, new)) == ["finding/evidence-format"]
    assert says in empty.only().message


@pytest.mark.parametrize("confidence", ["0,5", "5/10", "0.4-0.6", "50 %", ""])
def test_a_confidence_that_could_be_misread_is_refused(empty, confidence):
    assert rules(empty, BLOCK.replace("0.5", confidence)) == ["finding/confidence-range"]


def test_a_source_marked_not_independent_does_not_count(project):
    project.replace(FINDINGS, "saw a lull.", "saw a lull. (not independent)")
    assert project.rules() == ["finding/too-few-sources"]


def test_the_next_rule_speaks_when_the_first_is_off(project):
    project.replace(FINDINGS, " 0.55", " 0.9")
    assert project.rules(ignore=("finding/too-few-sources",)) == ["finding/confidence-cap"]
    project.append(
        CONFIG, "thresholds: {unverified-confidence: 0.9, corroborated-confidence: 0.95}\n"
    )
    assert project.rules() == []


def test_a_later_wave_replaces_an_earlier_ones_finding(empty):
    def wave(number, *findings):
        return f"<!-- FINDINGS_WAVE_{number} -->\n\n```json\n{json.dumps(findings)}\n```\n\n"

    overconfident = AS_JSON | {"confidence": 0.65}
    assert rules(empty, wave(1, overconfident) + wave(2, AS_JSON)) == []
    assert rules(empty, wave(1, AS_JSON) + wave(2, overconfident)) == ["finding/confidence-cap"]
    assert rules(empty, wave(1, AS_JSON, AS_JSON)) == ["finding/duplicate-id"]


def test_references_resolve_within_the_folder_and_follow_its_changes(committed):
    committed.write("research/more.md", BLOCK + "\nThis agrees with RR-002.\n")
    committed.commit()
    assert committed.rules() == []
    committed.git("rm", FINDINGS)
    assert committed.rules(staged=True) == ["finding/unknown-reference"]


def test_a_wrapped_excerpt_may_look_like_a_field_and_be_followed_by_a_remark(project):
    project.replace(
        "sources/doi_10.5555_crumb.2025.031.md", "gas production", "gas RESULTS: production"
    )
    project.replace(FINDINGS, '"gas production', '"gas\n       RESULTS: production')
    project.replace(FINDINGS, 'below 4.5"', 'below 4.5" (p. 3)')
    report = project.check(FINDINGS)
    assert (report.problems, report.quotes.verified) == ((), 1)


def test_markdown_escapes_are_not_part_of_a_value(empty):
    assert rules(empty, BLOCK.replace("[", "\\[").replace("]", "\\]")) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("FINDING RR-002:", "FINDING RR-002 (revised):"),
        ("FINDING RR-002:", "FINDING RR-002 —"),
        ("FINDING RR-003: Bottled water shortens the stall.", "FINDING RR-003"),
        ("FINDING RR-003:", "RR-003:"),
        ("## Synthesis", "## Synthesis\n\n- [DISCARDED] RR-003\n- Finding RR-001: holds up"),
        ("the mill sells rye", "one mill; it sells rye, too; Recency: it is new"),
    ],
)
def test_other_spellings_raise_no_alarm(committed, old, new):
    committed.replace(FINDINGS, old, new)
    assert committed.rules() == []
