"""A research repository on disk, with real git, for tests to change and check."""

import contextlib
import ctypes
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from brenner_lint.engine.request import Fixing, Request
from brenner_lint.engine.revisions import Versions
from brenner_lint.engine.run import run
from brenner_lint.engine.scopes import Changed, Named, Staged
from brenner_lint.engine.severities import RuleChoice

ROOT = Path(__file__).parents[1]
THREAD = "artifacts/RS-20260302-starter"
PACK, RENDERING, ARTIFACT = (
    f"{THREAD}/{it}" for it in ("evidence.json", "evidence.md", "artifact.md")
)
FINDINGS = "research/findings.md"
CASE = "cases/BBEAQIROQSPTKN-UHFFFAOYSA-N.json"
CONFIG = ".brenner-lint.yaml"
COMMAND = [sys.executable, "-P", "-m", "brenner_lint"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")


IS_WINE = os.name == "nt" and hasattr(ctypes.windll.ntdll, "wine_get_version")


def not_under_wine(reason):
    return pytest.mark.skipif(IS_WINE, reason=f"under Wine, {reason}")


def needs(program):
    """Skips where a program is absent, unless the run says that all must be there."""
    is_absent = not shutil.which(program) and not os.environ.get("BRENNER_LINT_TEST_ALL")
    return pytest.mark.skipif(is_absent, reason=f"{program} is not installed")


class Project:
    def __init__(self, root):
        self.root = Path(root)
        self.root.mkdir(parents=True, exist_ok=True)

    @classmethod
    def of(cls, root, *parts):
        """A repository with these parts of the valid fixture, or all of it, uncommitted."""
        project = cls(root)
        for part in parts or [""]:
            source = ROOT / "fixtures/valid" / part
            if source.is_dir():
                shutil.copytree(source, project.root / part, dirs_exist_ok=True)
            else:
                project.write(part, source.read_bytes())
        project.git("init")
        return project

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def write(self, path, content):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_bytes(content.encode() if isinstance(content, str) else content)

    def append(self, path, text):
        self.write(path, self.read(path) + text)

    def replace(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new, 1))

    def delete(self, path):
        (self.root / path).unlink()

    @contextlib.contextmanager
    def editing(self, path):
        document = json.loads(self.read(path))
        yield document
        self.write(path, json.dumps(document, indent=2, ensure_ascii=False) + "\n")

    def contents(self):
        files = (path for path in self.root.rglob("*") if path.is_file())
        return {path: path.read_bytes() for path in files if ".git" not in path.parts}

    def execute(self, *command, status=0, folder="", input="", env=None):
        """`status=None` takes any. `output` is both streams, without colour."""
        done = subprocess.run(
            [shutil.which(command[0]) or command[0], *map(str, command[1:])],
            cwd=self.root / folder,
            input=input.encode() if isinstance(input, str) else input,
            env=os.environ | (env or {}),
            capture_output=True,
        )
        done.stdout, done.stderr = (
            it.decode().replace("\r\n", "\n") for it in (done.stdout, done.stderr)
        )
        done.stderr = re.sub(r"(?s)Cygwin WARNING:.*?problems.html\n\n?", "", done.stderr)  # Wine's
        done.output = re.sub(r"\x1b\[[0-9;]*m", "", done.stdout + done.stderr)
        assert "Traceback" not in done.output
        assert status in (None, done.returncode), done.output
        return done

    def git(self, *arguments, **options):
        return self.execute("git", *arguments, **options)

    def cli(self, *arguments, **options):
        return self.execute(*COMMAND, *arguments, **options)

    def commit(self, **options):
        self.git("add", "--all")
        return self.git("commit", "--allow-empty", "--message", "Work", **options)

    def head(self):
        return self.git("rev-parse", "HEAD").stdout.strip()

    def outcome(self, *paths, changed=False, scope=None, **options):
        """`options` are fields of a request, of its versions or of its choice of rules."""
        versions, rules = (
            part(**{name: options.pop(name) for name in part._fields if name in options})
            for part in (Versions, RuleChoice)
        )
        scope = scope or (Changed if changed else Staged if versions.staged else Named)
        with contextlib.chdir(self.root):
            return run(Request(scope(paths), versions, rules, **{"cache": False, **options}))

    def check(self, *paths, **options):
        report = self.outcome(*paths, **options).report
        assert report.faults == ()
        return report

    def rules(self, *paths, **options):
        return sorted(problem.rule for problem in self.check(*paths, **options).problems)

    def only(self, *paths, **options):
        """The one problem that there is."""
        (problem,) = self.check(*paths, **options).problems
        return problem

    def marked(self, problem):
        """The text that a problem on one line points at."""
        line = self.read(problem.path).split("\n")[problem.line - 1]
        return line[problem.column - 1 : problem.end_column - 1]

    def diverge(self, theirs, ours, branch="theirs"):
        """Commits one change on a new branch, and another on main."""
        self.git("switch", "--create", branch)
        theirs()
        self.commit()
        self.git("switch", "main")
        ours()
        self.commit()

    def render(self):
        self.outcome(fixing=Fixing.GENERATED)

    def fix(self):
        return self.rules(fixing=Fixing.ALL)

    def add_record(self, title):
        with self.editing(PACK) as pack:
            id = f"EV-{pack['next_id']:03d}"
            record = {
                "id": id,
                "title": title,
                "source": f"https://example.org/{title}",
                "refutes": [],
            }
            excerpts = [{"anchor": "E1", "text": f"About {title}.", "verbatim": False}]
            pack["records"].append(pack["records"][1] | record | {"excerpts": excerpts})
            pack["next_id"] += 1
        self.render()

    def add_event(self, time):
        with self.editing(CASE) as case:
            stamp = f"2026-04-01T{time}:00Z"
            case["history"].append(
                {"timestamp": stamp, "actor": "user", "event_type": "manual_edit"}
            )

    def break_citation(self):
        self.replace(ARTIFACT, "[inference]", "EV-007#E2")
