"""A library that a document names itself."""

import re

from brenner_lint import paths
from brenner_lint.prose.readers import front_matter_of
from brenner_lint.sources.libraries.csl import entries_in
from brenner_lint.syntax.file import File
from brenner_lint.toolchains.model import ProjectConfig, libraries_in


def own_config(file: File) -> ProjectConfig:
    """Raises `Unreadable` only for front matter that seems to name a library."""
    head = front_matter_of(file, re.compile(r"""(?m)^["']?(?:bibliography|references)["']?:"""))
    if head is None:
        return ProjectConfig()
    # pandoc looks from where it is run, which is most often one of the folders above.
    libraries = libraries_in(head["bibliography"], *paths.ancestors(file.path))
    return ProjectConfig(libraries=libraries, entries=entries_in(head["references"]))
