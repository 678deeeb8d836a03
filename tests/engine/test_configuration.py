import pytest

from brenner_lint.errors import UsageError
from tests.project import ARTIFACT, CASE, CONFIG, FINDINGS, PACK


def severities(project, **options):
    return {problem.rule: problem.severity for problem in project.check(**options).problems}


@pytest.fixture
def faulty(project):
    project.break_citation()
    project.replace(FINDINGS, " 0.55", " 0.65")
    return project


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        (CONFIG, "exclude: []\nexlude: []\n", ':2:1: unknown key "exlude"; did you mean "exclude"'),
        (
            CONFIG,
            "rules:\n  pack/no-excerpt: off\n",
            ':2:3: unknown rule .* did you mean "pack/no-excerpts"',
        ),
        (CONFIG, "rules:\n  pack: warn\n", ':2:9: .* did you mean "warning"'),
        (CONFIG, "thresholds: {support-rate: 95}\n", ":1:28: .* from 0 to 1"),
        (CONFIG, "exclude: [a\n", "invalid YAML"),
        (CONFIG, "exclude: ['a/*.md', '[z-a]']\n", ":1:21: .* not a valid gitignore-style"),
        (CONFIG, "exclude: '!'\n", ":1:.* not a valid gitignore-style"),
        (CONFIG, "- a\n", "must be an object"),
        (CONFIG, b"# caf\xe9\n", "UTF-8"),
        (
            "pyproject.toml",
            '[project]\nname = "x"\n[tool.brenner-lint.rules]\n"pack/shema" = "off"\n',
            ":4:1: unknown rule",
        ),
        ("pyproject.toml", "[tool.brenner-lint]\nexclude = [\n", "invalid TOML"),
    ],
)
def test_a_bad_configuration_gives_its_line_and_the_nearest_name(empty, name, content, says):
    empty.write(name, content)
    with pytest.raises(UsageError, match=says):
        empty.check()


@pytest.mark.parametrize("content", ["", "# nothing yet\n", "rules:\nexclude:\n"])
def test_an_empty_configuration_is_the_default(faulty, content):
    faulty.write(CONFIG, content)
    assert len(faulty.rules()) == 2


def test_pyproject_is_read_only_for_our_table(faulty):
    faulty.delete(CONFIG)
    faulty.write("pyproject.toml", "not [ toml")
    assert len(faulty.rules()) == 2
    faulty.write("pyproject.toml", '[tool.brenner-lint]\nrules = { finding = "off" }\n')
    assert faulty.rules() == ["artifact/unknown-citation"]


def test_a_rule_beats_its_family_and_an_override_beats_both(faulty):
    faulty.append(
        CONFIG, "rules: {finding/confidence-cap: warning, finding: off, quote: warning}\n"
    )
    assert severities(faulty) == {
        "artifact/unknown-citation": "error",
        "finding/confidence-cap": "warning",
    }
    faulty.append(
        CONFIG, "overrides: [{files: [research/], rules: {finding: error, artifact: off}}]\n"
    )
    assert set(severities(faulty).values()) == {"error"}


def test_select_and_ignore(faulty):
    faulty.write(CASE, '{"case_version":')
    assert faulty.rules(select=("finding",)) == ["file/syntax", "finding/confidence-cap"]
    assert faulty.rules(select=("finding/confidence-cap",), ignore=("finding", "file/syntax")) == [
        "finding/confidence-cap"
    ]
    faulty.delete("sources/jar-log.txt")
    assert faulty.rules(PACK, select=("quote/unchecked",)) == ["quote/unchecked"]


def test_the_nearest_configuration_governs_and_its_paths_start_there(faulty):
    faulty.write(f"research/{CONFIG}", "exclude: [/findings.md]\n")
    assert faulty.rules() == ["artifact/unknown-citation"]
    faulty.write("ci.yaml", "rules: {artifact: off}\n")
    assert faulty.rules(config="ci.yaml") == ["finding/confidence-cap"]


def test_a_configuration_in_an_excluded_folder_is_not_read(project):
    project.append(CONFIG, "exclude: [vendor/]\n")
    project.write(f"vendor/{CONFIG}", "not: ours")
    assert project.rules() == []


def test_more_files_for_a_family(empty, project):
    empty.write(CONFIG, "files: {pack: [study/evidence.json], artifact: [study/paper.md]}\n")
    empty.write("study/evidence.json", project.read(PACK).replace("RS-20260302-starter", "study"))
    empty.write("study/paper.md", project.read(ARTIFACT).replace("[inference]", "EV-007"))
    assert empty.fix() == empty.rules("study/evidence.json") == ["artifact/unknown-citation"]


def test_a_named_configuration_elsewhere_keeps_the_usual_sources(project, tmp_path):
    (tmp_path / "strict.yaml").write_text("rules: {quote/unchecked: error}\n")
    assert project.rules(config=str(tmp_path / "strict.yaml")) == []
