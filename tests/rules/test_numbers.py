"""Quantities, numbers in paraphrases, and numbers that are bound to results."""

import json
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from brenner_lint.quantities.reading import only_quantity, quantities_in
from brenner_lint.quantities.writing import written_like
from brenner_lint.syntax.parquet import Parquet
from tests.project import ARTIFACT, CONFIG, FINDINGS

SOURCE = (
    "In rye the median stall lasted 205 hours. Mould appeared in 18 of 48 jars. "
    "The acidity reached 0.42 in spelt. Each crock held 16\u200a588 grains of 1.5 g."
)


def note(project, text, settings=""):
    project.write(CONFIG, "files: {document: [notes.md]}\n" + settings)
    project.write("notes.md", text + "\n")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("fell by −3.5 °C", ["-3.5 °C"]),
        ("5–10 mg and 3 ± 0.5 hours", ["5 mg", "10 mg", "3 h", "0.5 h"]),
        ("2 µM, 2 uM, 2 mM and 4 mg/kg", ["2 µM", "2 µM", "2 mM", "4 mg/kg"]),
        ("8 × 10⁷ or 8e7 or 80 million", ["8E+7", "8E+7", "8.0E+7"]),
        ("p = 3.2 x 10^-5 in 10⁶ cells", ["0.000032", "1E+6"]),
        ("12,400 or 12 400 cells at 0,5 per cent", ["12400", "12400", "0.5 %"]),
        ("Forty-two days, and two hundred and five jars", ["42 d", "205"]),
        ("a threefold and a 2.5-fold rise", ["3 fold", "2.5 fold"]),
        ("about 5–7 min, up to 9 and <0.05", ["~5 min", "~7 min", "~9", "~0.05"]),
        ("IL-6, type 2, Fig. 4, p53, 5-HT, GO:0002252, [12], the 1990s and 2023", []),
    ],
)
def test_quantities_are_read(text, expected):
    found = (it for it in quantities_in(text) if not it.is_name)
    assert [f"{'~' * it.is_hedged}{it.value} {it.unit.name}".strip() for it in found] == expected


@given(
    st.decimals(Decimal("0.001"), 10**9, places=4),
    st.sampled_from(["0.87", "12,400", "12 400.5", "0,5", "3.2e-5", "8 × 10⁷", "1.2 million"]),
)
def test_a_value_is_rewritten_so_that_it_holds(value, old):
    assert only_quantity(written_like(value, old, only_quantity(old))).shows(value)


@pytest.mark.parametrize(
    ("claim", "rival"),
    [
        ("The median stall lasted 250 hours", "205 hours"),
        ("Mould appeared in 18 of 84 jars", "48"),
        ("The acidity reached 0.24 in spelt", "0.42"),
        ("The median stall lasted 8.5 days", None),
        ("The median stall lasted about 250 hours", None),
        ("Mould appeared in 38% of jars", None),
        ("Mould spared 30 jars", None),
        ("The acidity reached 42% in spelt", None),
        ("Each crock held 16,588 grains of 1500 mg", None),
        ("Our oven ran for 250 hours", None),
        ("The median stall lasted 250 hours (PMID:2) and", None),
    ],
)
def test_a_paraphrase_against_a_copy(empty, claim, rival):
    empty.write("sources/PMID_1.txt", SOURCE)
    note(empty, f"{claim} (PMID:1).")
    found = empty.check().problems
    assert [it.rule for it in found] == ["number/mismatch"] * bool(rival)
    assert all(f"«{rival}»" in it._details[1] for it in found)


def test_a_number_that_an_abstract_lacks_is_not_unsupported(empty):
    note(empty, "They baked 77 loaves (PMID:1).", "rules: {number/unsupported: error}\n")
    empty.write("sources/PMID_1.txt", SOURCE)
    assert empty.rules() == ["number/unsupported"]
    empty.write("sources/PMID_1.txt", f"---\npartial: true\n---\n{SOURCE}")
    assert empty.rules() == []


