"""A Quarto book of 20 files with a 663 kB library, beside panache."""

import random

from benchmarks import corpus
from benchmarks.threads import UNCACHED
from benchmarks.timing import Command, side_by_side, target

CHAPTERS = [f"{number:02d}.qmd" for number in range(19)]
ENTRIES, LIBRARY_BYTES, CHAPTER_BYTES = 540, 663_000, 67_000


def _entry(rng, number):
    fields = {
        "title": f"{{{corpus.prose(rng, 1)}}} {corpus.prose(rng, 9)}",
        "author": 'Example, Ada and M{\\"u}ller, Bo',
        "year": 1990 + number % 35,
        "journal": "Crumb {Letters}",
        "volume": number % 40,
        "pages": "1--12",
        "doi": f"10.5555/crumb.{number}",
        "url": f"https://example.org/{number}",
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    head = f"@article{{example_{number},\n{lines}  abstract = {{"
    abstract = " ".join(corpus.prose(rng, 8) + "," for _ in range(30))
    return head + abstract[: LIBRARY_BYTES // ENTRIES - len(head) - 6] + "},\n}\n\n"


def _section(rng):
    """In the proportions of a real book: 2,800 blocks, 800 keys, 180 links and 125 quotations."""

    def key():
        return f"@example_{rng.randrange(ENTRIES)}"

    def words(count):
        return corpus.prose(rng, count)

    def sometimes(share, text):
        return text if rng.random() < share else ""

    code = "\n".join(f"x{line} <- mean(jars$rise) # {words(4)}" for line in range(12))
    quoted = sometimes(0.3, f' They say "{words(9)}" [{key()}].')
    bullets = sometimes(0.3, f"\n\n- {words(15)}\n- {words(9)}")
    link = sometimes(0.45, f" See [{words(3)}](https://example.org/a).")
    return "\n\n".join(
        [
            f"## {words(4)}",
            f"{words(90)} {words(70)} [{key()}].{quoted}",
            f"{words(100)} With $p = 0.05$ and `mean()`, *see* @fig-a.{link} {words(60)}",
            f"```{{r}}\n{code}\n```{bullets}",
            f"{words(110)}{sometimes(0.7, f' So says {key()}.')}\n\n",
        ]
    )


def book(root):
    rng = random.Random(0)
    root.mkdir()
    (root / "book.bib").write_text("".join(_entry(rng, number) for number in range(ENTRIES)))
    listed = "".join(f"    - {name}\n" for name in CHAPTERS)
    settings = f"project:\n  type: book\nbook:\n  chapters:\n{listed}bibliography: book.bib\n"
    (root / "_quarto.yml").write_text(settings)
    for name in CHAPTERS:
        text = "# A chapter\n\n![A jar](jar.png){#fig-a}\n\n"
        while len(text) < CHAPTER_BYTES:
            text += _section(rng)
        (root / name).write_text(text)
    corpus.git(root, "init")
    return root


def main(folder):
    root = book(folder / "book")
    commands = {
        "a Quarto book": Command(UNCACHED, root),
        "panache": Command(["panache", "lint", "--no-cache", *CHAPTERS], root, None, (0, 1)),
    }
    ours, peer = side_by_side(commands, 11).values()
    target("a Quarto book / panache", ours.seconds / peer.seconds, 0.6)
