"""Which tool a document is written for, and so which libraries it has."""

import importlib
import re

from brenner_lint import paths
from brenner_lint.formats.document import Context
from brenner_lint.sources.libraries.entry import At
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Span, Unreadable
from brenner_lint.toolchains.front_matter import own_config
from brenner_lint.toolchains.model import Dialect, NamedLibrary, ProjectConfig

# Each module has `setup(path, surroundings)`. The first that gives a library is the tool.
_TOOLS = ("quarto", "bookdown", "myst", "sphinx", "manubot")
_ABOUT_THE_PROJECT = re.compile(
    r"(?i)(?:readme|change(?:log|s)|news|licen[cs]e|copying|contributing|code.of.conduct|agents|claude)\b"
)


def is_about_the_project(path: str) -> bool:
    return bool(_ABOUT_THE_PROJECT.match(paths.name(path)))


def _tool_setup(tool: str, path: str, context: Context) -> ProjectConfig | None:
    module = importlib.import_module(f"brenner_lint.toolchains.{tool}")
    try:
        found: ProjectConfig | None = module.setup(path, context)
    except Unreadable as error:
        place = error.place
        settings = place.text.path if isinstance(place, Span) else place.path
        unknown = NamedLibrary(
            f"that {settings} names", [], At(place) if isinstance(place, Span) else None
        )
        return ProjectConfig(libraries=[unknown], inputs=[settings])
    return found


def _project_setup(file: File, context: Context) -> ProjectConfig:
    if file.suffix == ".tex":
        return _tool_setup("latex", file.path, context) or ProjectConfig(Dialect.BIBTEX)
    has_project = bool(context.project_files(paths.parent(file.path)))
    if not has_project or is_about_the_project(file.path):
        return ProjectConfig()
    inputs: list[str] = []
    for tool in _TOOLS:
        if found := _tool_setup(tool, file.path, context):
            if found.has_library:
                return found
            inputs += found.inputs
    return ProjectConfig(inputs=inputs)


def project_config_of(file: File, context: Context) -> ProjectConfig:
    """Raises `Unreadable` for front matter that names a library and does not parse."""
    return own_config(file).joined(_project_setup(file, context))
