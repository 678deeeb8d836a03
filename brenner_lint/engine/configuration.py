"""Finds and reads the configuration that governs each file."""

import os
import re
from collections.abc import Callable, Sequence

from brenner_lint import paths
from brenner_lint.errors import ConfigError
from brenner_lint.formats.registry import LISTABLE
from brenner_lint.phrases import did_you_mean, listed, quoted
from brenner_lint.repo.snapshot import View, named_file
from brenner_lint.rules import registry
from brenner_lint.schema.validation import built_in
from brenner_lint.settings import (
    CONFIG_NAMES,
    PYPROJECT,
    THRESHOLDS,
    AlsoWithin,
    Config,
    Override,
    Patterns,
    QuoteKeys,
    UserSchema,
    holds_settings,
)
from brenner_lint.syntax.file import File, TextCache
from brenner_lint.syntax.node import Node, locate_in
from brenner_lint.syntax.text import Cause, Unreadable, where

_DEFAULT = Config()
_SURELY_VALID = re.compile(r"/?[\w*.][\w*./-]*")


def _settings_in(file: File) -> Node | None:
    if not holds_settings(file):
        return None
    if file.suffix == ".toml":
        from brenner_lint.syntax.toml import read_table

        table = read_table(file.text, ("tool", "brenner-lint"))
        return table if table or paths.name(file.path) == PYPROJECT else read_table(file.text, ())
    roots = [root for root in file.yaml if root.value is not None]
    if len(roots) > 1:
        raise Unreadable(Cause.SYNTAX, roots[1].head, "the configuration must be one document")
    return roots[0] if roots else Node({}, file.text, locate_in({}))


def _fault(node: Node, message: str) -> ConfigError:
    return ConfigError(f"{where(node.key_span)}: {message}")


class _Reader:
    def __init__(self, file: File, open_file: Callable[[str], File | None]) -> None:
        self._folder = paths.parent(file.path)
        self._open = open_file
        self._files = [file]

    def _texts(self, node: Node) -> list[str]:
        return [node.text] if node.text else node.texts()

    def _patterns(self, node: Node) -> Patterns:
        lines = [node] if node.text else node.items()
        # Loading pathspec is slow, and many commands match no pattern.
        for line in (line for line in lines if not _SURELY_VALID.fullmatch(line.value)):
            try:
                Patterns([line.value]).spec  # noqa: B018
            except (ValueError, re.error):
                raise _fault(line, "this is not a valid gitignore-style pattern") from None
        return Patterns(self._texts(node), self._folder)

    def _path(self, node: Node) -> str | None:
        return paths.join(self._folder, node.text) if node.text else None

    def _format(self, member: Node) -> str:
        if (name := str(member.step)) not in LISTABLE:
            hint = did_you_mean(name, LISTABLE) or f"; use {listed(LISTABLE, 'or')}"
            raise _fault(member, f"unknown key {quoted(name)}{hint}")
        return name

    def _rules(self, node: Node) -> dict[str, str]:
        for member in node.members():
            if complaint := registry.unknown(str(member.step)):
                raise _fault(member, complaint)
        return {str(member.step): member.value for member in node.members()}

    def _schema(self, entry: Node) -> UserSchema:
        from brenner_lint.schema.loading import load_schema

        if (file := self._open(self._path(entry["schema"]) or "")) is None:
            raise _fault(entry["schema"], f"the schema {entry['schema'].text} does not exist")
        schema, files = load_schema(file, self._open)
        self._files += files
        return UserSchema(self._patterns(entry["files"]), schema, [file.path for file in files])

    def config(self, root: Node) -> Config:
        # A key with nothing after it, as when all its lines are commented out, is not set.
        if isinstance(root.value, dict):
            known = built_in("config").contents["properties"]
            unset = {key for key in known if root[key].value is None}
            kept = {key: value for key, value in root.value.items() if key not in unset}
            root = root.holding(kept)
        if violations := built_in("config").violations_in(self._files[0], root):
            raise ConfigError(
                "\n".join(f"{where(fault.span)}: {fault.message}" for fault in violations)
            )
        named = map(os.path.expanduser, self._texts(root["sources"]))
        sources = [paths.join(self._folder, folder) for folder in named]
        # A configuration elsewhere must not hide the usual folder, and new copies need one here.
        if root["sources"].missing or (sources and all(map(paths.escapes, sources))):
            near = [] if paths.escapes(self._folder) else [paths.child(self._folder, "sources")]
            sources = list(dict.fromkeys([*sources, *near, *_DEFAULT.sources]))
        markers = _DEFAULT.markers if root["markers"].missing else root["markers"].texts()
        schemas = [self._schema(entry) for entry in root["schemas"].items()]
        return Config(
            path=self._files[0].path,
            folder=self._folder,
            digest=" ".join(f"{file.path} {file.digest}" for file in self._files),
            transcript=self._path(root["transcript"]),
            sources=tuple(sources),
            sources_are_set=not root["sources"].missing,
            libraries=tuple(
                paths.join(self._folder, name) for name in self._texts(root["library"])
            ),
            listed_documents=tuple(self._texts(root["files"]["document"])),
            exclude=self._patterns(root["exclude"]),
            files={self._format(node): self._patterns(node) for node in root["files"].members()},
            rules=self._rules(root["rules"]),
            overrides=[
                Override(self._patterns(entry["files"]), self._rules(entry["rules"]))
                for entry in root["overrides"].items()
            ],
            thresholds={**THRESHOLDS, **root.value.get("thresholds", {})},
            markers=tuple(marker.strip("[] ").lower() for marker in markers),
            bias_markers=tuple(root["bias-markers"].texts()),
            baseline=self._path(root["baseline"]),
            show_values=root["show-values"].boolean is not False,
            quotes=[
                QuoteKeys(
                    self._patterns(entry["files"]), entry["source"].value, entry["text"].value
                )
                for entry in root["quotes"].items()
            ],
            schemas=schemas,
        )


