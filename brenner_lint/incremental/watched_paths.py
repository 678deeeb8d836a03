"""Every path whose change may need a check, as patterns for `idle` to match."""

import re
from collections.abc import Iterable, Iterator

from brenner_lint import paths
from brenner_lint.engine.inputs import Inputs
from brenner_lint.formats import layout
from brenner_lint.settings import Config, Patterns
from brenner_lint.toolchains.reach import LATEX_SUFFIXES

_ENDINGS = (
    *layout.CLAIMED_ENDINGS,
    *LATEX_SUFFIXES,
    *(".yaml", ".yml", ".toml", ".bib", ".bibtex", ".biblatex", ".tsv", "conf.py"),
)
_BY_NAME = rf"(?i)(?:{'|'.join(map(re.escape, _ENDINGS))})\Z|(?:\A|/){layout.ARTIFACTS}/|\.parquet/"


def _named_by(config: Config) -> Iterator[str | None]:
    yield from (config.transcript, config.baseline, *config.sources, *config.libraries)
    yield from (path for entry in config.schemas for path in entry.paths)


def _listed_by(config: Config) -> Iterator[Patterns]:
    yield from (listed for listed in config.files.values() if isinstance(listed, Patterns))
    yield from (entry.files for entry in config.quotes)
    yield from (entry.files for entry in config.schemas)


def _at_or_under(named: Iterable[str]) -> str:
    return "|".join(rf"\A{re.escape(path)}(?:/|\Z)" if path else "" for path in sorted(named))


def mattering(inputs: Inputs) -> list[tuple[str, str]] | None:
    """Each with the folder that it starts from. None where a configuration is broken."""
    if inputs.has_broken_config:
        return None
    named = {path for config in inputs.configs for path in _named_by(config) if path is not None}
    others = {*named, *inputs.link_targets}
    others.update(path for path in inputs.read if not re.search(_BY_NAME, path))
    found = [("", _BY_NAME), ("", _at_or_under(others))] if others else [("", _BY_NAME)]
    for config in inputs.configs:
        folder = paths.child(config.folder, "")
        found += [(folder, regex) for listed in _listed_by(config) for regex in listed.regexes]
    return found
