"""A library that a document names itself."""

import re
from collections.abc import Callable

from brenner_lint import paths
from brenner_lint.sources.libraries.csl import entries_in
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node
from brenner_lint.toolchains.model import ProjectConfig, libraries_in

_NAMES_A_LIBRARY = re.compile(r"""(?m)^[ \t]*["']?(?:bibliography|references)["']?[ \t]*:""")


def own_config(file: File, read: Callable[[File, re.Pattern[str]], Node | None]) -> ProjectConfig:
    """Only front matter that seems to name a library is parsed: others' files must stay silent."""
    head = read(file, _NAMES_A_LIBRARY)
    if head is None:
        return ProjectConfig()
    # pandoc looks from where it is run, which is most often one of the folders above.
    libraries = libraries_in(head["bibliography"], *paths.ancestors(file.path))
    return ProjectConfig(libraries=libraries, entries=entries_in(head["references"]))
