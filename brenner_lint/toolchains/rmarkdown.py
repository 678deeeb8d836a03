"""R Markdown's shared options, which may hand pandoc a library for each document beside them."""

from brenner_lint import paths
from brenner_lint.toolchains import model
from brenner_lint.toolchains.front_matter import config_in
from brenner_lint.toolchains.model import Context, ProjectConfig


def project_config(path: str, context: Context) -> ProjectConfig | None:
    options = model.nearest(model.PROJECT_FILES["rmarkdown"], path, context)
    if not options or paths.parent(options.path) != (folder := paths.parent(path)):
        return None
    is_rendered = paths.suffix(path) == ".rmd" and not model.is_hidden(path, folder)
    return config_in(model.settings_in(options), folder) if is_rendered else None
