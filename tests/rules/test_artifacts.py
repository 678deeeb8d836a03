import pytest

from tests.project import ARTIFACT, CONFIG, THREAD

UNCITED = ["artifact/uncited-claim"]
IGNORE = "<!-- brenner-lint: ignore[artifact/uncited-claim] known -->"


def with_notes(project, text):
    project.append(ARTIFACT, f"\n## Notes\n\n{text}\n")
    return project.rules()


@pytest.mark.parametrize(
    "text",
    [
        "Plain prose needs no citation; see §9 below.",
        "### T7 polymerase\n\nIt is an enzyme, not a test.",
        "### T2: Weigh the jars\n\n**Procedure**: Daily.",
        "### X1: ~~Blue mould~~",
        "### X1: Blue mould\n\n#### Details\n\nSeen once (EV-002).",
        "### X1: Blue mould\n**Seen**: once\n**Anchors**: §1\n---",
        "### X1: Blue mould\n\n**Anchors**:\n- §1–§2\n- `EV-001`",
        "**claim:** Salt slows it [Synthesis].",
        "**Claim**: Salt slows it.\n**Anchors**: inference",
        "> **Claim**: Salt slows the culture down (EV-001).",
        "> Our own remark, set off from the rest. See EV-001.",
        "[The log][log] has more.\n\n[log]: ./EV-900.md",
        "```\n**Claim**: EV-900\n```",
        "<!--\n### X1: Hidden EV-900\n-->",
        "EV-71, (EV-68), CHEV-900 and [a page](https://example.org/EV-900).",
        "**Discriminates**: H1 vs H2, using T7 polymerase",
        "| P2 | P(A \\| B) | EV-001\\#E1 |",
    ],
)
def test_is_silent_on(project, text):
    assert with_notes(project, text) == []


@pytest.mark.parametrize(
    "text",
    [
        "### X1 — Blue mould",
        "###\xa0X1:\xa0Blue mould",
        "### **X1**: Blue mould\n\nAn inference, at https://example.org/EV-001",
        "### A1: Tap water is fine\n\n1. **Claim**: Chlorine does no harm.",
        "**Claim**: Salt slows it.\n\nEV-001 is in the next paragraph.",
        "> **Claim**: Salt slows it.\n>\n> EV-001 is in the next paragraph.",
        f"`{IGNORE}`\n\n**Claim**: Salt slows it.",
    ],
)
def test_finds_the_uncited_claim_in(project, text):
    assert with_notes(project, text) == UNCITED


def test_the_column_counts_characters_and_finds_the_right_occurrence(project):
    project.append(ARTIFACT, "\n😀 é `x` https://example.org/EV-900 then EV-900.\n")
    assert (project.only().column, project.marked(project.only())) == (41, "EV-900")


def test_a_fix_inside_a_block_quote_keeps_its_prefix(project):
    table = "\n> | ID | Result |\n> |---|---|\n> | P2 | P(A \\| B) ({}), [{}] |\n"
    original = project.read(ARTIFACT)
    project.append(ARTIFACT, table.format("ev-1#1", "EV–2"))
    assert project.fix() == []
    assert project.read(ARTIFACT) == original + table.format("EV-001#E1", "EV-002")


def test_a_near_miss_that_would_not_resolve_has_no_fix(project):
    project.replace(ARTIFACT, "[inference]", "EV-9")
    assert (project.only().rule, project.only().fixable) == ("artifact/malformed-citation", False)


def test_markers_can_be_configured(project):
    project.append(CONFIG, "markers: [hunch]\n")
    assert "[hunch]" in project.only().help
    project.replace(ARTIFACT, "[inference]", "[Hunch]")
    assert project.rules() == []


def test_a_missing_transcript_is_said(project):
    project.delete("sources/transcript.md")
    assert any("taken on trust" in note for note in project.check().notes)


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (f"{IGNORE}\n\n\n**Claim**: One.", []),
        (f"**Claim**: One. {IGNORE}", []),
        (f"{IGNORE}\n**Claim**: One.\n\n**Claim**: Two.", UNCITED),
        (
            f"{IGNORE}\n## Part\n\n**Claim**: One.\n\n### X1: Two\n\n## Next\n\n**Claim**: Three.",
            UNCITED,
        ),
        (f"### X1: Odd\n\n{IGNORE}\n**Claim**: One.", []),
        (
            f"{IGNORE}\n<!-- brenner-lint: ignore[artifact/unknown-citation] x -->\n\n"
            "- **Claim**: One.\n- **Claim**: EV-900",
            [],
        ),
        ("**Claim**: One.\n\n<!-- brenner-lint: ignore-file[artifact] draft -->", []),
        (f"{IGNORE}\n\nProse.", ["file/unused-suppression"]),
    ],
)
def test_suppressions(project, text, left):
    assert with_notes(project, text) == left


def test_a_suppression_of_a_rule_that_did_not_run_is_not_unused(project):
    project.append(ARTIFACT, f"\n{IGNORE}\n")
    assert (
        project.rules(ignore=("artifact/uncited-claim",)) == project.rules(select=("pack",)) == []
    )


def test_a_misspelt_suppression_names_the_nearest_rule(project):
    project.append(ARTIFACT, "\n<!-- brenner-lint: ignore[artifact/uncited-clam] -->\n")
    assert 'did you mean "artifact/uncited-claim"' in project.only().message


def test_deltas_are_read_from_lines_lists_and_quoted_fences(project):
    delta = '{"operation": "EDIT", "section": "s", "target_id": "H9"}'
    project.write(f"{THREAD}/deltas/2.jsonl", f"{delta}\n\n{delta}\n")
    project.write(f"{THREAD}/deltas/3.json", f"[{delta}]")
    project.write(f"{THREAD}/reply.md", f"> ```delta\n> {delta}\n> ```\n")
    assert [project.marked(problem) for problem in project.check().problems] == ['"H9"'] * 4


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Rye rises sooner than wheat.", ["artifact/no-claims"]),
        ("Claim: Rye rises sooner than wheat.", UNCITED),
        ("Claim: Rye rises sooner than wheat (EV-001).", []),
        ("", []),
    ],
)
def test_an_artifact_that_is_written_as_prose(project, text, rules):
    project.write(ARTIFACT, f"# Rye\n\n{text}\n")
    assert project.rules(select=("artifact",)) == rules
