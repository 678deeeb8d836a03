import glob
import json
import os
import re
import shutil
import subprocess
import tempfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tests.project import ROOT

ROWS = "extraction/passage_concepts.csv"
PASSAGE = 'The so-called "mother" dough, kept in C:\\jars, is fed with rye flour\nevery single day.'
ROW = {"passage_id": 7, "concept_name": "rye_flour", "surface_form": "rye flour", "confidence": 0.5}
ROW |= {"evidence_snippet": PASSAGE, "passage_text": PASSAGE, "aliases": ["rye"]}


def test_parquet_is_read_and_placed_by_row(empty):
    rows = [
        ROW,
        ROW | {"passage_id": 8, "confidence": 50.0},
        ROW | {"passage_id": 9, "confidence": float("nan")},
    ]
    pq.write_table(pa.Table.from_pylist(rows), empty.root / "concepts.parquet")
    problem = empty.only()
    assert (problem.rule, problem.line, problem.row, problem.field) == (
        "concept/schema",
        None,
        1,
        "confidence",
    )
    assert empty.check().notes == ("the concept support rate is 100% (3 of 3)",)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "Concepts, March\n\n" + text + ",,,\n(2 rows)\n",
        lambda text: text.replace("concept_name", "Concept Name").replace(
            "passage_id", " PASSAGE_ID "
        ),
        lambda text: re.sub(r",(?! so)", "\t", text),
        lambda text: "sep=;\n" + re.sub(r",(?! so)", ";", text).replace("0.9", "0,9"),
        lambda text: text.replace(",,0.9,", ",NA,NA,"),
        lambda text: text.replace('"[""wheat protein""]"', '"{""wheat protein"",glue}"'),
    ],
    ids=["title and footer", "headings", "tabs", "semicolons", "nulls from R", "PostgreSQL array"],
)
def test_csv_as_spreadsheets_and_databases_save_it(project, change):
    project.write(ROWS, change(project.read(ROWS)))
    report = project.check(ROWS)
    assert (report.problems, report.notes) == ((), ("the concept support rate is 100% (2 of 2)",))


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [("two days", "two, days", "9 cells"), ('thin",', "thin,", "not closed")],
)
def test_a_broken_csv_row_names_its_cause(project, old, new, says):
    project.replace(ROWS, old, new)
    assert (project.only().rule, says in project.only().message) == ("file/syntax", True)


def test_rows_without_evidence_are_reported_once(empty):
    rows = ({"passage_id": number, "concept_name": "rye"} for number in range(50))
    empty.write("concepts.jsonl", "\n".join(map(json.dumps, rows)))
    assert empty.only().message == "50 literal concepts have no evidence"


def test_the_alias_fix_keeps_the_csv_valid(project):
    project.replace(ROWS, "p2,gluten,", "p2,storage_protein,")
    assert project.fix() == project.rules() == []
    assert ',"[""gluten"", ""wheat protein""]",' in project.read(ROWS)


def test_changing_the_passages_checks_the_concepts(project):
    project.replace("extraction/passages.csv", "two days", "ten days")
    assert project.rules("extraction/passages.csv") == [
        "concept/support-rate",
        "concept/unsupported",
    ]


@pytest.fixture
def psql():
    """A PostgreSQL server of its own, on a socket in a temporary folder."""
    programs = glob.glob("/usr/lib/postgresql/*/bin/initdb") or list(
        filter(None, [shutil.which("initdb")])
    )
    if os.name != "posix" or not (programs or os.environ.get("BRENNER_LINT_TEST_ALL")):
        pytest.skip("PostgreSQL's server is not installed")
    bin = os.path.dirname(os.path.realpath(programs[-1]))
    with tempfile.TemporaryDirectory() as folder:  # pytest's paths are too long for a socket
        user = "nobody" if os.geteuid() == 0 else None  # the server refuses to run as root
        if user:
            shutil.chown(folder, user)

        def server(program, *arguments):
            command = [f"{bin}/{program}", "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        server(
            "initdb",
            "--auth=trust",
            "--username=lab",
            "--encoding=UTF8",
            "--no-locale",
            "--no-sync",
        )
        server("pg_ctl", "-w", "-l", f"{folder}/log", "-o", f"-k {folder} -h ''", "start")
        try:
            yield {
                "PGHOST": folder,
                "PGUSER": "lab",
                "PGDATABASE": "postgres",
                "PATH": f"{bin}:{os.environ['PATH']}",
            }
        finally:
            server("pg_ctl", "-m", "immediate", "stop")


def test_the_documented_postgres_export_can_be_piped_in(empty, psql):
    def sql(statement):
        return empty.execute("psql", "-v", "ON_ERROR_STOP=1", "-c", statement, env=psql).stdout

    sql(f"""
        create table passages (passage_id int primary key, passage_text text);
        create table passage_concepts (
            passage_id int, concept_name text, concept_type text, aliases jsonb, confidence real,
            extractor_model text, extractor_version text, surface_form text, evidence_snippet text,
            support_type text default 'literal');
        insert into passages values (7, '{PASSAGE}');
        insert into passage_concepts values
            (7, 'starter', null, '["\\"mother\\" dough"]', 0.5, 'm', 'v1',
             '"mother" dough', '{PASSAGE}');
    """)
    manual = (ROOT / "docs/data.md").read_text("utf-8")
    (pipeline,) = re.findall(r"(?s)```sh\n(psql .*?)```", manual)
    assert "100% (1 of 1)" in empty.execute("sh", "-c", pipeline, env=psql).stdout
    sql("update passage_concepts set evidence_snippet = replace(evidence_snippet, 'rye', 'oat')")
    assert "concept/unsupported" in empty.execute("sh", "-c", pipeline, env=psql, status=1).stdout
    copied = sql("copy (select row_to_json(c) from passage_concepts c) to stdout")
    assert (
        "\\copy"
        in empty.cli("check", "--stdin-filename", "concepts.jsonl", input=copied, status=1).stdout
    )


def test_a_passage_without_concepts_is_no_fault(project):
    with project.editing("extraction/concepts.json") as passages:
        passages.append({"passage_id": "p2", "text": "Nothing here."})
    assert project.rules() == []


def test_passages_that_cannot_be_read_are_not_passed_over_in_silence(project):
    project.write("extraction/passages.csv", b"passage_id,passage_text\np1,26 \xb0C\n")
    cause, consequence = project.check(ROWS).notes
    assert "passages.csv:2:7: byte 0xB0" in cause
    assert "2 concepts have no passage" in consequence


def test_a_name_may_have_accents_in_either_normal_form(project):
    project.replace("extraction/concepts.json", "sourdough_yeast", "pa\u0302te_me\u0300re")
    assert project.rules() == []
