"""What differs on Windows and macOS."""

import json
import os
import shutil
import sys
import unicodedata

import pytest

from tests.formats.test_word_and_pdf import MISQUOTED
from tests.project import THREAD, posix_only

windows_only = pytest.mark.skipif(os.name != "nt", reason="needs Windows")
WORDS = "a litre boiled in 190 s"


def decomposed(name):
    return unicodedata.normalize("NFD", name)


def paper(project, text, library="refs.bib", folder=""):
    project.write(f"{folder}refs.bib", "@misc{müller, title = {Kettles}}")
    project.write(f"{folder}a.md", f"---\nbibliography: {library}\n---\n\n{text}\n")


def test_a_git_in_the_current_folder_is_never_run(committed):
    name = "git.exe" if os.name == "nt" else "git"
    shutil.copy(sys.executable, committed.root / name)
    path = {"PATH": os.pathsep.join([".", "", os.environ["PATH"]])}
    for command in (["check"], ["hook", "run"], ["hook", "run"]):
        assert "error" not in committed.cli(*command, env=path).output


def test_the_litter_of_macos_and_word_is_passed_over(project):
    before = project.check()
    for name in ("._artifact.md", "._evidence.json", "~$draft.docx"):
        project.write(f"{THREAD}/{name}", b"\0\5\26\7\xb0")
    project.write("sources/._doi_10.5555_crumb.2025.031.pdf", b"\0\5")
    assert project.check() == before
    project.git("add", "--all")
    assert project.rules(staged=True) == []


def test_each_spelling_of_a_path_is_one_source(empty):
    empty.write("logs/café.txt", WORDS)
    spellings = [".\\logs\\café.txt", decomposed("logs/café.txt"), empty.root / "logs/café.txt"]
    for source in spellings:
        assert empty.cli("cite", source, WORDS, "--thread-id", "k").stdout.strip() == "EV-001#E1"
    (record,) = json.loads(empty.read("artifacts/k/evidence.json"))["records"]
    assert record["source"] == "logs/café.txt"


@pytest.mark.parametrize("named", ["Bib/Refs.bib", "bib/REFS.bib"])
def test_a_library_in_another_case_is_read_and_named(empty, named):
    empty.write("bib/refs.bib", "@misc{mill, title = {Kettles}}")
    empty.write("a.md", f"---\nbibliography: {named}\n---\n\nSo [@nope].\n")
    empty.git("add", "--all")
    spelling, key = empty.check(staged=True).problems
    assert ("is spelt bib/refs.bib" in spelling.message, key.rule) == (True, "cite/unknown-key")


def test_a_copy_with_a_decomposed_name_is_found(empty):
    paper(empty, f'"{WORDS}" [@müller]')
    empty.write(decomposed("sources/müller.txt"), WORDS)
    assert empty.check().quotes.verified == 1


@pytest.mark.skipif(sys.platform == "linux", reason="needs a disk that ignores case")
def test_a_path_that_is_typed_in_another_case_gets_its_own_name(empty):
    paper(empty, "So [@nope].", folder="Thesis/")
    assert empty.only("THESIS/A.MD").path == "Thesis/a.md"


@posix_only
def test_a_decomposed_folder_is_known_by_the_name_that_git_gives_it(empty):
    paper(empty, "So [@nope].", folder="Thèse/")
    if not (apart := empty.root / decomposed("Thèse")).exists():  # on macOS it does
        apart.symlink_to("Thèse")
    assert "a.md:5:5" in empty.cli("check", folder=apart.name, status=1).stdout


@pytest.mark.parametrize("encoding", ["cp1252", "cp932", "ascii"])
def test_a_console_that_is_not_utf_8(empty, encoding):
    paper(empty, "So χ² ≥ 3 [@müler].", folder="论文/")
    legacy = {"PYTHONIOENCODING": encoding, "LC_ALL": "C", "PYTHONUTF8": "0"}
    assert 'did you mean "müller"' in empty.cli("check", env=legacy, status=1).stdout
    assert "χ²" in empty.cli("audit", "--format", "html", env=legacy).stdout


@windows_only
@pytest.mark.parametrize(("sharing", "said"), [(1, "no problems"), (0, "close it there")])
def test_a_file_that_word_holds_open(empty, sharing, said):
    """Word lets others read what it has open. While it saves, it does not."""
    import _winapi as windows

    empty.write("a.docx", MISQUOTED)
    access = windows.GENERIC_READ | windows.GENERIC_WRITE
    held = windows.CreateFile(
        str(empty.root / "a.docx"), access, sharing, 0, windows.OPEN_EXISTING, 0, 0
    )
    try:
        assert said in empty.cli("check", "a.docx", status=None).stdout
    finally:
        windows.CloseHandle(held)
    assert "no problems" in empty.cli("check", "a.docx").stdout


def test_with_the_libraries_of_windows_on_arm_all_but_the_tables_are_checked(project, lab):
    script = "import sys; sys.modules.update(pyarrow=None, _ruamel_yaml=None)"
    script += "; import brenner_lint.__main__ as command; command.main()"
    assert "no problems" in project.execute(sys.executable, "-c", script).stdout
    shown = lab.execute(sys.executable, "-c", script).stdout
    assert "pyarrow is not installed, so this table was not checked" in shown
