"""The libraries that pandoc's metadata names, in a document or in a project's settings."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from brenner_lint import paths
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node
from brenner_lint.toolchains.model import (
    Context,
    NamedLibrary,
    ProjectConfig,
    libraries_in,
    library_at,
    library_of_code,
    settings_in,
)

FrontMatter = Callable[[File, re.Pattern[str]], Sequence[Node]]

_MAY_NAME_A_LIBRARY = re.compile(
    r"""bibliography|bibresource|(?:references|metadata-files?)["']?\s*:"""
)
_LIBRARY_FILE = r"(?i).+\.(?:bib(?:(?:la)?tex)?|json|ya?ml|ris)"
_PATH_BY_R = r"`r +(?:\w+::)?(?:here|path|file\.path|normalizePath)\("
_IN_TEXT = r"--bibliography[= ](\S+)|\\addbibresource(?:\[[^\]]*\])?\{([^{}]+)\}"


def _meant(library: NamedLibrary, folders: Sequence[str]) -> NamedLibrary:
    """R Markdown runs code to find a library, and Quarto's `/` is the top of its project."""
    if re.match(_PATH_BY_R, library.written):
        return library_of_code(library.written, folders, library.at)
    if library.written.startswith("/"):
        return library._replace(
            places=library_at(library.written.lstrip("/"), folders, None).places
        )
    return library


def _libraries(metadata: Node, folders: Sequence[str]) -> Iterator[NamedLibrary]:
    """Filters take several, as `bibliography: {main: a.bib}` or `bibliography_main: a.bib`."""
    yield from (
        _meant(named, folders) for named in libraries_in(metadata["bibliography"], *folders)
    )
    for member in (member for owner in metadata.objects() for member in owner.members()):
        values = member.items() or [member]
        if "bibliography" in str(member.step):
            inner = (one for named in member.members() for one in named.items() or [named])
            own = () if member.parent is metadata and member.step == "bibliography" else values
            files = (
                node
                for node in (*own, *inner)
                if re.compile(_LIBRARY_FILE).fullmatch(node.text or "")
            )
            yield from (library_at(node.value, folders, node) for node in files)
        for flag, value in pairwise(values):
            if flag.text == "--bibliography" and value.text:
                yield library_at(value.text, folders, value)
        for node in values:
            named = re.compile(_IN_TEXT).findall(node.text or "")
            yield from (library_at("".join(name), folders, node) for name in named)


def config_in(metadata: Node, *folders: str) -> ProjectConfig:
    """Its paths start at any of the folders."""
    config = ProjectConfig(libraries=list(_libraries(metadata, folders)))
    if not metadata["references"].given:
        return config
    from brenner_lint.sources.libraries.csl import entries_in

    return config._replace(entries=entries_in(metadata["references"]))


def metadata_files(metadata: Node, folder: str, context: Context) -> Iterator[File]:
    lists = (metadata["metadata-files"], metadata["metadata-file"])
    places = (
        at for listed in lists for named in libraries_in(listed, folder) for at in named.places
    )
    return filter(None, map(context.lasting_file, places))


def own_config(file: File, read: FrontMatter, context: Context) -> ProjectConfig:
    """Only metadata that seems to name a library is parsed: others' files must stay silent."""
    config = ProjectConfig()
    for metadata in read(file, _MAY_NAME_A_LIBRARY):
        further = map(settings_in, metadata_files(metadata, paths.parent(file.path), context))
        for node in (metadata, *further):
            # pandoc looks from where it is run, which is most often one of the folders above.
            config = config.joined(config_in(node, *paths.ancestors(file.path)))
    return config
