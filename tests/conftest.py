import os
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.mirror import Mirror
from tests.paper import with_paper
from tests.project import ROOT, Project

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def own_environment(tmp_path_factory):
    """Keeps the user's git settings, cache and CI variables out, and our programs on the PATH."""
    home = tmp_path_factory.mktemp("home")
    (home / "gitconfig").write_text(
        "[user]\nname = Test\nemail = test@example.org\n[init]\ndefaultBranch = main\n"
    )
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("GIT_", "GITHUB_", "PRE_COMMIT")) or name.endswith("_COLOR"):
                patch.delenv(name)
        patch.setenv("GIT_CONFIG_GLOBAL", str(home / "gitconfig"))
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        yield


@pytest.fixture
def project(tmp_path):
    """The valid fixture without its tables, which are slow to open. Nothing is committed."""
    project = Project.of(tmp_path / "project")
    shutil.rmtree(project.root / "data")
    return project


@pytest.fixture
def committed(project):
    project.commit()
    return project


@pytest.fixture
def lab(tmp_path):
    return Project.of(tmp_path / "lab", "data")


@pytest.fixture
def empty(tmp_path):
    project = Project(tmp_path / "empty")
    project.git("init")
    return project


@pytest.fixture
def paper(empty):
    return with_paper(empty)


@pytest.fixture
def mirror(monkeypatch):
    server = Mirror()
    monkeypatch.setenv("BRENNER_LINT_MIRROR", server.url)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("BRENNER_LINT_EMAIL", "NCBI_API_KEY", "OPENALEX_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    yield server
    server.close()


@pytest.fixture(scope="session")
def release(tmp_path_factory, own_environment):
    """This checkout as a repository of its own, with its uncommitted changes too."""
    release = Project(tmp_path_factory.mktemp("release"))
    for name in ("brenner_lint", "jsonschema", "hooks"):
        shutil.copytree(
            ROOT / name, release.root / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "action.yml", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, release.root)
    release.git("init")
    release.commit()
    return release
