"""Each typesetter's prose is read as it prints, and what cannot be read is named."""

import pytest

from tests.formats.test_manuscripts import BIB, WORDS, write_all
from tests.project import CONFIG

SOURCE = f"In 42 jars {WORDS}. Each held 5 mg at 30 °C. Mould appeared in 18 of 48 jars."
# How each starts, quotes, cites and silences a rule.
FORMS = {
    "a.typ": ('#bibliography("r.bib")\n\n', '"{}"', "@{}", "// {}\n"),
    "a.rst": ("Rye\n===\n\n", '"{}"', ":cite:p:`{}`", ".. {}\n\n"),
    "a.Rnw": ("\\bibliography{r}\n\n", "``{}''", "\\cite{{{}}}", "% {}\n"),
    "a.markdown": ("---\nbibliography: r.bib\n---\n\n", '"{}"', "[@{}]", "<!-- {} -->\n"),
}


@pytest.fixture
def paper(empty):
    write_all(empty, {"r.bib": BIB, "conf.py": "bibtex_bibfiles = ['r.bib']\n"})
    write_all(empty, {"sources/rye.txt": SOURCE, ".gitignore": "sources/\n"})
    return empty


def counts(project):
    quotes = project.check().quotes
    return quotes.verified, quotes.failed, quotes.unchecked


@pytest.mark.parametrize("path", FORMS)
@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_quotations_numbers_and_suppressions(paper, path, encoding, line_end):
    start, quoted, cited, comment = FORMS[path]

    def write(text):
        paper.write(path, f"{start}{text}\n".replace("\n", line_end).encode(encoding))

    write(f"It says {quoted.format(WORDS)} {cited.format('rye')}.")
    assert counts(paper) == (1, 0, 0)
    write(f"It says {quoted.format(WORDS.replace('fell', 'rose'))} {cited.format('rye')}.")
    assert counts(paper) == (0, 1, 0)
    write(f"Mould appeared in 18 of 84 jars {cited.format('rye')}.")
    assert [rule.partition("/")[0] for rule in paper.rules()] == ["number"]
    silence = comment.format("brenner-lint: ignore[cite/unknown-key] in press")
    write(f"{silence}See {cited.format('one')}.\n\nSee {cited.format('two')}.")
    assert '"two"' in paper.only().message


@pytest.mark.parametrize(
    "command",
    [
        *(
            "\\citefield{rye,ghost}{title}",
            "\\maskcite{rye,ghost}",
            "\\citeA<see>[p.~3]{rye,ghost}",
        ),
        *("\\footcites(a)(b)[c]{rye}[d]{ghost}", "\\volcite[a]{2}[3]{ghost}", "\\bibentry{ghost}"),
        *("\\apud[3]{rye}{ghost}", "\\usebibentry{ghost}{title}", "\\sidecite[][3]{ghost}"),
        "\\begin{lstlisting}[caption={From \\cite{ghost}}]\n\\cite{no}\n\\end{lstlisting}",
        *("\\cite{rye,*ghost}", "\\textcquote[3]{ghost}{Words}", "\\onlinecite{rye,%\nghost}"),
        *(
            "\\mycite{rye} \\mycite{ghost}",
            "\\mycite{rye,ghost}",
            "\\let\\ifdraft\\iffalse \\cite{ghost}",
        ),
    ],
)
def test_each_command_that_cites(paper, command):
    paper.write("a.tex", f"See {command}.\n\\bibliography{{r}}\n")
    assert paper.marked(paper.only()) == "ghost"


@pytest.mark.parametrize("command", ["\\excitement{high}", "\\citestyle{nature}"])
def test_a_command_that_only_looks_as_if_it_cites(paper, command):
    paper.write("a.tex", f"See {command}.\n\\bibliography{{r}}\n")
    assert paper.rules() == []


