"""Whole repositories, beside check-jsonschema on packs and two Markdown linters on artifacts."""

from pathlib import Path

from benchmarks import corpus
from benchmarks.timing import Command, once, settle, side_by_side, target

SCHEMA = Path(__file__).resolve().parents[1] / "jsonschema/evidence-pack.json"
UNCACHED = ["brenner-lint", "check", "--no-cache"]


def _files(root, name):
    return sorted(str(path.relative_to(root)) for path in root.glob(f"artifacts/*/{name}"))


def _peer(root):
    return Command(
        ["check-jsonschema", "--schemafile", SCHEMA, *_files(root, "evidence.json")], root
    )


def main(folder):
    one = corpus.repository(folder / "one", 1)
    found = side_by_side(
        {"1 thread": Command(UNCACHED, one), "check-jsonschema, 1 pack": _peer(one)}, 21
    )
    ours, peer = found.values()
    target("1 thread / check-jsonschema", ours.seconds / peer.seconds, 0.4)

    many = corpus.repository(folder / "many", 1000)
    artifacts, findings = _files(many, "artifact.md"), (0, 1)
    cached = Command(["brenner-lint", "check"], many, lambda: corpus.touch(many))
    rumdl = Command(["rumdl", "check", *artifacts], many, lambda: corpus.touch(many), findings)
    new = corpus.repository(folder / "new", 1000)
    corpus.git(new, "rm", "-r", "--cached", ".")
    corpus.git(new, "commit", "--message", "Nothing")
    uncommitted = Command(["brenner-lint", "check"], new, lambda: corpus.touch(new))
    settle()
    once(cached), once(rumdl), once(uncommitted)
    commands = {
        "1,000 threads": Command(UNCACHED, many),
        "1,000 threads, cached, one file changed": cached,
        "check-jsonschema, 1,000 packs": _peer(many),
        "markdownlint-cli2, 1,000 artifacts": Command(
            ["markdownlint-cli2", *artifacts], many, None, findings
        ),
        "rumdl, 1,000 artifacts": Command(
            ["rumdl", "check", "--no-cache", *artifacts], many, None, findings
        ),
        "rumdl, cached, one file changed": rumdl,
        "1,000 uncommitted threads, cached": uncommitted,
    }
    ours, warm, peer, markdownlint, _, _, new = side_by_side(commands, 5).values()
    target("1,000 threads / check-jsonschema", ours.seconds / peer.seconds, 0.4)
    target("1,000 threads / markdownlint-cli2", ours.seconds / markdownlint.seconds, 0.2)
    target("cached / check-jsonschema", warm.seconds / peer.seconds, 0.08)
    target("uncommitted / check-jsonschema", new.seconds / peer.seconds, 0.15)
