"""A repository with every format, in which files depend on one another in every way."""

import contextlib
import os

import pytest

from brenner_lint.incremental import idle
from tests.project import ARTIFACT, CASE, CONFIG, FINDINGS, PACK, ROOT, THREAD, Project

FINDING = """FINDING RR-001: The kettle is slow.
  CONFIDENCE: 0.5
  EVIDENCE:
    1. [notebook] [{}] [2026-03-02 09:30 UTC] -- "a litre boiled in 190 s"
  CROSS-VALIDATION: unverified across 1 independent sources
  BIAS MARKERS: none
  GAPS: none
"""
ENTRY = "@misc{{{0}, title = {{Of {0}}}, doi = {{10.5555/{0}}}}}\n"
LOCKED = '{"version": 1}\n{"id": "doi:10.5555/oat", "status": "found", "notices": []}\n'
FILES = {
    "sources.lock": LOCKED,
    "results/auc.json": '{"auc": 0.87}',
    "libs/oat.bib": ENTRY.format("oat"),
    "libs/rye.bib": "@misc{rye, title = {Of rye}, file = {../scans/rye.txt}}\n",
    "scans/rye.txt": "Then the rye rose twice over.\n",
    "book/_quarto.yml": (
        "book: {chapters: [one.qmd]}\nbibliography: ../libs/oat.bib\nmetadata-files: [more.yml]\n"
    ),
    "book/more.yml": "bibliography: ../libs/rye.bib\n",
    "book/one.qmd": "[@oat] [0.87](../results/auc.json#/auc).\n\n{{< include _part.qmd >}}\n",
    "book/_part.qmd": 'It says "the rye rose twice" [@rye].\n',
    "book/_spare.qmd": "Not in the book [@none].\n",
    "tex/a.tex": "\\input{both}\\bibliography{../libs/oat}\n",
    "tex/b.tex": "\\input{both}\\bibliography{../libs/rye}\n",
    "tex/both.tex": "\\cite{oat} \\whose{none}\n",
    "tex/own.sty": "\\newcommand{\\whose}[1]{\\emph{#1}}\n",
    "myst/myst.yml": "project: {}\n",
    "myst/page.md": "See [@spelt] and [@emmer].\n",
    "myst/spelt.bib": ENTRY.format("spelt"),
    "myst/emmer.bib": ENTRY.format("emmer"),
    "sphinx/conf.py": "bibtex_bibfiles = ['../libs/oat.bib']\n",
    "sphinx/page.md": "See {cite}`oat`.\n",
    "down/index.Rmd": "---\nbibliography: ../libs/oat.bib\nsite: bookdown::site\n---\n",
    "down/two.Rmd": "See [@oat].\n",
    "bot/content/metadata.yaml": "title: Oats\n",
    "bot/content/01.md": "See [@alias] and [@doi:10.5555/oat].\n",
    "bot/content/90.md": "[@alias]: doi:10.5555/oat\n",
    "linked.md": "---\nbibliography: stack/oat.bib\n---\n\nSee [@oat].\n",
    "borrowed.md": "---\nbibliography: shared/refs.bib\n---\n\nSee [@millet].\n",
    "other/artifacts/pictures/plot.pdf": "%PDF",
    f"team/{CONFIG}": (
        "transcript: ../talks/one.md\nsources: [../shelf]\n"
        "schemas: [{files: [run.yaml], schema: ../schemas/run.json}]\n"
    ),
    "team/run.yaml": "hours: 3\n",
    "team/findings.md": FINDING.format("doi:10.5555/kettle"),
    "team/artifacts/tea/artifact.md": '**Claim**: It is "too hot to drink" (§1).\n',
    "talks/one.md": "## 1. Tea\n\nIt was too hot to drink.\n",
    "shelf/doi_10.5555_kettle.txt": "Then a litre boiled in 190 s.\n",
    "schemas/run.json": '{"$ref": "hours.json"}',
    "schemas/hours.json": '{"properties": {"hours": {"maximum": 5}}}',
    "other/pyproject.toml": '[tool.brenner-lint]\nrules = {artifact = "off"}\n',
    "other/artifacts/off/artifact.md": "**Claim**: Nothing is cited.\n",
    "logs/kettle.log": "Then a litre boiled in 190 s.\n",
    "logs/second.log": "Then a litre boiled in 190 s.\n",
    "kitchen/findings.md": FINDING.format("logs/kettle.log"),
    "pantry/findings.md": FINDING.format("current/second.log"),
    "drafts/claim.txt": "**Claim**: It rises [inference].\n",
}
LINKS = {
    "stack": ["libs", "myst"],
    "artifacts/linked/artifact.md": ["../../drafts/claim.txt", "../../logs/kettle.log", "/nowhere"],
    "current": ["logs", "shelf"],
    "kitchen/latest.md": ["findings.md", "../pantry/findings.md"],
}
SUBMODULE = "shared"
EDITS = [
    ("sources.lock", "[]", '[{"type": "retraction"}]'),
    ("results/auc.json", "0.87", "0.78"),
    ("libs/oat.bib", "{oat,", "{oats,"),
    ("libs/rye.bib", "scans/rye.txt", "logs/kettle.log"),
    ("scans/rye.txt", "twice", "thrice"),
    ("book/_quarto.yml", "[one.qmd]", "[one.qmd, _spare.qmd]"),
    ("book/more.yml", "rye", "oat"),
    ("book/one.qmd", "_part", "_spare"),
    ("book/_part.qmd", "@rye", "@ryes"),
    ("tex/a.tex", "\\input{both}", ""),
    ("tex/own.sty", "emph", "cite"),
    ("myst/emmer.bib", "{emmer,", "{einkorn,"),
    ("sphinx/conf.py", "oat", "rye"),
    ("down/index.Rmd", "oat", "rye"),
    ("bot/content/90.md", "@alias", "@other"),
    (f"{SUBMODULE}/refs.bib", "{millet,", "{sorghum,"),
    ("kb/flour.yaml", "snippet: ", "snippet: not "),
    ("reports/2.json", '"id"', '"di"'),
    (f"{THREAD}/deltas/001.json", "EV-002", "EV-009"),
    (CONFIG, "quotes:", "rules: {library/unused-entry: error}\nquotes:"),
    (PACK, "EV-002", "EV-005"),
    (PACK, "24 jars", "42 jars"),
    (ARTIFACT, "### H1", "### H7"),
    (FINDINGS, "(RR-002)", "(RR-004)"),
    (CASE, "chem_agent", "user"),
    (CONFIG, "quotes:", "rules: {quote/unchecked: error}\nquotes:"),
    ("sources/transcript.md", "## 2.", "## 9."),
    ("sources/jar-log.txt", "4.3", "3.4"),
    ("extraction/passages.csv", "p2", "p3"),
    ("bakes/bake.schema.json", "1.2", "0.5"),
    (f"team/{CONFIG}", "one.md", "../sources/transcript.md"),
    ("talks/one.md", "hot", "cold"),
    ("shelf/doi_10.5555_kettle.txt", "190", "910"),
    ("schemas/hours.json", "5", "2"),
    ("other/pyproject.toml", "tool.brenner-lint", "tool.other"),
    ("logs/kettle.log", "190", "910"),
    ("logs/second.log", "190", "910"),
    ("kitchen/findings.md", "0.5", "0.9"),
    ("kitchen/findings.md", "kettle.log", "second.log"),
    ("drafts/claim.txt", " [inference]", ""),
]
RENAMES = [
    ("myst/spelt.bib", "libs/spelt.bib"),
    ("book/_quarto.yml", "_quarto.yml"),
    ("other/artifacts/off/artifact.md", "other/artifacts/pictures/artifact.md"),
    ("sources.lock", "team/sources.lock"),
    (THREAD, "artifacts/renamed"),
    ("talks/one.md", "talks/two.md"),
    ("logs/second.log", "shelf/second.log"),
    (f"team/{CONFIG}", f"kitchen/{CONFIG}"),
    ("other/pyproject.toml", "pyproject.toml"),
]


