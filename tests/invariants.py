"""What must hold for any input. The seeded tests and the fuzzer share it."""

from collections import Counter
from functools import cache

from brenner_lint import output
from brenner_lint.engine.batch import Batch
from brenner_lint.engine.checker import Checker
from brenner_lint.engine.configuration import Configs
from brenner_lint.engine.fixer import fix
from brenner_lint.engine.request import Fixing, Request
from brenner_lint.matching.matcher import match
from brenner_lint.matching.nearest import difference, nearest
from brenner_lint.matching.searchable import Searchable
from brenner_lint.quantities.index import QuantityIndex
from brenner_lint.quantities.reading import quantities_in
from brenner_lint.repo.snapshot import View
from brenner_lint.report import Report
from brenner_lint.search.passages import passages_of
from brenner_lint.sources.copies import Copy
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import decode_anyhow
from brenner_lint.trees.base import MemoryBlob
from brenner_lint.trees.disk import WorkTree
from brenner_lint.trees.overlay import Overlay
from tests import copies
from tests.samples import BESIDE, FILES, VALID
from tests.word import packed

READERS = ["manuscript/bound.qmd", "manuscript/paper.qmd"]
REQUEST = Request(cache=False, fixing=Fixing.ALL, dry_run=True)


@cache
def _fixture():
    disk = WorkTree(str(VALID), None)
    return disk, Configs(View(disk, disk), None)


def _check(path, buffers):
    disk, configs = _fixture()
    beside = {name: text.encode() for name, text in BESIDE.items()}
    checker = Checker(View(Overlay(disk, beside | buffers), disk), configs, REQUEST.rules)
    checker.libraries.update(FILES["library"])
    is_input = path in BESIDE or path in checker.libraries
    results = Batch(checker).results([path, *READERS] if is_input else [path])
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


def _wrapped(suffix, content):
    if suffix == ".docx":
        return copies.docx(content.decode(errors="replace"))
    if suffix == ".epub":
        return copies.epub(content)
    return copies.with_drawing(content) if suffix == ".pdf" else content


def check_copy(suffix, content):
    """It has words or a reason, and what a search would print of it verifies."""
    copy = Copy(File(f"a{suffix}", MemoryBlob(_wrapped(suffix, content))))
    views = list(copy.passages())
    assert bool(copy.fault) != bool(views)
    assert isinstance(copy.identifiers, set)
    assert copy.work is None or copy.work.title
    for words, _, _ in passages_of(copy):
        assert any(match(words, view.words).holds for view in views)


def check_manuscript(suffix, content):
    """No fault, and each problem says where it is. `content` is a body's XML, or a drawing."""
    wrapped = (
        packed(content.decode(errors="replace")) if suffix == ".docx" else _wrapped(suffix, content)
    )
    disk, _ = _fixture()
    view = View(Overlay(disk, {(path := f"a{suffix}"): wrapped}), disk)
    result = Checker(view, Configs(view, None, [path]), REQUEST.rules).check(path)
    assert not result.faults, result.faults
    problems = tuple(found.diagnostic for found in result.found)
    output.render("full", Report(problems=problems)).encode()
    assert all(problem.line is None and not problem.fixable for problem in problems)


def check_quantities(text):
    """They lie in order inside the text, which holds each of them."""
    found, holdings = quantities_in(text), QuantityIndex(text)
    ends = [offset for quantity in found for offset in (quantity.start, quantity.end)]
    assert ends == sorted(ends)
    for quantity in found:
        assert quantity.end <= quantity.after <= len(text)
        assert holdings.states(quantity), quantity
        holdings.implies(quantity)
