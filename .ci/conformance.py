"""Checks against documents that are not ours to copy: `conformance.py SPECS SARIF_SCHEMA`."""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

import jsonschema

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"


def run(folder, *arguments, check=True):
    command = ["brenner-lint", *arguments]
    return subprocess.run(command, cwd=folder, check=check, stdout=subprocess.PIPE).stdout


def severities(folder):
    report = json.loads(run(folder, "check", "--output-format=json", "--no-cache", check=False))
    assert report["files"] == 1, report
    return {problem["severity"] for problem in report["problems"]}


def fence_under(heading, text):
    return re.search(rf"(?s){re.escape(heading)}.*?```\w+\n(.*?)(?:```|\Z)", text)[1].encode()


def save(path, content):
    path.parent.mkdir(parents=True)
    path.write_bytes(content)


def example_pack_renders_byte_for_byte(folder, specs, _):
    text = (specs / "evidence-pack.md").read_text("utf-8")
    pack = fence_under("### evidence.json", text)
    thread = folder / "artifacts" / json.loads(pack)["thread_id"]
    save(thread / "evidence.json", pack)
    run(thread, "evidence", "render")
    assert (thread / "evidence.md").read_bytes() == fence_under("### evidence.md", text)


def lifecycle_commands_leave_no_error(folder, specs, _):
    lifecycle = (specs / "evidence-pack.md").read_text("utf-8").partition("## Full Example")[0]
    commands = re.findall(r"(?s)```bash\nbrenner (.*?)```", lifecycle)
    assert len(commands) == 4
    for command in commands:
        run(folder, *shlex.split(command.replace("\\\n", " ")))
    assert "error" not in severities(folder)


def example_case_gives_only_warnings(folder, specs, _):
    text = (specs / "case-files-and-tables.md").read_text("utf-8")
    case = fence_under("### Example Case File", text)
    save(folder / f"cases/{json.loads(case)['case_id']}.json", case)
    assert severities(folder) == {"warning"}


def sarif_is_valid(folder, _, schema):
    save(folder / "data/atb_qc.parquet", b"")  # a problem without a line
    for checked in (FIXTURES / "valid", FIXTURES / "broken", folder):
        sarif = run(checked, "check", "--output-format=sarif", "--no-cache", check=False)
        jsonschema.Draft4Validator(json.loads(schema.read_bytes())).validate(json.loads(sarif))


for check in (
    example_pack_renders_byte_for_byte,
    lifecycle_commands_leave_no_error,
    example_case_gives_only_warnings,
    sarif_is_valid,
):
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch), *map(Path, sys.argv[1:]))
    print(f"ok: {check.__name__.replace('_', ' ')}")
