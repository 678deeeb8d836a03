"""Checks one file."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from brenner_lint.engine import claims
from brenner_lint.engine.claims import Format
from brenner_lint.engine.configuration import Configs
from brenner_lint.engine.diagnostics import diagnose
from brenner_lint.engine.request import Request
from brenner_lint.engine.severities import Severities
from brenner_lint.errors import UsageError
from brenner_lint.formats.loose import Outcome
from brenner_lint.problem import Fix, Problem, Severity
from brenner_lint.repo.repo import Question, Repo, parse
from brenner_lint.repo.snapshot import Snapshot, View
from brenner_lint.report import Diagnostic
from brenner_lint.rules.registry import TALLIES, Rule
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Unreadable


class Found(NamedTuple):
    diagnostic: Diagnostic
    fix: Fix | None = None


class Checked(NamedTuple):
    """All that checking one claimed file gave."""

    found: Sequence[Found]
    tally: Mapping[str, int]
    notes: Sequence[str]
    faults: Sequence[str] = ()
    asked: Mapping[Question, str] | None = None  # None where the result must not be cached


class _FileCheck:
    def __init__(self, file: File, repo: Repo, severities: Severities) -> None:
        self._file = file
        self._repo = repo
        self._severities = severities
        self._problems: list[tuple[Rule, Severity, Problem]] = []
        self._unreadable: dict[str, Unreadable] = {}
        self._tally: Counter[str] = Counter()
        self._faults: list[str] = []

    @contextmanager
    def guard(self, what: str) -> Iterator[None]:
        """A fault of ours in one rule must not hide what the others find."""
        try:
            yield
        except Unreadable as error:
            self._unreadable.setdefault(error.message, error)
        except UsageError:
            raise
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"[:300]
            self._faults.append(f"internal fault in {what} on {self._file.path} ({cause})")

    def _run(self, family: str, document: object) -> None:
        enabled = self._severities.enabled_in(family)
        for rule, severity in enabled.values():
            if isinstance(document, rule.reads):
                with self.guard(rule.name):
                    for problem in rule.check(document, self._repo):
                        self._problems.append((rule, severity, problem))
        if enabled and (tally := TALLIES.get(family)) and isinstance(document, tally.reads):
            with self.guard(family):
                self._tally += tally.counts(document, self._repo)

    def read_as(self, format: Format) -> None:
        with self.guard(f"the {format.name} reader"):
            document = parse(format.kind, self._file, self._repo.config)
            for family in format.families:
                self._run(family, document)

    def _judge_reading(self) -> None:
        file, suppressions = self._file, None
        if file.suffix == ".md" and "brenner-lint" in file.preview:
            from brenner_lint.engine.suppressing import Suppressions

            with self.guard("the suppressions"):
                suppressions = Suppressions(file)
        if self._unreadable:
            self._run("file", Outcome(unreadable=list(self._unreadable.values())))
        if suppressions:
            kept = [it for it in self._problems if not suppressions.cover(it[0], it[2])]
            self._problems = []
            if not self._unreadable and not self._faults:
                self._run("file", Outcome(unused=suppressions.unused(self._repo.enabled)))
            kept += [it for it in self._problems if not suppressions.cover(it[0], it[2])]
            self._problems = kept

    def result(self, formats: Sequence[Format], cacheable: bool) -> Checked:
        self._judge_reading()
        file, config = self._file, self._repo.config
        private = bool(self._problems) and any(it.kind.is_private(file, config) for it in formats)
        found: dict[Diagnostic, Found] = {}
        for rule, severity, problem in self._problems:
            diagnostic = diagnose(
                rule, severity, problem, lambda it: not private or it != file.path
            )
            found.setdefault(diagnostic, Found(diagnostic, problem.fix))
        cacheable = cacheable and not self._faults and not any(it.fix for it in found.values())
        asked = self._repo.asked if cacheable else None
        return Checked(list(found.values()), self._tally, self._repo.notes, self._faults, asked)


class Checker:
    def __init__(self, view: View, configs: Configs, request: Request) -> None:
        self.snapshot = Snapshot(view, configs.for_path)
        self.configs = configs
        self.request = request
        self._severities: dict[tuple[object, ...], Severities] = {}

    def severities(self, path: str) -> Severities:
        config, request = self.configs.for_path(path), self.request
        fitting = [index for index, it in enumerate(config.overrides) if path in it.files]
        key = (config.path, *fitting)
        if key not in self._severities:
            layers = [config.rules, *(config.overrides[index].rules for index in fitting)]
            self._severities[key] = Severities(layers, request.select, request.ignore)
        return self._severities[key]

    def repo(self, path: str, *, recording: bool = False) -> Repo:
        """The repository as the rules for one file see it."""
        enabled = self.severities(path).is_enabled
        return Repo(self.snapshot, self.configs.for_path(path), enabled, recording)

    def check(self, path: str) -> Checked | None:
        """None if the file is absent, or no format claims it."""
        config, severities = self.configs.for_path(path), self.severities(path)
        formats = [claims.BULK] * claims.is_bulk(path, self.snapshot, config)
        cacheable = self.request.cache and not formats
        repo = self.repo(path, recording=cacheable)
        if (file := repo.file(path)) is None:
            return None
        check = _FileCheck(file, repo, severities)
        with check.guard("the choice of format"):
            formats += claims.claims(file, repo)
            only = self.request.only
            formats = [format for format in formats if not only or format.name in only]
            if not formats:
                return None
        for format in formats:
            check.read_as(format)
        return check.result(formats, cacheable)
