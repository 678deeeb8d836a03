"""Installed outside the checkout, it finds its schemas, hooks and style sheet."""

import os
import sys

import pytest

from tests.project import ROOT, Project, not_under_wine

pytestmark = pytest.mark.xdist_group("installs")


@pytest.mark.parametrize(
    "installer",
    [["uv", "tool"], pytest.param(["pipx"], marks=not_under_wine("no link is made"))],
    ids=["uv", "pipx"],
)
def test_it_installs_as_a_tool_and_its_hook_needs_no_path(release, tmp_path, installer):
    outside, programs = Project.of(tmp_path / "research"), tmp_path / "bin"
    homes = dict.fromkeys(["UV_TOOL_DIR", "PIPX_HOME"], str(tmp_path / "tools"))
    homes |= dict.fromkeys(["UV_TOOL_BIN_DIR", "PIPX_BIN_DIR", "PIPX_MAN_DIR"], str(programs))
    outside.execute(*installer, "install", "--python", sys.executable, release.root, env=homes)
    outside.execute(str(programs / "brenner-lint"), "hook", "install")
    assert "tools" in outside.read(".git/hooks/pre-commit")
    outside.break_citation()
    assert "artifact/unknown-citation" in outside.commit(status=1).output


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installation_lints_the_fixtures(release, tmp_path, origin):
    outside = Project.of(tmp_path / "research")
    requirement = f"git+{release.root.as_uri()}"
    if origin == "wheel":  # `build` makes the wheel from a source distribution
        outside.execute(sys.executable, "-m", "build", "--outdir", tmp_path / "dist", release.root)
        (requirement,) = tmp_path.glob("dist/*.whl")
    outside.execute(sys.executable, "-m", "venv", tmp_path / "venv")
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    outside.execute(str(scripts / "pip"), "install", requirement)

    def installed(*arguments, **options):
        return outside.execute(str(scripts / "brenner-lint"), *arguments, **options).output

    assert "Checked 24 files: no problems" in installed("check")
    assert "4 errors" in installed("check", ROOT / "fixtures/broken", status=1)
    assert "Installed" in installed("hook", "install")
    assert "prefers-color-scheme" in installed("audit", "--format", "html")
    assert "lsp extra" in installed("server", status=2)
    assert "mcp extra" in installed("mcp", status=2)
    assert "FINDING" in installed("example", "finding")
    installed("init", "--agents")
    expected = release.head() if origin == "git" else "repo: local"
    assert expected in outside.read(".pre-commit-config.yaml")
