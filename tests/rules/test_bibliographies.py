import pytest

from tests.project import CONFIG


def report(text, names="abc"):
    entries = "".join(
        f"{n}. Work {name}.\n   https://example.org/{name}\n" for n, name in enumerate(names, 1)
    )
    return f"{text}\n\n**References**\n\n{entries}\nThanks to the mill.\n"


@pytest.fixture
def project(empty):
    empty.write(CONFIG, "files: {bib: [report.md]}\n")
    return empty


@pytest.mark.parametrize(
    ("text", "is_citation"),
    [
        ("It cost $5 million [7], then $7 million.", True),
        ("So \\[7\\] says.", True),
        ("$$g(x)[7]$$ and $a [7]$ and `b [7]`", False),
        ("row[7], m[0][7], [7](https://example.org) and [text][7]", False),
        ("In [1998], on [0, 7] and within [40, 60].", False),
        ("See [7].\n\n[7]: https://example.org", False),
    ],
)
def test_what_counts_as_a_citation(project, text, is_citation):
    project.write("report.md", report(f"All [1-3].\n\n{text}"))
    assert project.rules() == ["bib/unknown-reference"] * is_citation


def test_a_glued_number_is_a_citation_where_most_are_glued(project):
    project.write("report.md", report("Shown[1], seen[2][3] and denied[7]."))
    assert project.marked(project.only()) == "[7]"


def test_the_fix_renumbers_both_sides_and_sorts_the_entries(project):
    project.write(
        "report.md",
        report("First [4], then [1-2; 4] and `[4]`. Last [2-4].", "abcde").replace("\n", "\r\n"),
    )
    assert project.fix() == ["bib/unused-entry"]
    assert project.read("report.md") == report(
        "First [1], then [1-3] and `[4]`. Last [1, 3-4].", "dabce"
    ).replace("\n", "\r\n")


def test_the_fix_waits_for_an_unknown_citation(project):
    project.write("report.md", text := report("First [2], then [1], [3] and [9]."))
    assert project.fix() == ["bib/order", "bib/unknown-reference"]
    assert project.read("report.md") == text


def test_a_list_that_markdown_numbers_is_counted_and_reordered(project):
    def all_ones(text):
        return text.replace("\n2.", "\n1.").replace("\n3.", "\n1.")

    project.write("report.md", all_ones(report("See [3], [1] and [2].")))
    assert project.fix() == []
    assert project.read("report.md") == all_ones(report("See [1], [2] and [3].", "cab"))


@pytest.mark.parametrize("entries", ["[0] via a\n[1] via b\n[2] via c", "    1. via a\n[2] via b"])
def test_no_fix_is_offered_that_would_be_read_differently(project, entries):
    project.write("report.md", f"See [2], then [1].\n\nReferences\n{entries}\n")
    assert [it.fixable for it in project.check().problems if it.rule == "bib/order"] == [False]


def test_entries_are_not_sorted_across_subheadings(project):
    project.write("report.md", "[2] [1]\n\n## References\n\n[1] via a\n\n### Web\n\n[2] via b\n")
    assert not project.only().fixable
