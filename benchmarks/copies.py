"""Thirty PDFs of twelve pages, read for the first time and again after one edit."""

import itertools
import random
import shutil

from reportlab.pdfgen.canvas import Canvas

from benchmarks import corpus
from benchmarks.timing import Command, side_by_side, target

PAPERS, PAGES = 30, 12


def _paper(path, rng):
    """Gives a line of it."""
    canvas = Canvas(str(path))
    for _ in range(PAGES):
        canvas.setFontSize(8)
        lines = [corpus.prose(rng, 10) for _ in range(120)]
        for number, line in enumerate(lines):
            canvas.drawString(40 + 270 * (number // 60), 770 - 12 * (number % 60), line)
        canvas.showPage()
    canvas.save()
    return lines[30]


def main(folder):
    rng, edits = random.Random(0), itertools.count()
    (folder / "sources").mkdir()
    quoted = [_paper(folder / f"sources/PMID_{n}.pdf", rng) for n in range(PAPERS)]
    notes = "".join(f'"{words}" (PMID:{n}).\n\n' for n, words in enumerate(quoted))
    (folder / ".gitignore").write_text("sources/\n")
    (folder / ".brenner-lint.yaml").write_text("files: {document: [notes.md]}\n")
    corpus.git(folder, "init")

    def edit():
        (folder / "notes.md").write_text(f"{notes}Edit {next(edits)}.\n")

    def forget():
        edit()
        shutil.rmtree(folder / ".git/brenner-lint", ignore_errors=True)

    check = ["brenner-lint", "check"]
    commands = {
        "first": Command(check, folder, forget),
        "after an edit": Command(check, folder, edit),
    }
    first, again = side_by_side(commands, 5).values()
    target("after an edit / first", again.seconds / first.seconds, 0.2)