def link(project, path, target):
    (project.root / path).parent.mkdir(parents=True, exist_ok=True)
    (project.root / path).unlink(missing_ok=True)
    (project.root / path).symlink_to(target)


@pytest.fixture
def tangled(project):
    if os.name != "posix":
        pytest.skip("needs symbolic links and `git submodule`")
    for path, content in FILES.items():
        project.write(path, content)
    for path, targets in LINKS.items():
        link(project, path, targets[0])
    library = Project(project.root.parent / "library")
    library.git("init")
    library.write("refs.bib", ENTRY.format("millet"))
    library.commit()
    project.git("-c", "protocol.file.allow=always", "submodule", "add", library.root, SUBMODULE)
    project.commit()
    assert project.rules() == []
    leave_note(project)
    assert is_idle(project)
    return project


def stage(project):
    """An edit in the submodule is committed there first."""
    inner = Project(project.root / SUBMODULE)
    if inner.git("status", "--short").stdout:
        inner.commit()
    project.git("add", "--all")


def with_tables(project):
    for name in ("molecule_table", "atb_qc"):
        project.write(
            f"data/{name}.parquet", (ROOT / f"fixtures/valid/data/{name}.parquet").read_bytes()
        )


def change_at_random(project, originals, rng):
    kind = rng.choice(["edit", "edit", "edit", "restore", "delete", "rename", "link"])
    path, old, new = rng.choice(EDITS)
    if kind == "edit":
        project.write(path, originals[path].replace(old, new, 1))
    elif kind == "restore":
        project.write(path, originals[path])
    elif kind == "delete":
        (project.root / rng.choice([path, *LINKS])).unlink(missing_ok=True)
    elif kind == "link":
        path = rng.choice(sorted(LINKS))
        link(project, path, rng.choice(LINKS[path]))
    else:
        old, new = (project.root / path for path in rng.sample(rng.choice(RENAMES), 2))
        if old.exists() and not new.exists():
            old.rename(new)


def is_idle(project, *arguments):
    with contextlib.chdir(project.root):
        return idle.is_idle(arguments)


def leave_note(project):
    """As the hook does at any commit."""
    project.write("model.py", f"# {project.head()}\n")
    project.git("add", "model.py")
    project.cli("hook", "run", status=None)
