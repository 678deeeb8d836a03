"""Which tool a document is written for, and so which libraries it has."""

import importlib
import re

from brenner_lint import paths
from brenner_lint.formats.document import Surroundings
from brenner_lint.formats.projects.front_matter import own_setup
from brenner_lint.formats.projects.model import Dialect, NamedLibrary, Setup
from brenner_lint.sources.libraries.entry import At
from brenner_lint.syntax.file import File
from brenner_lint.syntax.text import Span, Unreadable

# Each module has `setup(path, surroundings)`. The first that gives a library is the tool.
_TOOLS = ("quarto", "bookdown", "myst", "sphinx", "manubot")
_ABOUT_THE_PROJECT = re.compile(
    r"(?i)(?:readme|change(?:log|s)|news|licen[cs]e|copying|contributing|code.of.conduct|agents|claude)\b"
)


def is_about_the_project(path: str) -> bool:
    return bool(_ABOUT_THE_PROJECT.match(paths.name(path)))


def _tool_setup(tool: str, path: str, surroundings: Surroundings) -> Setup | None:
    module = importlib.import_module(f"brenner_lint.formats.projects.{tool}")
    try:
        found: Setup | None = module.setup(path, surroundings)
    except Unreadable as error:
        place = error.place
        settings = place.text.path if isinstance(place, Span) else place.path
        unknown = NamedLibrary(
            f"that {settings} names", [], At(place) if isinstance(place, Span) else None
        )
        return Setup(libraries=[unknown], inputs=[settings])
    return found


def _project_setup(file: File, surroundings: Surroundings) -> Setup:
    if file.suffix == ".tex":
        return _tool_setup("latex", file.path, surroundings) or Setup(Dialect.BIBTEX)
    has_project = bool(surroundings.project_files(paths.parent(file.path)))
    if not has_project or is_about_the_project(file.path):
        return Setup()
    inputs: list[str] = []
    for tool in _TOOLS:
        if found := _tool_setup(tool, file.path, surroundings):
            if found.has_library:
                return found
            inputs += found.inputs
    return Setup(inputs=inputs)


def setup_of(file: File, surroundings: Surroundings) -> Setup:
    """Raises `Unreadable` for front matter that names a library and does not parse."""
    return own_setup(file).joined(_project_setup(file, surroundings))
