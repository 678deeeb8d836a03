"""Checks one file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from brenner_lint.checked import UNCLAIMED, Checked, Found, Watch
from brenner_lint.engine.configuration import Configs
from brenner_lint.engine.severities import RuleChoice, Severities
from brenner_lint.errors import UsageError
from brenner_lint.formats.document import Document, parse
from brenner_lint.formats.layout import QUOTATION_LOCK, lock_paths
from brenner_lint.formats.prose_document import (
    ProseDocument,
    part_of,
    suppressions_of,
    unread_parts,
)
from brenner_lint.formats.registry import BIB, BULK, LIBRARY, Format, named, what_was_meant
from brenner_lint.formats.whole_file import Reading
from brenner_lint.problem import Problem, Severity
from brenner_lint.repo.libraries import Libraries, libraries_named_by
from brenner_lint.repo.recognition import formats_of, is_among_research, may_be_bulk
from brenner_lint.repo.repo import Repo
from brenner_lint.repo.snapshot import Snapshot, View
from brenner_lint.rules.registry import COUNTERS, READING_FAMILY, Rule
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Cause, Place, Unreadable
from brenner_lint.tally import Tally
from brenner_lint.trees.base import Unseen

if TYPE_CHECKING:
    from brenner_lint.report import Diagnostic

_WITH_QUOTATION_LOCK = {"quote/unchecked": "warning"}
_SURE_IN_ANY_READING = ("source/retracted",)


class _Raised(NamedTuple):
    rule: Rule
    severity: Severity
    problem: Problem


class _FileCheck:
    def __init__(self, file: File, repo: Repo, severities: Severities) -> None:
        self._file = file
        self._repo = repo
        self._severities = severities
        self._raised: list[_Raised] = []
        self._unreadable: dict[str, Unreadable] = {}
        self._tally = Tally()
        self._faults: list[str] = []

    def _note(self, error: Exception, what: str) -> None:
        """A fault of ours in one rule must not hide what the others find."""
        if isinstance(error, UsageError):
            raise error
        if isinstance(error, Unreadable):
            self._unreadable.setdefault(error.message, error)
        else:
            cause = f"{type(error).__name__}: {error}"[:300]
            self._faults.append(f"internal fault in {what} on {self._file.path} ({cause})")

    @contextmanager
    def guard(self, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._note(error, what)

    def _run(self, family: str, document: object) -> list[_Raised]:
        raised = []
        may_be_misread = isinstance(document, Document) and document.may_be_misread
        for rule, severity in self._severities.reading(family, type(document)):
            if may_be_misread and rule.name not in _SURE_IN_ANY_READING:
                severity = Severity.WARNING
            try:  # `guard` would cost more than most rules do
                for problem in rule.check(document, self._repo):
                    own = Severity.WARNING if problem.is_doubtful else severity
                    raised.append(_Raised(rule, own, problem))
            except Exception as error:
                self._note(error, rule.name)
        counter = COUNTERS.get(family) if self._severities.enabled_in(family) else None
        if counter and isinstance(document, counter.reads):
            with self.guard(family):
                self._tally.add(counter.tally(document, self._repo))
        return raised

    def read_as(self, format: Format) -> None:
        with self.guard(f"the {format.name} reader"):
            if (meant := what_was_meant(format, self._file.path)) and format is not BIB:
                raise Unreadable(Cause.SYNTAX, Place(self._file.path), "this is not JSON", meant)
            if meant:
                self._repo.notes.append(f"{self._file.path} is a library, but {meant}")
            document = parse(format.kind, self._file, self._repo.config)
            self._unreadable |= {str(fault): fault for fault in document.faults}
            if isinstance(document, ProseDocument):
                self._repo.libraries.update(libraries_named_by(document, self._repo))
                refusals = self._repo.once(Libraries, document).refusals()
                self._unreadable |= {str(fault): fault for fault in refusals}
                self._repo.notes += unread_parts(self._file, self._repo)
            for family in format.families:
                self._raised += self._run(family, document)

    def _judge_reading(self) -> None:
        file, suppressions = self._file, None
        with self.guard("the suppressions"):
            if comments := suppressions_of(file):
                from brenner_lint.engine.suppressing import Suppressions

                suppressions = Suppressions(file.path, comments)
        if self._unreadable:
            self._raised += self._run(READING_FAMILY, Reading(list(self._unreadable.values())))
        if suppressions is None:
            return

        def is_shown(raised: _Raised) -> bool:
            return not suppressions.cover(raised.rule, raised.problem)

        self._raised = list(filter(is_shown, self._raised))
        if not self._unreadable and not self._faults:
            unused = Reading(unused=suppressions.unused(self._repo.enabled))
            self._raised += filter(is_shown, self._run(READING_FAMILY, unused))

    def result(self, formats: Sequence[Format]) -> Checked:
        self._judge_reading()
        file, config = self._file, self._repo.config
        is_private = bool(self._raised) and any(
            format.kind.is_private(file, config) for format in formats
        )
        found: dict[Diagnostic, Found] = {}
        for rule, severity, problem in self._raised:
            from brenner_lint.engine.diagnostics import diagnose

            if part := part_of(file, problem.place):
                problem = problem._replace(message=f"in {part}, {problem.message}")
            diagnostic = diagnose(
                rule, severity, problem, lambda path: not is_private or path != file.path
            )
            found.setdefault(diagnostic, Found(diagnostic, problem.fix))
        has_fix = any(fix for _, fix in found.values())
        is_cacheable = self._repo.can_be_asked_again and not self._faults and not has_fix
        return Checked(
            list(found.values()),
            self._tally,
            self._repo.notes,
            was_read=not self._unreadable,
            libraries=sorted(self._repo.libraries),
            faults=self._faults,
            watches=sorted(self._repo.watches),
            asked=self._repo.asked if is_cacheable else None,
        )


class Checker:
    def __init__(self, view: View, configs: Configs, rules: RuleChoice) -> None:
        self.snapshot = Snapshot(view, configs.for_path)
        self.configs = configs
        self.rules = rules
        self.libraries: set[str] = set()  # the files that a document has named as such
        self._severities: dict[tuple[object, ...], Severities] = {}

    def of(self, view: View) -> "Checker":
        """The same settings and rules on other files."""
        other = Checker(view, self.configs, self.rules)
        other.libraries = self.libraries
        return other

    def severities(self, path: str) -> Severities:
        config = self.configs.for_path(path)
        fitting = [index for index, entry in enumerate(config.overrides) if path in entry.files]
        key = (config.path, *fitting)
        if key not in self._severities:
            layers = [config.rules, *(config.overrides[index].rules for index in fitting)]
            if any(map(self.snapshot.blob, lock_paths(config.folder, QUOTATION_LOCK))):
                layers.insert(0, _WITH_QUOTATION_LOCK)
            self._severities[key] = Severities(layers, self.rules)
        return self._severities[key]

    def repo(self, path: str, *, recording: bool = False) -> Repo:
        """The repository as the rules for one file see it."""
        enabled = self.severities(path).is_enabled
        return Repo(self.snapshot, self.configs.for_path(path), enabled, recording)

    def check(self, path: str) -> Checked | None:
        """None if the file is absent, or no format claims it."""
        result = self.examine(path, recording=False)
        return result if result.is_claimed else None

    def examine(self, path: str, *, recording: bool) -> Checked:
        """With `recording`, the result says what it rests on."""
        repo = self.repo(path, recording=recording)
        repo.watches.update(map(Watch, repo.config.read_for(path)))
        file, formats = repo.file(path), []
        if file is None or (isinstance(file.blob, Unseen) and file.blob.is_excused):
            return UNCLAIMED._replace(watches=sorted(repo.watches))
        check = _FileCheck(file, repo, self.severities(path))
        with check.guard("the choice of format"):
            if may_be_bulk(path, self.snapshot, repo.config):
                repo.can_be_asked_again = False  # whether git ignores a file is no question of ours
                formats += [BULK] if is_among_research(path, repo) else []
            formats += formats_of(file, repo)
            if path in self.libraries and (library := named(LIBRARY, file.suffix)) not in formats:
                formats.append(library)
            only = self.rules.only
            formats = [format for format in formats if not only or format.name in only]
            if not formats:
                asked = repo.asked if repo.can_be_asked_again else None
                return UNCLAIMED._replace(watches=sorted(repo.watches), asked=asked)
        for format in formats:
            check.read_as(format)
        result = check.result(formats)
        repo.forget()
        return result
