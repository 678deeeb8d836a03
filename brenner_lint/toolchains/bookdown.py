"""A bookdown book, whose `index.Rmd` names the library for every chapter."""

from brenner_lint import paths
from brenner_lint.prose.markdown import front_matter
from brenner_lint.syntax.file import File
from brenner_lint.toolchains import model
from brenner_lint.toolchains.front_matter import own_config
from brenner_lint.toolchains.model import Context, ProjectConfig, settings_in


def _chapters(book: File) -> set[str]:
    listed = settings_in(book)["rmd_files"]
    names = (name for part in (listed, *listed.members()) for name in part.texts())
    return {paths.join(paths.parent(book.path), name) for name in names}


def project_config(path: str, context: Context) -> ProjectConfig | None:
    if (index := model.nearest(model.PROJECT_FILES["bookdown"], path, context)) is None:
        return None
    folder = paths.parent(index.path)
    book = context.lasting_file(paths.child(folder, "_bookdown.yml"))
    if path == index.path or not (book or "bookdown::" in index.preview):
        return None
    chapters, below = book and book.once(_chapters), settings_in(book)["rmd_subdir"]
    is_below = below.value is True or any(
        paths.within(path, paths.join(folder, name)) for name in below.texts()
    )
    is_in_book = (paths.parent(path) == folder or is_below) and not model.is_hidden(path, folder)
    is_rendered = path in chapters if chapters else is_in_book and paths.suffix(path) == ".rmd"
    return own_config(index, front_matter, context) if is_rendered else None
