"""Ten times the input should cost about ten times as much, and too much is refused at once."""

import json
import random
import shutil
from functools import partial

from benchmarks import corpus
from benchmarks.threads import UNCACHED
from benchmarks.timing import Command, side_by_side, target

ARTIFACT, PACK = "artifacts/T-00000/artifact.md", "artifacts/T-00000/evidence.json"
FRONT_MATTER = "---\nbibliography: r.bib\n---\n\n"
CAPPED = ["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", *UNCACHED]


def _with(root, path, content):
    corpus.repository(root, 1)
    (root / path).parent.mkdir(exist_ok=True)
    with open(root / path, "a", encoding="utf-8") as file:
        file.writelines(content)
    return root


def _source(root, size):
    """Its excerpts are not there word for word, so every stage of the matcher runs."""
    rng = random.Random(0)
    return _with(
        root,
        "sources/doi_10.5555_T-00000.1.txt",
        (corpus.prose(rng, 20) + "\n" for _ in range(size)),
    )


def _faulty_pack(root, size):
    content = corpus.pack(random.Random(0), "T-00000", size)
    content["records"] = [record | {"type": "article"} for record in content["records"]]
    (corpus.repository(root, 1) / PACK).write_text(json.dumps(content, indent=2))
    return root


def _findings(root, size):
    corpus.repository(root, 1)
    for number in range(1, size + 1):
        fields = "  CONFIDENCE: 0.5\n  GAPS: none\n"
        (root / f"f{number}.md").write_text(
            f"FINDING RR-{number:03d}: Rye rises.\n{fields}\nSee RR-{number % size + 1:03d}.\n"
        )
    return root


def _shifted_ids(root, size):
    content = json.loads((corpus.repository(root, 1, size) / PACK).read_text())
    records = content["records"]
    shifted = zip(records, [*records[1:], records[0]], strict=True)
    content["records"] = [following | {"id": record["id"]} for record, following in shifted]
    (root / PACK).write_text(json.dumps(content, indent=2))
    return root


def _unmatched_quotations(root, size):
    rng = random.Random(0)
    _with(root, ARTIFACT, (f'\nIt says "{corpus.prose(rng, 9)}" (EV-001).\n' for _ in range(size)))
    content = json.loads((root / PACK).read_text())
    content["records"][0]["excerpts"] = [
        {"anchor": f"E{number + 1}", "text": corpus.prose(rng, 30), "verbatim": True}
        for number in range(size)
    ]
    (root / PACK).write_text(json.dumps(content, indent=2))
    return root


def _numbers(root, size):
    """A source with twenty numbers for each claim, and one number in each claim that it lacks."""
    rng = random.Random(0)
    lines = (f"{corpus.prose(rng, 3)} {rng.randrange(10**6)}.5 mg.\n" for _ in range(20 * size))
    _with(root, "sources/PMID_1.txt", lines)
    claims = (f"\n{corpus.prose(rng, 6)} 0.{n + 1000} mg (PMID:1).\n" for n in range(size))
    with open(root / ARTIFACT, "a", encoding="utf-8") as file:
        file.writelines(claims)
    return root


def _manuscript(root, files):
    root.mkdir()
    for name, text in {"r.bib": "@misc{a, title = {Jars}}", **files}.items():
        (root / name).parent.mkdir(exist_ok=True)
        (root / name).write_text(text, "utf-8")
    corpus.git(root, "init")
    return root


def _ellipses(root, size):
    words = corpus.prose(random.Random(0), 3 * size).split()
    paper = f'{FRONT_MATTER}It says "{" … ".join(words[::3])}" [@a].\n'
    return _manuscript(root, {"paper.md": paper, "sources/a.txt": " not ".join(words)})


def _one_cell(root, size):
    source = FRONT_MATTER + " ".join(f"See [@key{number}]." for number in range(size))
    notebook = {"cells": [{"cell_type": "markdown", "source": source}]}
    return _manuscript(root, {"paper.ipynb": json.dumps(notebook)})


