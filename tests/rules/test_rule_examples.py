"""Runs the example in each rule's docstring against the valid fixture."""

import json
import os
import re

import pytest

from brenner_lint.output.rule_docs import manual
from brenner_lint.rules.registry import all_rules
from tests.project import IS_WINE, ROOT, Project
from tests.tables import change_table, set_first


def change_parquet(path, lines):
    for line in lines:
        name, _, value = line[1:].partition(" = ")
        if line.startswith("-"):
            change_table(path, lambda table, name=name: table.drop_columns(name))
        else:
            set_first(path, name, json.loads(value))


def change_text(path, lines):
    content = path.read_bytes() if path.exists() else b""
    for removed, added in re.findall(
        r"((?:-.*\n)*)((?:\+.*\n)*)", "".join(f"{it}\n" for it in lines)
    ):
        old, new = (re.sub(r"(?m)^[-+]", "", it).rstrip("\n").encode() for it in (removed, added))
        new = re.sub(rb"\\x(..)", lambda byte: bytes.fromhex(byte[1].decode()), new)
        assert old in content
        content = content.replace(old, new, 1) if old else content + new + b"\n" * bool(new)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def apply(example, root):
    for part in re.split(r"(?m)^# ", example)[1:]:
        header, *lines = part.rstrip("\n").split("\n")
        name, arrow, target = [*re.split(" ([-=]>) ", header), "", ""][:3]
        (path,) = list(root.glob(f"**/{name}")) or [root / name]
        if arrow == "=>":
            path.unlink()
            path.symlink_to(target)
        elif target:
            (root / target).parent.mkdir(exist_ok=True)
            path.rename(root / target)
        elif path.suffix == ".parquet" and path.exists():
            change_parquet(path, lines)
        else:
            change_text(path, lines)


def check_snapshot(name, problems):
    """BRENNER_LINT_SNAPSHOTS=write records what a new or reworded rule says."""
    path = ROOT / "tests/rules/snapshots" / f"{name}.txt"
    shown = "".join(
        f"{found.path}:{found.line}:{found.column}: {found.message}\n" for found in problems
    )
    if os.environ.get("BRENNER_LINT_SNAPSHOTS") == "write":
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(shown.encode())
    assert shown == path.read_text("utf-8")


def test_the_valid_fixture_is_silent(tmp_path):
    report = Project.of(tmp_path).check()
    assert (report.problems, report.files, report.quotes.verified) == ((), 24, 6)


@pytest.mark.parametrize("rule", all_rules(), ids=lambda rule: rule.name)
def test_example_makes_its_rule_fire(rule, tmp_path):
    project = Project.of(tmp_path)
    project.commit()
    (example,) = re.findall(r"(?s)```diff\n(.*?)```", rule.documentation)
    if IS_WINE and " => " in example:
        pytest.skip("under Wine, no link is made")
    apply(example, project.root)
    own = [problem for problem in project.check().problems if problem.rule == rule.name]
    assert own
    check_snapshot(rule.name, own)
    assert all(problem.fixable == rule.has_fix and problem.help for problem in own)
    if rule.has_fix:
        assert rule.name not in project.fix()
        assert rule.name not in project.rules()


def test_the_manual_is_current():
    assert (ROOT / "docs/rules.md").read_text("utf-8") == manual(), "run `make docs`"