@pytest.mark.parametrize("dose", ["\\SI{5}{\\milli\\gram}", "\\qty{5}{mg}", "\\num{5}~\\si{\\mg}"])
def test_siunitx_is_read_as_it_prints(paper, dose):
    text = f"``Each held {dose} at \\SI{{30}}{{\\celsius}}'' \\cite{{rye}}.\\bibliography{{r}}\n"
    paper.write("a.tex", text)
    assert counts(paper) == (1, 0, 0)
    paper.write("a.tex", text.replace("{5}", "{6}"))
    assert counts(paper) == (0, 1, 0)


@pytest.mark.parametrize(
    "text",
    [
        "Term\n\n:   First.\n\n    Second [@ghost].",
        "```{=latex}\n% \\cite{no}\n\\caption{See \\cite{ghost}}\n```",
        "(a) First.\n\n    Second [@ghost].",
        "\\begin{tabular}{@{}l@{}} % \\cite{no}\n@no \\citep{rye} & \\cite{ghost}\n\\end{tabular}",
        "\\footnote{See \\citet{ghost} and not @no.}",
        "\\begin{lstlisting}\n@no\n\n@no\n\\end{lstlisting}\n\nAfter it [@ghost].",
        "A.  First.\n    a. Inner.\n\n        Second [@ghost].",
        "> (a) First.\n>\n>     Second [@ghost].\n>\n>         Code [@no].",
        "    Study      N\n  ---------- ---\n    [@ghost]  12",
    ],
)
def test_what_looks_like_code_but_is_printed(paper, text):
    paper.write("a.md", f"---\nbibliography: r.bib\n---\n\n{text}\n")
    assert paper.rules() == ["cite/unknown-key"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.typ", '#bibliography("r.bib")\n#include "gone.typ"\n'),
        ("a.tex", "\\bibliography{r}\n\\input{gone}\n"),
        ("a.qmd", "---\nbibliography: r.bib\n---\n\n{{< include gone.qmd >}}\n"),
    ],
)
def test_a_part_that_cannot_be_read_is_named(paper, path, text):
    paper.write(path, text)
    (note,) = paper.check().notes
    assert "gone" in note


def test_a_template_for_pandoc_names_no_library(paper):
    names = "$for(bibliography)$$bibliography$$sep$,$endfor$"
    paper.write("a.tex", f"\\addbibresource{{$bibliography$}}\\bibliography{{{names}}}\n")
    assert paper.rules() == []


def test_many_missing_parts_are_one_note(paper):
    paper.write("a.tex", "\\bibliography{r}\n" + "".join(f"\\input{{c{n}}}\n" for n in range(9)))
    (note,) = paper.check().notes
    assert note.startswith("c0, c1, c2, c3, c4 and 4 more, which a.tex includes, were not checked")


def test_a_name_that_typsts_code_may_make_a_label_of_is_no_key(paper):
    made = '#let listing(name, line) = [#figure[]#label(name)]\n#listing("jar", <lid>)\n'
    cited = 'See @jar, @jar:12, @lid and @ghost. #cite(label("gone"))'
    paper.write("a.typ", f'{made}{cited}\n#bibliography("r.bib")\n')
    found = [(paper.marked(one).lstrip("@"), one.severity) for one in paper.check().problems]
    assert found == [("ghost", "warning"), ("gone", "error")]


def test_a_document_that_cites_keys_and_has_no_library_says_so(empty):
    write_all(empty, {CONFIG: "files: {document: [a.md]}\n", "a.md": "Rye [@rye].\n"})
    assert any("library" in note for note in empty.check().notes)


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("a.typ", '#bibliography("r.bib")\n#figure([Rye @rye]\n', 2),
        ("r.ris", "TY  - JOUR\nID  - rye\n\nTY  - JOUR\nID  - oat\nER  -\n", 4),
        ("r.yml", "rye:\n  type: article\n  title: a: b\n", 3),
    ],
)
def test_a_damaged_file_is_located(paper, path, text, line):
    paper.write("b.typ", '#bibliography("r.yml")\n' * (path == "r.yml"))
    paper.write("b.md", "---\nbibliography: r.ris\n---\n" * (path == "r.ris"))
    paper.write(path, text)
    (problem,) = (one for one in paper.check().problems if one.rule == "file/syntax")
    assert (problem.path, problem.line) == (path, line)
