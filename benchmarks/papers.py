"""One paper of thirty pages with 120 references, as a PDF and as a Word file, with no cache."""

import random
import subprocess

from reportlab.pdfgen.canvas import Canvas

from benchmarks import corpus
from benchmarks.timing import Command, side_by_side, target
from tests.word import heading, word

PAGES, LINES, REFERENCES = 30, 120, 120


def _name(number):
    return f"Mill{chr(97 + number % 26)}{chr(97 + number // 26)}n"


def _pdf(path, lines):
    canvas = Canvas(str(path))
    for start in range(0, len(lines), LINES):
        canvas.setFontSize(7)
        for number, line in enumerate(lines[start : start + LINES]):
            indent = 10 * line.startswith("Tea Letters")
            canvas.drawString(40 + 270 * (number // 60) + indent, 730 - 10 * (number % 60), line)
        canvas.showPage()
    canvas.save()


def main(folder):
    rng = random.Random(0)
    entries = [
        (
            f"{_name(n)}, A., & Roe, B. (2020). {corpus.prose(rng, 5)}",
            f"Tea Letters, 3, 1-9. doi:10.5555/{n}",
        )
        for n in range(REFERENCES)
    ]
    lines = [
        corpus.prose(rng, 10)
        if n % 10
        else f"It rose by {n} mg ({_name(n // 10 % REFERENCES)} & Roe, 2020)."
        for n in range(PAGES * LINES - 2 * REFERENCES - 1)
    ]
    _pdf(folder / "paper.pdf", [*lines, "References", *(line for two in entries for line in two)])
    paragraphs = (" ".join(lines[start : start + 12]) for start in range(0, len(lines), 12))
    (folder / "paper.docx").write_bytes(
        word(*paragraphs, heading("References"), *map(" ".join, entries))
    )
    commands = {
        name: Command(["brenner-lint", "check", "--no-cache", f"paper.{suffix}"], folder)
        for name, suffix in (("PDF", "pdf"), ("Word", "docx"))
    }
    for command in commands.values():
        shown = subprocess.check_output(command.arguments, cwd=folder, text=True)
        assert f"{REFERENCES} not looked up" in shown, shown
    for name, timing in side_by_side(commands, 5).items():
        target(f"{name}, seconds", timing.seconds, 2)
