"""A knowledge base: 8,000 quotations in 500 YAML files of 7 MB, against 6,500 sources."""

import json
import random
import string
import subprocess
import textwrap

from benchmarks import corpus
from benchmarks.timing import Command, once, record, settle, side_by_side, target

CONFIG = 'quotes: [{files: ["kb/*.yaml"], source: reference, text: snippet}]\n'


def _sentences(rng, words, count):
    def sentence():
        parts = rng.choices(words, k=rng.randint(14, 28))
        parts[rng.randrange(1, 12)] = rng.choice(
            [f"{rng.randint(1, 99)}.{rng.randint(0, 9)}%", "β-cell"]
        )
        return " ".join(parts).capitalize() + "."

    return [sentence() for _ in range(count)]


def _snippet(rng, sentences):
    """About one in six is retyped in some way that exact matching would refuse."""
    first = rng.randrange(len(sentences) - 2)
    words, chance = sentences[first].split(), rng.random()
    if chance < 0.05:
        return " ".join(words[:8]) + " ... " + sentences[first + 2]
    if chance < 0.11:
        return " ".join(words[3:]).capitalize()
    return sentences[first].replace("β", "beta") if chance < 0.22 else sentences[first]


def _write(root):
    rng = random.Random(0)
    words = [
        "".join(rng.choices(string.ascii_lowercase, k=rng.randint(2, 10))) for _ in range(5000)
    ]
    abstracts = [_sentences(rng, words, 11) for _ in range(6500)]
    for name in ("sources", "kb"):
        (root / name).mkdir()
    for number, sentences in enumerate(abstracts):
        head = f"---\nreference_id: PMID:{number}\npartial: true\n---\n\n"
        (root / f"sources/PMID_{number}.md").write_text(
            head + textwrap.fill(" ".join(sentences), 80), "utf-8"
        )
    for file in range(500):
        lines = ["entries:"]
        for entry in range(16):
            number = (file * 16 + entry) % len(abstracts)
            lines += [
                f"- name: {rng.choice(words)}",
                f"  description: {' '.join(_sentences(rng, words, 2))}",
            ]
            lines += [
                "  terms:",
                *(
                    f"  - id: T:{rng.randrange(10**6)}\n    label: {rng.choice(words)}"
                    for _ in range(5)
                ),
            ]
            lines += ["  evidence:", f"  - reference: PMID:{number}", "    supports: SUPPORT"]
            lines += [
                f"    snippet: {json.dumps(_snippet(rng, abstracts[number]), ensure_ascii=False)}"
            ]
            lines += [f"    explanation: {_sentences(rng, words, 1)[0]}"]
        (root / f"kb/topic-{file}.yaml").write_text("\n".join(lines) + "\n", "utf-8")
    (root / ".brenner-lint.yaml").write_text(CONFIG)


def main(folder):
    _write(folder)
    corpus.git(folder, "init")
    corpus.git(folder, "add", "--all")
    corpus.git(folder, "commit", "--message", "Corpus")
    command = ["brenner-lint", "check", "--no-cache"]
    report = subprocess.run([*command, "--output-format=json"], cwd=folder, capture_output=True)
    size = sum(path.stat().st_size for path in folder.glob("kb/*")) / 1e6
    print(f"{size:.1f} MB of YAML; {json.loads(report.stdout)['quotes']}")
    cached = Command(["brenner-lint", "check"], folder)
    settle()
    once(cached)
    commands = {"8,000 quotations": Command(command, folder), "nothing changed": cached}
    cold, warm = side_by_side(commands, 5).values()
    target("seconds", cold.seconds, 6)
    target("nothing changed / cold", warm.seconds / cold.seconds, 0.15)
    words = (folder / "sources/PMID_7.md").read_text("utf-8").split()[10:14]
    searching = Command(["brenner-lint", "sources", "search", " ".join(words)], folder)
    record("first search", round(once(searching).seconds, 2))
    commands = {
        "a warm search": searching,
        "version": Command(["brenner-lint", "--version"], folder),
    }
    warm, version = side_by_side(commands, 11).values()
    target("search / version", warm.seconds / version.seconds, 3)
