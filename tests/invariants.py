"""What must hold for any input. The seeded tests and the fuzzer share it."""

from collections import Counter
from functools import cache
from pathlib import Path

from brenner_lint import output
from brenner_lint.engine.batch import check_all
from brenner_lint.engine.checker import Checker
from brenner_lint.engine.configuration import Configs
from brenner_lint.engine.fixer import fix
from brenner_lint.engine.request import Fixing, Request
from brenner_lint.matching.matcher import match
from brenner_lint.matching.nearest import difference, nearest
from brenner_lint.matching.searchable import Searchable
from brenner_lint.repo.snapshot import View
from brenner_lint.report import Report
from brenner_lint.syntax.text import decode_anyhow
from brenner_lint.trees.disk import WorkTree
from brenner_lint.trees.overlay import Overlay

VALID = Path(__file__).parents[1] / "fixtures/valid"
THREAD = "artifacts/RS-20260302-starter"
SAMPLES = {
    "json": [
        f"{THREAD}/evidence.json",
        "cases/BBEAQIROQSPTKN-UHFFFAOYSA-N.json",
        "reports/2.json",
        "extraction/concepts.json",
        f"{THREAD}/deltas/001.json",
    ],
    "artifact": [f"{THREAD}/artifact.md"],
    "findings": ["research/findings.md"],
    "manuscript": ["manuscript/paper.qmd"],
    "yaml": ["kb/flour.yaml", "bakes/first-loaf.yaml"],
    "csv": ["extraction/passage_concepts.csv"],
}
REQUEST = Request(cache=False, fixing=Fixing.ALL, dry_run=True)


@cache
def _fixture():
    disk = WorkTree(str(VALID), None)
    return disk, Configs(View(disk, disk), None)


def _check(path, buffers):
    disk, configs = _fixture()
    checker = Checker(View(Overlay(disk, buffers), disk), configs, REQUEST.rules)
    results = check_all(checker, [path])
    assert not any(result.faults for result in results.values()), results
    return checker, results, [it.diagnostic for result in results.values() for it in result.found]


def _fixes(checker, results):
    changes = fix(checker, REQUEST, results, Counter()).changes
    return {change.path: change.after for change in changes}


def check_file(path, content):
    """No fault; every place lies inside its file; fixes are idempotent and add no problem."""
    checker, results, problems = _check(path, {path: content})
    output.render("full", Report(problems=tuple(problems))).encode()
    lines = decode_anyhow(content.replace(b"\0", b"?") if content[:1] < b"\xfe" else content).split(
        "\n"
    )
    for it in (it for it in problems if it.path == path and it.line and it.rule != "file/encoding"):
        assert (1, 1) <= (it.line, it.column) <= (it.end_line, it.end_column), it
        assert it.end_column <= len(lines[it.end_line - 1]) + 1, it
    if fixed := _fixes(checker, results):
        checker, results, left = _check(path, {path: content} | fixed)
        assert not _fixes(checker, results)
        assert not Counter(it.rule for it in left) - Counter(it.rule for it in problems), left


def check_match(quotation, text):
    """No fault; a match lies inside its source; and a text always holds itself."""
    source = Searchable(text)
    found = match(quotation, source)
    assert 0 <= found.start <= found.end <= len(source.text)
    if passage := nearest(quotation, source):
        assert 0 <= passage.start <= passage.end <= len(source.text)
        difference(quotation, source.text[passage.start : passage.end])
    assert match(text, source).verdict.name in ("SAME", "EMPTY")
