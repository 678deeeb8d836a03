"""A bookdown book, whose `index.Rmd` names the library for every chapter."""

from brenner_lint import paths
from brenner_lint.formats.document import Context
from brenner_lint.toolchains import model
from brenner_lint.toolchains.front_matter import own_config
from brenner_lint.toolchains.including import includers
from brenner_lint.toolchains.model import ProjectConfig, settings_in


def setup(path: str, context: Context) -> ProjectConfig | None:
    if (index := model.nearest(("index.Rmd", "index.rmd"), path, context)) is None:
        return None
    folder = paths.parent(index.path)
    book = context.lasting_file(paths.child(folder, "_bookdown.yml"))
    if path == index.path or not (book or "bookdown::" in index.preview):
        return None
    settings = settings_in(book)
    listed = settings["rmd_files"]
    chapters = {
        paths.join(folder, name) for part in (listed, *listed.members()) for name in part.texts()
    }
    below = settings["rmd_subdir"]

    def is_rendered(other: str) -> bool:
        if chapters:
            return other in chapters
        is_below = below.value is True or any(
            paths.within(other, paths.join(folder, name)) for name in below.texts()
        )
        is_in_book = paths.parent(other) == folder or is_below
        return is_in_book and paths.suffix(other) == ".rmd" and not model.is_hidden(other, folder)

    wholes = [] if is_rendered(path) else includers(path, folder, is_rendered, context)
    if not wholes and not is_rendered(path):
        return None
    return own_config(index).joined(ProjectConfig(inputs=[index.path, *wholes]))
