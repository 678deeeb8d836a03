"""One repository, opened at one version with its settings. Every command starts here."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse

from brenner_lint import paths
from brenner_lint.engine.checker import Checker
from brenner_lint.engine.configuration import Configs
from brenner_lint.engine.revisions import Versions, open_views
from brenner_lint.engine.severities import RuleChoice
from brenner_lint.engine.workspace import Workspace
from brenner_lint.formats import layout
from brenner_lint.formats.registry import PACKED_SUFFIXES, Format
from brenner_lint.repo.recognition import formats_of
from brenner_lint.repo.repo import Repo
from brenner_lint.syntax.file import File


class Project:
    def __init__(
        self,
        workspace: Workspace,
        versions: Versions | None = None,
        rules: RuleChoice | None = None,
    ) -> None:
        rules = rules or RuleChoice()
        self.workspace = workspace
        self.versions = versions or Versions()
        self.views = open_views(workspace, self.versions)
        self.view = self.views.checked
        explicit = rules.config and workspace.path_of(rules.config)
        documents = [workspace.path_of(name) for name in rules.documents]
        self.configs = Configs(self.views.settings, explicit, documents)
        self.checker = Checker(self.view, self.configs, rules)
        self.snapshot = self.checker.snapshot

    def with_documents(self, named: Iterable[str]) -> "Project":
        """The same, in which these files are documents too."""
        added = tuple(map(self.workspace.location, named))
        rules = self.checker.rules._replace(documents=(*self.checker.rules.documents, *added))
        return Project(self.workspace, self.versions, rules) if added else self

    def with_word_and_pdf(self, named: Iterable[str]) -> "Project":
        """To name a Word file or a PDF makes it a document, unless it is a source's copy."""
        packed = (path for path in named if paths.suffix(path) in PACKED_SUFFIXES)
        return self.with_documents(
            path for path in packed if not self.configs.for_path(path).is_in_sources(path)
        )

    def repo(self, path: str) -> Repo:
        return self.checker.repo(path)

    def repo_here(self) -> Repo:
        """As a file in the current folder would see it."""
        return self.repo(paths.child(self.workspace.path_of("."), "*"))

    def checkable(self, wanted: Iterable[str]) -> list[str]:
        """In order, without what is excluded, and with each table that these are parts of."""
        files = set(filterfalse(paths.is_litter, wanted))
        files.update([table for path in files if (table := layout.table_folder(path))])
        return sorted(path for path in files if not self.configs.excludes(path))

    def claimed(self, wanted: Iterable[str]) -> Iterator[tuple[Format, File, Repo]]:
        """Each of these files under each format that claims it, for those who run no rules."""
        selected = self.checkable(wanted)
        for base in self.view.bases:
            base.tree.prefetch(selected)
        for path in selected:
            repo = self.repo(path)
            if file := repo.file(path):
                yield from ((format, file, repo) for format in formats_of(file, repo))

    def claimed_here(self) -> Iterator[tuple[Format, File, Repo]]:
        """The same, for all that is under the current folder."""
        return self.claimed(self.view.tree.files(self.workspace.path_of(".")))