@pytest.mark.parametrize(
    ("text", "is_wrong"),
    [
        ("45/78 (62%)", True),
        ("45 out of 1,078 patients (5.2%, n.s.)", True),
        ("45 of 78 (57%)", False),
        ("in group 1 206 / 3,989 (5.2%)", False),
        ("1 206 / 3 989 (15.2%)", True),
        ("grade 3/4 events (8%)", False),
        ("45 of 78 jars in rye (62%)", False),
        ("45 of 78 (95% CI 40 to 70)", False),
        ("`45 of 78 (62%)`", False),
    ],
)
def test_arithmetic(empty, text, is_wrong):
    note(empty, f"We saw {text} there.")
    assert empty.rules() == ["number/arithmetic"] * is_wrong


def write_table(project):
    columns = {"arm": pa.array(["a b", "c", "c"]).dictionary_encode(), "week": [1, 1, 2]}
    table = pa.table(columns | {"rate": [0.412, float("nan"), None], "other": [0, 0, 0]})
    pq.write_table(table, project.root / "r.parquet")


FILES = {
    "r.json": '{"a/b": [0.412], "nan": NaN, "none": null, "text": "0.41", "tie": 0.415}',
    "r.yaml": "test: {rate: 0.412}\n",
    "r.toml": "[test]\nrate = 0.412\n",
    "r.csv": "\ufeffArm;Week;Rate\r\na b;1,0;0,412\r\nc;1;NA\r\nc;2;\r\n",
    "r.tsv": "arm\trate\na b\t4.12e-1\n",
}


@pytest.fixture
def results(empty):
    for name, content in FILES.items():
        empty.write(name, content)
    write_table(empty)
    return empty


@pytest.mark.parametrize(
    "target",
    [
        *("r.json#/a~1b/0", "r.yaml#/test/rate", "/r.toml#/test/rate", "r.tsv#column=rate"),
        *(f"r.{kind}#arm=a%20b&week=1&column=rate" for kind in ("csv", "parquet")),
    ],
)
def test_a_bound_number_is_its_value_rounded(results, target):
    note(results, f"So [0.41]({target}), [**41.2%**]({target}) and [41]({target})% relapsed.")
    assert results.rules() == []
    note(results, f"So [43%]({target}) relapsed.")
    found = results.only()
    assert (found.rule, results.marked(found), found.fixable) == ("number/stale", "43", False)
    assert "has 41, not 43" in found.message


@pytest.mark.parametrize(
    ("cell", "other", "value"),
    [
        *((cell, "0.5", "1200") for cell in ("1,200", "1 200", "1\u202f200", "1'200")),
        ("1.200", "0,5", "1200"),
        ("1,200", "0,5", "1.2"),
        ("1.200", "7", "1.2"),
        ("0,125", "7", "0.125"),
        ("1,200,300", "7", "1200300"),
        ("1.200,5", "7", "1200.5"),
        ("0.25", "0,5", "0.25"),
    ],
)
def test_the_other_cells_tell_thousands_from_decimals(empty, cell, other, value):
    empty.write("r.csv", f'other,n\n"{other}","{cell}"\n')
    note(empty, f"It was [{value}](r.csv#column=n).")
    assert empty.rules() == []
    note(empty, "It was [9](r.csv#column=n).")
    assert empty.rules() == ["number/stale"]


def test_a_comma_that_nothing_settles_is_not_guessed_at(empty):
    empty.write("r.csv", 'n\n"1,200"\n')
    note(empty, "It was [1200](r.csv#column=n).")
    assert "may mark decimals or thousands" in empty.only().message


def test_a_tie_may_go_either_way(results):
    note(results, "[0.41](r.json#/tie) or [0.42](r.json#/tie)")
    assert results.rules() == []


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ("r.json#/nan", "NaN"),
        ("r.json#/none", "null"),
        ("r.json#/text", "text"),
        ("r.json#/a~1b/1", "nothing at /a~1b/1"),
        ("r.json#column=a", "no table"),
        ("gone.json#/a", "missing"),
        ("../r.json#/a", "outside the repository"),
        ("r.csv#arm=c&week=1&column=rate", "text"),
        ("r.csv#arm=c&column=rate", "2 rows"),
        ("r.csv#column=rates", 'did you mean "rate"'),
        ("r.parquet#arm=c&week=1&column=rate", "NaN"),
        ("r.parquet#arm=c&week=2&column=rate", "null"),
        ("r.parquet#week=soon&column=rate", "no row"),
    ],
)
def test_a_link_that_leads_to_no_number(results, target, said):
    note(results, f"It was [0.41]({target}).")
    found = results.only()
    assert found.rule == "number/bad-link" and said in found.message