def _chapters(root, size, text="See [@a]."):
    names = [f"c{number}.qmd" for number in range(size)]
    settings = f"bibliography: r.bib\nbook: {{chapters: [{', '.join(names)}]}}\n"
    chapters = {name: text.replace("NAME", name) for name in names}
    parts = {f"_{name}": "See [@a]." for name in names if "NAME" in text}
    return _manuscript(root, {"_quarto.yml": settings, **chapters, **parts})


# These are timed with the cache on too: filling it, since that is what grows.
MANUSCRIPTS = {
    "ellipses in a quotation": (2000, _ellipses),
    "unknown keys in one cell": (400, _one_cell),
    "listed chapters": (200, _chapters),
    "chapters that include a part": (200, partial(_chapters, text="{{< include _NAME >}}")),
}
GROWING = {
    **MANUSCRIPTS,
    "claims with numbers": (500, _numbers),
    "pack and artifact, records": (500, lambda root, size: corpus.repository(root, 1, size)),
    "pack with a fault in each record": (500, _faulty_pack),
    "artifact, uncited claims": (
        2000,
        lambda root, size: _with(root, ARTIFACT, (f"\n### X{n}: odd\n" for n in range(size))),
    ),
    "Markdown table, rows": (
        10_000,
        lambda root, size: _with(
            root, ARTIFACT, (f"| P{n + 11} | a | b (EV-001) | c |\n" for n in range(size))
        ),
    ),
    "one line, citations": (
        2000,
        lambda root, size: _with(root, ARTIFACT, ["\n", *['it says "a b c d" (EV-099), '] * size]),
    ),
    "one sentence, stray marks": (
        2000,
        lambda root, size: _with(
            root, ARTIFACT, ["\n", *['a 12" pot, "an open “mark [a] EV-001 '] * size]
        ),
    ),
    "source, lines": (5000, _source),
    "findings that cite a neighbour": (200, _findings),
    "ids shifted by one": (300, _shifted_ids),
    "unmatched quotations, excerpts": (200, _unmatched_quotations),
}
REFUSED = {
    "60 MB of JSON": (PACK, [" " * 10**6] * 60),
    "48 MB of {}": (
        "artifacts/full/evidence.json",
        ['{"records": [', *["{}," * 10**6] * 16, "{}]}"],
    ),
    "12 MB of Markdown": (ARTIFACT, ["word " * 200_000] * 12),
    "Markdown 100,000 deep": (ARTIFACT, ["\n", "> " * 100_000, "a\n"]),
    "JSON 1,000,000 deep": ("artifacts/T-00000/deltas/1.json", ["[" * 10**6]),
    "YAML aliases to 10^9": (
        "artifacts/x.md",
        [
            "---\nsession_id: x\na0: &a0 [1]\n",
            *(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 10}]\n" for n in range(9)),
            "---\n",
        ],
    ),
}


def _with_the_cache(name, uncached):
    caches = [command.folder / ".git/brenner-lint" for command in uncached.values()]
    commands = {
        f"{label}, cache on": command._replace(
            arguments=UNCACHED[:-1], before=partial(shutil.rmtree, cache, ignore_errors=True)
        )
        for (label, command), cache in zip(uncached.items(), caches, strict=True)
    }
    small, large = side_by_side(commands, 3).values()
    target(f"{name}, cache on, large / small", large.seconds / small.seconds, 13)
    small, large = (sum(file.stat().st_size for file in cache.iterdir()) for cache in caches)
    target(f"{name}, size of the cache, large / small", large / small, 13)


def main(folder):
    for index, (name, (size, make)) in enumerate(GROWING.items()):
        commands = {
            f"{name}: {count:,}": Command(
                UNCACHED, make(folder / f"{index}-{count}", count), None, (0, 1)
            )
            for count in (size, 10 * size)
        }
        small, large = side_by_side(commands, 3).values()
        target(f"{name}, large / small", large.seconds / small.seconds, 13)
        if name in MANUSCRIPTS:
            _with_the_cache(name, commands)
    for index, (name, (path, content)) in enumerate(REFUSED.items()):
        command = Command(CAPPED, _with(folder / f"refused-{index}", path, content), None, (1,))
        (timing,) = side_by_side({name: command}, 3).values()
        target(f"{name}, seconds under a 1 GB cap", timing.seconds, 1)
