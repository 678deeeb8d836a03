"""The hook as people meet it: edit, stage, run it, commit, and again. And growth with threads."""

import sys

from benchmarks import books, corpus
from benchmarks.threads import UNCACHED
from benchmarks.timing import Command, once, side_by_side, target

ARTIFACT = "artifacts/T-00000/artifact.md"


def hook(root, path):
    """Each run follows a real commit of the edit before it."""

    def edit():
        corpus.git(root, "commit", "--allow-empty", "--message", "Edit")
        with open(root / path, "a", encoding="utf-8") as file:
            file.write("\nOne more remark.\n")
        corpus.git(root, "add", path)

    command = Command(["brenner-lint", "hook", "run"], root, edit)
    once(command)  # the first run in a clone makes the map
    return command


def with_zotero(root, storage, size=5000):
    """Names a person's own folder, which has each PDF in a folder of its own."""
    for number in range(size):
        (own := storage / f"{number:08X}").mkdir(parents=True)
        (own / f"Author - 2020 - Paper {number}.pdf").write_bytes(b"%PDF-1.4\n")
    corpus.git(root, "config", "brenner-lint.sources", str(storage))
    corpus.git(root, "add", "--all")
    return root


def main(folder):
    sizes = (10, 1000, 2000, 10_000)
    few, some, more, many = (corpus.repository(folder / str(size), size) for size in sizes)
    book = books.book(folder / "book")
    corpus.git(book, "add", "--all")
    shelved = with_zotero(books.book(folder / "shelved"), folder / "storage")
    commands = {
        "python": Command([sys.executable, "-c", "pass"], few),
        "a commit of only code": hook(corpus.repository(folder / "code", 10), "model.py"),
        "a commit among 10 threads": hook(few, ARTIFACT),
        "a commit among 2,000 threads": hook(more, ARTIFACT),
        "a commit among 10,000 threads": hook(many, ARTIFACT),
        "a commit of a chapter": hook(book, books.CHAPTERS[0]),
        "a chapter beside 5,000 PDFs": hook(shelved, books.CHAPTERS[0]),
    }
    bare, idle, small, medium, large, chapter, beside = (
        it.seconds for it in side_by_side(commands, 21).values()
    )
    target("only code / python", idle / bare, 5)
    target("among 10 / python", small / bare, 12)
    target("among 2,000 / among 10", medium / small, 1.3)
    target("among 10,000 / among 10", large / small, 1.5)
    target("a chapter / python", chapter / bare, 18)
    target("beside 5,000 PDFs / without", beside / chapter, 1.1)
    commands = {"1,000 threads": Command(UNCACHED, some), "10,000 threads": Command(UNCACHED, many)}
    small, large = side_by_side(commands, 3).values()
    target("10,000 / 1,000", large.seconds / small.seconds, 11)
    target("MB in one process", large.megabytes, 300)
