"""Valid research threads for timing: a pack of ten records and an artifact of about 8 KB each."""

import json
import random
import subprocess

VOCABULARY = (
    *("jar", "acid", "rye", "crumb", "yeast", "flour", "feed", "rise"),
    *("warm", "sour", "dough", "salt", "oven", "proof", "starch"),
)
WHEN = "2026-03-02T08:00:00Z"


def prose(rng, words):
    return " ".join(rng.choices(VOCABULARY, k=words)).capitalize() + "."


def pack(rng, thread, size=10):
    def record(number):
        excerpts = [
            {
                "anchor": f"E{page}",
                "text": prose(rng, 30),
                "verbatim": True,
                "location": f"p. {page}",
            }
            for page in (1, 2)
        ]
        return {
            "id": f"EV-{number:03d}",
            "type": "paper",
            "title": prose(rng, 8),
            "authors": ["Example Mill", "Example Guild"],
            "date": "2025-05-20",
            "source": f"doi:10.5555/{thread}.{number}",
            "access_method": "doi",
            "imported_at": WHEN,
            "imported_by": "operator",
            "relevance": prose(rng, 14),
            "key_findings": [prose(rng, 12), prose(rng, 12)],
            "supports": [f"H{number}"],
            "verified": True,
            "excerpts": excerpts,
        }

    header = {"version": "0.1", "thread_id": thread, "created_at": WHEN, "updated_at": WHEN}
    return header | {"next_id": size + 1, "records": [record(number + 1) for number in range(size)]}


def artifact(rng, content):
    hypotheses, rows = [], []
    for number, record in enumerate(content["records"], 1):
        id, quoted = record["id"], " ".join(record["excerpts"][0]["text"].split()[5:14])
        hypotheses.append(
            f"### H{number}: {prose(rng, 3)}\n\n**Claim**: {prose(rng, 20)}\n"
            f"**Mechanism**: {prose(rng, 50)}\n**Anchors**: §{number}, {id}#E2\n\n"
            f'{prose(rng, 25)} It says "{quoted}" ({id}#E1).\n\n'
        )
        rows.append(f"| P{number} | {prose(rng, 6)} | rises ({id}) | stalls |\n")
    return (
        f"---\nsession_id: {content['thread_id']}\nstatus: active\n---\n\n## Hypotheses\n\n"
        f"{''.join(hypotheses)}## Predictions\n\n| ID | Condition | H1 | H2 |\n|---|---|---|---|\n"
        f"{''.join(rows)}"
    )


def git(root, *arguments):
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.org"]
    subprocess.run(
        ["git", *identity, "-c", "gc.auto=0", *arguments], cwd=root, check=True, capture_output=True
    )


def repository(root, threads, size=10):
    """Written, rendered and committed."""
    rng = random.Random(threads)
    for index in range(threads):
        content = pack(rng, f"T-{index:05d}", size)
        folder = root / "artifacts" / content["thread_id"]
        folder.mkdir(parents=True)
        (folder / "evidence.json").write_text(json.dumps(content, indent=2) + "\n", "utf-8")
        (folder / "artifact.md").write_text(artifact(rng, content), "utf-8")
    git(root, "init")
    subprocess.run(
        ["brenner-lint", "check", "--fix", "--no-cache"], cwd=root, check=True, capture_output=True
    )
    git(root, "add", "--all")
    git(root, "commit", "--message", "Corpus")
    return root


def touch(root):
    """Change one artifact."""
    with open(root / "artifacts/T-00000/artifact.md", "a", encoding="utf-8") as file:
        file.write("\nOne more remark.\n")