def test_a_look_up_reads_only_its_columns(results, monkeypatch):
    read, batches = [], Parquet.batches
    monkeypatch.setattr(
        Parquet, "batches", lambda it, names: read.extend(names) or batches(it, names)
    )
    note(results, "It was [0.41](r.parquet#arm=a%20b&column=rate).")
    assert (results.rules(), sorted(read)) == ([], ["arm", "rate"])


def test_a_rerun_stops_the_commit_and_may_keep_its_value_secret(results):
    note(results, "It was [0.41](r.yaml#/test/rate).", "show-values: false\n")
    results.commit()
    assert results.rules(staged=True, cache=True) == []
    results.write("r.yaml", "test: {rate: 0.77}\n")
    results.git("add", "r.yaml")
    assert results.only(staged=True, cache=True).message == "r.yaml has another value, not 0.41"


def audit(project, *flags):
    return json.loads(project.cli("audit", "--format", "json", *flags).stdout)


def test_the_audit_keeps_what_it_checked_apart_from_what_was_declared(project):
    claims = {
        "X1": 'They say "gas production ceased when the pH fell below 5.4" (EV-001#E1).',
        "X2": "Gas production stopped in all 42 jars (EV-001#E1).",
        "X3": "Gas production stopped (EV-001#E1).",
        "X4": "It matters (EV-001).",
    }
    project.append(ARTIFACT, "".join(f"\n### {id}: Odd\n\n{text}\n" for id, text in claims.items()))

    def verdicts():
        return [it["checked"] for it in audit(project)["threads"][0]["claims"][-4:]]

    assert verdicts() == ["failed", "failed", "confirmed", "declared"]
    assert "verified" not in next(
        it for it in project.cli("audit").stdout.split("\n") if " X1 " in it
    )
    line = {
        "id": "doi:10.5555/crumb.2025.031",
        "status": "found",
        "notices": [{"type": "retraction"}],
    }
    project.write("sources.lock", json.dumps(line))
    assert verdicts() == ["failed"] * 4
    (document,) = audit(project, "manuscript")["documents"]
    assert document["claims"][0]["checked"] == "failed"
    assert document["sources"][0]["state"] == {
        "copy": "whole",
        "lock": "found",
        "notices": ["retraction"],
    }


def test_the_review_list_starts_with_what_least_resembles_its_source(empty):
    empty.write("sources/PMID_1.txt", SOURCE)
    claims = [
        "Mould appeared in the jars",
        "The median stall lasted 250 hours",
        "Tides heat icy moons",
    ]
    note(empty, "\n\n".join([*(f"{claim} (PMID:1)." for claim in claims), "Not at hand (PMID:2)."]))
    review = audit(empty)["review"]
    assert [it["line"] for it in review] == [5, 3, 1]
    assert review[1]["reasons"] == ["250 hours not found in the source"]
    assert "205" not in json.dumps(review)
    assert "205" in audit(empty, "--include-excerpts")["review"][1]["source_sentences"][0]


@pytest.mark.parametrize(
    ("claim", "anchors", "rules"),
    [
        ("In all 42 jars the gas stopped.", "EV-001#E1", ["number/mismatch"]),
        ("In all 24 jars the gas stopped.", "EV-001#E1", []),
        ("In all 42 jars the gas stopped.", "EV-001#E1 [inference]", []),
        ("A trial needs 42 ovens.", "EV-001#E1", []),
    ],
)
def test_a_claim_field_is_compared_with_its_anchors(project, claim, anchors, rules):
    project.append(ARTIFACT, f"\n### H9: More\n\n**Claim**: {claim}\n**Anchors**: {anchors}\n")
    assert project.rules() == rules


def test_a_findings_claim_is_compared_with_its_evidence(project):
    project.replace(FINDINGS, "shortens the stall.", "makes cultures active two days sooner.")
    assert project.rules() == []
    project.replace(FINDINGS, "active two days sooner.", "active 9 days sooner.")
    assert (project.only().rule, project.marked(project.only())) == ("number/mismatch", "9 days")
    project.replace(FINDINGS, "9 days sooner.", "9 days sooner [synthesis].")
    assert project.rules() == []
