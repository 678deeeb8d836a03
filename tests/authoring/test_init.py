import pytest
from ruamel.yaml import YAML

from tests.project import CONFIG

HOOKS = ".pre-commit-config.yaml"
INIT = ("init", "--repo", "https://github.com/example/brenner-lint.git", "--rev", "1.10")
ENTRY = {"repo": INIT[2], "rev": "1.10", "hooks": [{"id": "brenner-lint"}]}
OTHER = "repo: https://example.org/tidy  # ours\n{0}rev: v1\n{0}hooks:\n"
OTHER += "{0}- id: tidy\n{0}  args: [\n{0}    --all,\n{0}  ]\n"


def test_it_says_what_it_found_and_offers_the_rest(project):
    project.break_citation()
    output = project.cli(*INIT).stdout
    assert "1 artifact, 1 delta file, 1 evidence pack" in output
    assert "--workflow" in output
    assert "1 problem in a baseline, run this again with --baseline" in output
    project.execute("pre-commit", "validate-config", HOOKS)


@pytest.mark.parametrize("settings", [CONFIG, "pyproject.toml", None])
def test_running_it_twice_changes_nothing(project, settings):
    if settings != CONFIG:
        project.delete(CONFIG)
    if settings == "pyproject.toml":
        project.write(settings, '[tool.brenner-lint]\nexclude = ["x"]\n\n[tool.other]\n')
    project.break_citation()
    project.cli(*INIT, "--workflow", "--baseline")
    assert "uses: example/brenner-lint@1.10" in project.read(".github/workflows/brenner-lint.yml")
    assert project.check().baselined == 1
    before = project.contents()
    project.cli(*INIT, "--workflow", "--baseline")
    assert project.contents() == before


@pytest.mark.parametrize(
    "existing",
    [
        "# Top\nrepos:\n- " + OTHER.format("  ") + "\n# End\nfail_fast: true\n",
        ("repos:  # Top\n    -   " + OTHER.format(" " * 8)).replace("\n", "\r\n").rstrip(),
        "# Top\nfail_fast: true",
        "repos: []  # Top\n",
        "# Top\nrepos: [{repo: meta, hooks: [{id: identity}]}]\n",
    ],
    ids=["block", "indented CRLF", "no repos", "empty list", "flow"],
)
def test_the_hook_is_added_and_the_comments_are_kept(empty, existing):
    empty.write(HOOKS, existing)
    empty.cli(*INIT)
    old, new = (YAML(typ="safe", pure=True).load(text) for text in (existing, empty.read(HOOKS)))
    assert new == old | {"repos": [*old.get("repos", ()), ENTRY]}
    kept = [line for line in existing.splitlines() if "repos: [" not in line]
    assert set(kept) <= set(empty.read(HOOKS).splitlines())
    assert "# Top" in empty.read(HOOKS)


def test_a_broken_hook_configuration_is_left_alone(empty):
    empty.write(HOOKS, "repos: [\n")
    assert "nothing was written" in empty.cli(*INIT, status=2).stderr
    assert empty.read(HOOKS) == "repos: [\n"


def test_the_workflow_trusts_the_base_and_gives_pip_a_url_that_it_takes(empty):
    empty.cli("init", "--workflow", "--repo", "git@example.org:lab/lint.git", "--rev", "v1")
    workflow = empty.read(".github/workflows/brenner-lint.yml")
    assert "REPOSITORY: ssh://git@example.org/lab/lint.git" in workflow
    assert "BRENNER_LINT_TRUSTED_SETTINGS: true" in workflow
