"""pandoc's defaults files, which name the documents of a work and its libraries."""

import re
from collections.abc import Iterator

from brenner_lint import paths
from brenner_lint.prose.markdown import front_matter
from brenner_lint.syntax.file import File
from brenner_lint.syntax.node import Node
from brenner_lint.toolchains.front_matter import config_in, own_config
from brenner_lint.toolchains.model import (
    Context,
    NamedLibrary,
    ProjectConfig,
    libraries_in,
    library_at,
    settings_in,
)

_YAML = (".yaml", ".yml")
_OWN_FOLDER = "${.}/"
_LISTS_INPUTS = r"""\binput-files?["']?\s*:"""


def _places(written: str, defaults: File, others: list[str]) -> list[str]:
    """pandoc is run in the folder of its defaults file, or in one above it."""
    if written.startswith(_OWN_FOLDER):
        return [paths.join(paths.parent(defaults.path), written.removeprefix(_OWN_FOLDER))]
    if "${" in written:  # a variable of its author's machine
        return []
    return list(library_at(written, [*paths.ancestors(defaults.path), *others], None).places)


def _files_under(keys: str, defaults: File, context: Context, suffix: str = "") -> Iterator[File]:
    lists = (settings_in(defaults)[key] for key in keys.split())
    for written in (named.written for listed in lists for named in libraries_in(listed)):
        places = _places(written if paths.suffix(written) else written + suffix, defaults, [])
        if file := next(filter(None, map(context.lasting_file, places)), None):
            yield file


def _with_those_it_names(defaults: File, context: Context) -> list[File]:
    files = {defaults.path: defaults}
    pending = [defaults]
    while pending:
        for file in _files_under("defaults", pending.pop(), context, ".yaml"):
            if file.path not in files:
                files[file.path] = file
                pending.append(file)
    return list(files.values())


def _named_in(metadata: Node, defaults: File, resources: list[str]) -> ProjectConfig:
    def placed(library: NamedLibrary) -> NamedLibrary:
        return library._replace(places=_places(library.written, defaults, resources))

    config = config_in(metadata)
    return config._replace(libraries=list(map(placed, config.libraries)))


def _config_of(chain: list[File], inputs: list[File], context: Context) -> ProjectConfig:
    """pandoc joins its inputs into one text, so the metadata of each serves them all."""
    resources = [
        place
        for defaults in chain
        for folder in settings_in(defaults)["resource-path"].texts()
        for place in _places(f"{folder}/", defaults, [])
    ]
    config = ProjectConfig()
    for defaults in chain:
        further = _files_under("metadata-files metadata-file", defaults, context)
        for metadata in map(settings_in, (defaults, *further)):
            config = config.joined(_named_in(metadata, defaults, resources))
    for file in inputs:
        if file.suffix in _YAML:
            config = config.joined(_named_in(settings_in(file), chain[0], resources))
        else:
            config = config.joined(own_config(file, front_matter, context))
    return config


def project_config(path: str, context: Context) -> ProjectConfig:
    """A defaults file may have any name, so each YAML file above the document is looked at."""
    config = ProjectConfig()
    names = (name for at in paths.ancestors(path) for name in context.children(at, r".*\.ya?ml"))
    for defaults in filter(None, map(context.lasting_file, names)):
        if re.search(_LISTS_INPUTS, defaults.preview) and paths.name(path) in defaults.preview:
            inputs = list(_files_under("input-files input-file", defaults, context))
            if path in (file.path for file in inputs):
                chain = _with_those_it_names(defaults, context)
                config = config.joined(_config_of(chain, inputs, context))
    return config