class Configs:
    """Each file is governed by the nearest configuration above it, unless one is named."""

    def __init__(self, view: View, explicit: str | None, documents: Sequence[str] = ()) -> None:
        """Whatever lies at or under `documents` is taken to be listed as a document."""
        self.view = view
        self.documents = documents
        self._default = self._with_documents(_DEFAULT)
        self._chains: dict[str, tuple[Config, ...]] = {}
        self.text_cache: TextCache | None = None
        self._broken: dict[str, ConfigError] = {}
        self._named = None
        self.explicit = explicit
        if explicit is not None:
            file = named_file(view, explicit)
            self._named = self._read(file) if file else None
            if self._named is None:
                raise ConfigError(f"{explicit} does not exist, or has no brenner-lint settings")

    def _read(self, file: File) -> Config | None:
        read = [file.path]

        def open_file(path: str) -> File | None:
            read.append(path)
            return named_file(self.view, path)

        try:
            root = _settings_in(file)
            return self._with_documents(_Reader(file, open_file).config(root)) if root else None
        except (Unreadable, ConfigError) as error:
            fault = ConfigError(str(error))
            fault.read = tuple(read)
            raise fault from None

    def _with_documents(self, config: Config) -> Config:
        if not self.documents:
            return config
        listed = AlsoWithin(config.files.get("document", ()), self.documents)
        digest = f"{config.digest} {self.documents!a}"
        return config._replace(files={**config.files, "document": listed}, digest=digest)

    def _own(self, folder: str) -> Config | None:
        for path in (paths.child(folder, name) for name in CONFIG_NAMES):
            if (blob := self.view.tree.blob(path)) and (
                config := self._read(File(path, blob, cache=self.text_cache))
            ):
                return config
        return None

    def _chain(self, folder: str) -> tuple[Config, ...]:
        """The configurations above a folder, outermost first. An excluded one is never read."""
        if self._named:
            return (self._named,)
        if folder in self._broken:
            raise self._broken[folder].with_traceback(None)
        if folder not in self._chains:
            outer = self._chain(paths.parent(folder)) if folder else ()
            is_excluded = any(f"{folder}/" in config.exclude for config in outer)
            try:
                own = None if is_excluded else self._own(folder)
            except ConfigError as error:
                self._broken[folder] = error
                raise
            self._chains[folder] = (*outer, own) if own else outer
        return self._chains[folder]

    def for_path(self, path: str) -> Config:
        chain = self._chain(paths.parent(path))
        return chain[-1] if chain else self._default

    def excludes(self, path: str) -> bool:
        chain = self._chain(paths.parent(path))
        return bool(chain) and any(path in config.exclude for config in chain)
