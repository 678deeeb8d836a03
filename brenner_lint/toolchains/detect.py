"""Which tool a document is written for, and so which libraries it has."""

import importlib
from collections.abc import Sequence

from brenner_lint import paths
from brenner_lint.syntax.text import Span, Unreadable
from brenner_lint.toolchains.model import (
    PROJECT_FILES,
    Context,
    NamedLibrary,
    ProjectConfig,
)


def _config_from(toolchain: str, path: str, context: Context) -> ProjectConfig | None:
    module = importlib.import_module(f"brenner_lint.toolchains.{toolchain}")
    try:
        config: ProjectConfig | None = module.project_config(path, context)
    except Unreadable as error:
        at = error.place if isinstance(error.place, Span) else None
        return ProjectConfig(libraries=[NamedLibrary(f"that {error.place.path} names", [], at)])
    return config


def detect(path: str, toolchains: Sequence[str], context: Context) -> ProjectConfig:
    """From the first of these modules whose `project_config` gives the document a library."""
    present = {paths.name(name) for name in context.project_files(paths.parent(path))}
    for toolchain in toolchains:
        signs = PROJECT_FILES.get(toolchain)
        if signs and present.isdisjoint(signs):
            continue
        if (config := _config_from(toolchain, path, context)) and config.has_library:
            return config
    return ProjectConfig()
