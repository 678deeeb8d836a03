"""Manuscripts find their libraries as their own tools do."""

import json

import pytest

from brenner_lint.engine.scopes import GivenAndChanged
from tests.project import CONFIG

BIB = "@article{rye,\n  title = {Young rye cultures},\n  doi = {10.5555/rye},\n}\n"
PANDOC, ROLE, TEX = (
    "Rye [@rye; @ghost].\n",
    "Rye {cite:p}`rye,ghost`.\n",
    "Rye \\cite{rye,ghost}.\n",
)
WORDS = "gas production ceased when the pH fell below 4.5"


def notebook(*cells, **more):
    listed = [{"cell_type": kind, "source": text.splitlines(True), **more} for kind, text in cells]
    return json.dumps({"cells": listed, "nbformat": 4}, indent=1)


def write_all(project, files):
    for path, content in files.items():
        project.write(path, content)


# The last file of each cites one key that is there and one that is not.
PROJECTS = {
    "front matter": {"r.bib": BIB, "in/a.md": f"---\nbibliography: [r.bib]\n---\n{PANDOC}"},
    "abstract": {"r.bib": BIB, "a.md": f"---\nbibliography: r.bib\nabstract: |\n  {PANDOC}---\n"},
    "CSL-YAML": {
        "r.yaml": "references:\n- id: rye\n",
        "a.md": f"---\nbibliography: r.yaml\n---\n{PANDOC}",
    },
    "setting": {
        "r.bib": BIB,
        CONFIG: "library: [r.bib]\nfiles: {document: [a.md]}\n",
        "a.md": PANDOC,
    },
    "Quarto": {"r.bib": BIB, "_quarto.yml": "bibliography: r.bib\n", "in/a.qmd": PANDOC},
    "Quarto metadata": {
        "in/r.bib": BIB,
        "_quarto.yml": "project: {type: website}\n",
        "in/_metadata.yml": "bibliography: r.bib\n",
        "in/a.qmd": PANDOC,
    },
    "Quarto include": {
        "r.bib": BIB,
        "_quarto.yml": "book: {chapters: [{part: One, chapters: [a.qmd]}]}\nbibliography: r.bib\n",
        "draft.qmd": PANDOC,
        "a.qmd": "{{< include in/_b.qmd >}}\n",
        "in/_b.qmd": PANDOC,
    },
    "Quarto notebook": {
        "r.bib": BIB,
        "_quarto.yml": "bibliography: r.bib\n",
        "a.ipynb": notebook(("code", f"#| fig-cap: {PANDOC}x @ y")),
    },
    "notebook": {
        "r.bib": BIB,
        "a.ipynb": notebook(
            ("raw", "---\nbibliography: r.bib\n---"), ("markdown", f'😀 "é"\n{PANDOC}')
        ),
    },
    "bookdown": {
        "r.bib": BIB,
        "index.Rmd": "---\nsite: bookdown::bookdown_site\nbibliography: r.bib\n---\n",
        "_draft.Rmd": PANDOC,
        "01.Rmd": f'```{{r a, fig.cap="{PANDOC.strip()}"}}\nx@y\n```\n',
    },
    "Sphinx": {
        "docs/r.bib": BIB,
        "docs/conf.py": "import absent\nbibtex_bibfiles = ['r.bib']\nexclude_patterns = ['old']\n",
        "docs/old/a.md": ROLE,
        "docs/a.md": f"Ask [@someone].\n\n% {ROLE}\n"
        f"````{{note}}\n```{{figure}} a.png\n:name: b\n{ROLE}```\n````\n",
    },
    "Jupyter Book": {"r.bib": BIB, "_config.yml": "bibtex_bibfiles: [r.bib]\n", "a.md": ROLE},
    "MyST": {
        "in/r.bib": BIB,
        "myst.yml": "project: {title: Rye}\n",
        "a.md": f"See @a-label. {PANDOC}",
    },
    "Manubot": {
        "content/metadata.yaml": "title: Rye\n",
        "content/90.md": "[@rye]: doi:10.5555/rye\n",
        "content/01.md": f"[@doi:10.5555/a; @url:https://example.org/a; @fig:a] {PANDOC}",
    },
    "LaTeX": {
        "r.bib": BIB,
        "unused.tex": TEX,
        "paper/main.tex": "\\input{setup}\n% \\input{../unused}\n\\include{in/a}\n",
        "paper/setup.tex": "\\addbibresource[label=a]{../r.bib}\\input{main}\n",
        "paper/in/a.tex": TEX,
    },
    "LaTeX, with a macro that includes": {
        "r.bib": BIB,
        "own.sty": "\\newcommand*{\\chapterfile}[2][in]{\\clearpage{\\input{#1/#2}}}\n",
        "main.tex": "\\chapterfile{a} % \\chapterfile{unused}\n\\bibliography{r}\n",
        "in/unused.tex": TEX,
        "in/a.tex": TEX,
    },
    "LaTeX, with a macro that cites": {
        "r.bib": BIB,
        "own.cls": "\\newcommand\\whose[1]{\\citeauthor{#1}'s (\\citeyear{#1})}\n",
        "a.tex": "See \\whose{rye, ghost}.\n\\bibliography{r}\n",
    },
    "LaTeX, with a library of its own making": {
        "a.tex": f"\\begin{{filecontents*}}{{r.bib}}\n{BIB}\\end{{filecontents*}}\n"
        f"{TEX}\\bibliography{{r}}\n",
    },
    "LaTeX, with multibib": {
        "r.bib": BIB,
        "a.tex": "\\newcites{own}{Own}\n\\citeown{rye,ghost}\n\\bibliographyown{r}\n",
    },
    "LaTeX, with macros in its files' names": {
        "lib/r.bib": BIB,
        "lib/s.bib": "",
        "main.tex": "\\def\\lib{lib}\\newcommand{\\mine}{\\lib/s,\\lib/r}\\newcommand\\part{in/a}\n"
        "\\input{\\part}\\bibliography{\\mine}\n",
        "in/a.tex": TEX,
    },
    "LaTeX, with a macro for its author's folder": {
        "r.bib": BIB,
        "a.tex": f"\\def\\here{{/home/a/paper}}{TEX}\\bibliography{{\\here/r}}\n",
    },
    "LaTeX, with subfiles' own paths": {
        "r.bib": BIB,
        "in/a.tex": f"{TEX}\\bibliography{{\\subfix{{../r}}}}\n",
    },
    "LaTeX, with wildcards for biber": {
        "lib/a.bib": "",
        "lib/r.bib": BIB,
        "a.tex": f"\\addbibresource[glob]{{lib/*.bib}}\n{TEX}",
    },
    "LaTeX, with the journal names that come with TeX": {
        "r.bib": BIB,
        "a.tex": f'{TEX}\\bibliography{{IEEEabrv,"r"}}\n',
    },
    "Sphinx, with a path that its code builds": {
        "lib/r.bib": BIB,
        "conf.py": "own = [os.path.join(HERE, 'lib', 'r.bib')]\nbibtex_bibfiles = [] + own\n",
        "a.md": ROLE,
    },
    "Sphinx, with every library of a folder": {
        "lib/r.bib": BIB,
        "conf.py": "bibtex_bibfiles = []\nbibtex_bibfiles.extend(glob('lib/*.bib'))\n",
        "a.md": ROLE,
    },
    "R Markdown, with a path that its code builds": {
        "lib/r.bib": BIB,
        "in/a.Rmd": f"---\nbibliography: \"`r here::here('lib', 'r.bib')`\"\n---\n{PANDOC}",
    },
    "Quarto, with a path from the top": {
        "r.bib": BIB,
        "in/a.qmd": f"---\nbibliography: /r.bib\n---\n{PANDOC}",
    },
    "pandoc's defaults": {
        "r.bib": BIB,
        "pdf.yaml": "input-files: [in/a.md]\nbibliography: ${.}/r.bib\n",
        "in/a.md": PANDOC,
    },
    "pandoc's defaults, which name others": {
        "lib/r.bib": BIB,
        "set/all.yaml": "defaults: pdf\nresource-path: [lib]\nmetadata: {bibliography: r.bib}\n",
        "pdf.yaml": "defaults: [set/all]\ninput-file: a.md\n",
        "a.md": PANDOC,
    },
    "pandoc's defaults, with a file of metadata": {
        "r.bib": BIB,
        "about.yaml": "bibliography: r.bib\n",
        "pdf.yaml": "metadata-files: [about.yaml]\ninput-files: [a.md]\n",
        "a.md": PANDOC,
    },
    "pandoc's defaults, whose first input names the library": {
        "r.bib": BIB,
        "title.md": "---\nbibliography: r.bib\n---\n",
        "pdf.yaml": "input-files: [title.md, a.md]\n",
        "draft/a.md": "Rye @ghost.\n",
        "a.md": PANDOC,
    },
    "a later block of metadata": {
        "r.bib": BIB,
        "a.md": f"{PANDOC}\n---\nbibliography: r.bib\n---\n",
    },
    "the suffix .markdown": {
        "r.bib": BIB,
        "a.markdown": f"---\nbibliography: r.bib\n---\n{PANDOC}",
    },
    "RIS": {
        "r.ris": "TY  - JOUR\r\nID  - rye\r\nTI  - Young rye cultures\r\nER  - \r\n",
        "a.md": f"---\nbibliography: r.ris\n---\n{PANDOC}",
    },
    "Typst": {
        "r.yml": "rye: {type: article, title: Young rye cultures}\n",
        "main.typ": '= Rye <start>\n#include "in/a.typ"\n#bibliography("r.yml")\n',
        "in/a.typ": "As in @start, rye @rye @ghost.\n",
    },
    "reStructuredText": {
        "r.bib": BIB,
        "conf.py": "bibtex_bibfiles = ['r.bib']\n",
        "a.rst": "Rye :cite:p:`rye,ghost`::\n\n    :cite:`code`\n\n.. :cite:`comment`\n",
    },
    "Sweave": {
        "r.bib": BIB,
        "main.Rnw": "\\SweaveInput{a.Rnw}\n\\bibliography{r}\n",
        "a.Rnw": f"<<a>>=\nx <- '\\cite{{code}}' %in% y\n@\n{TEX}",
    },
}


@pytest.mark.parametrize("files", PROJECTS.values(), ids=PROJECTS)
def test_each_tool_finds_its_library(empty, files):
    write_all(empty, files)
    problem = empty.only()
    assert (problem.rule, problem.path) == ("cite/unknown-key", list(files)[-1])
    assert empty.marked(problem).removeprefix("@") == "ghost"


@pytest.mark.parametrize("files", PROJECTS.values(), ids=PROJECTS)
def test_the_hook_sees_whichever_file_completes_the_project(empty, files):
    for last in files:
        write_all(empty, files)
        empty.delete(last)
        empty.commit()
        before = {(found.rule, found.path) for found in empty.check(cache=True).problems}
        empty.check(scope=GivenAndChanged, staged=True, cache=True)
        empty.write(last, files[last])
        empty.git("add", "--all")
        found = empty.check(scope=GivenAndChanged, staged=True, cache=True).problems
        wanted = {("cite/unknown-key", list(files)[-1])} - before
        assert wanted <= {(problem.rule, problem.path) for problem in found}, last


@pytest.mark.parametrize(("path", "text"), [("a.md", PANDOC), ("a.md", ROLE), ("a.tex", TEX)])
def test_a_file_that_cites_a_library_that_nothing_names_gets_a_note(empty, path, text):
    write_all(empty, {"other.bib": "@book{oat}\n", "r.bib": BIB, path: text})
    for _ in ("first", "cached"):
        (note,) = empty.check(cache=True).notes
        assert note.startswith(f"{path} cites a library that nothing names for it")
    (note,) = (note for note in empty.check(path, "r.bib").notes if note.startswith(path))
    assert "--as document" in note
    empty.write(CONFIG, f"files: {{document: [{path}]}}\nlibrary: [r.bib]\n")
    assert (empty.rules(), empty.check().notes) == (["cite/unknown-key"], ())


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.md", "Thanks to [@someone], and [@rye](https://example.org/rye). Type `[@rye]`."),
        ("a.tex", "% \\cite{rye}\n\\verb|\\cite{rye}|"),
        ("README.md", PANDOC),
        ("sources/a.md", PANDOC),
    ],
)
def test_a_file_that_only_seems_to_cite_gets_no_note(empty, path, text):
    write_all(empty, {"r.bib": BIB, path: text})
    assert empty.check().notes == ()


def test_a_missing_library_is_one_warning_for_a_whole_book(empty):
    write_all(empty, {"_quarto.yml": "bibliography: [r.bib, made.bib]\n", "r.bib": BIB})
    write_all(empty, dict.fromkeys(["a.qmd", "b.qmd"], PANDOC))
    report = empty.check()
    assert [(found.rule, empty.marked(found)) for found in report.problems] == [
        ("cite/no-library", "made.bib")
    ]
    assert vars(report.citations) == {"resolved": 2, "unresolved": 0, "unchecked": 2}
    assert "Citations: 2 resolved, 0 unresolved, 2 unchecked." in empty.cli("check").stdout


def test_a_library_outside_the_repository_is_read_only_if_the_settings_name_it(empty):
    empty.write("../r.bib", BIB)
    empty.write("a.md", f"---\nbibliography: ../r.bib\n---\n{PANDOC}")
    assert empty.rules() == ["cite/no-library"]
    empty.write(CONFIG, "library: ../r.bib\n")
    assert empty.rules() == ["cite/unknown-key"]


@pytest.mark.parametrize(("key", "rules"), [("bibliography", ["file/syntax"]), ("title", [])])
def test_a_broken_notebook_is_ours_only_if_it_names_a_library(empty, key, rules):
    whole = notebook(("raw", f"---\n{key}: r.bib\n---"), ("markdown", PANDOC))
    write_all(empty, {"r.bib": BIB, "a.ipynb": whole[:-5]})
    assert empty.rules() == rules


def test_a_notebook_names_the_cell_takes_suppressions_and_may_be_large(empty):
    picture = {"outputs": [{"data": {"image/png": "A" * 20_000_000}}]}
    silenced = f"<!-- brenner-lint: ignore[cite/unknown-key] in press -->\n{PANDOC}"
    cells = notebook(("markdown", silenced), ("code", "@ghost"), ("markdown", PANDOC), **picture)
    write_all(empty, {"r.bib": BIB, "_quarto.yml": "bibliography: r.bib\n", "a.ipynb": cells})
    assert empty.only().message.startswith('in cell 3, no entry has the key "ghost"')


@pytest.mark.parametrize(
    "text",
    [
        r"\citestyle{ghost} \citetext{ghost} \def\a#1{\cite{#1}} \nocite{*}",
        r"\begin{verbatim}\cite{ghost}\end{verbatim} \iffalse \cite{ghost} \fi",
        r"\def\see#1{\cite{book:#1}} \see{ghost} \def\seeing#1{#1} \seeing{ghost}",
        r"\def\see#1{\cite{#1}} \renewcommand{\see}[1]{\ref{#1}} \see{ghost}",
        r"\def\see#1{\cite{#1}} \def\also#1{\see{#1}} \see{\key} % \see{ghost}",
        r"\RenewDocumentCommand \citep {o m}{[#2]} \newcommand*\shortcite{ghost}",
        r"\url{https://example.org/a%20b} \cite{RYE} % \cite{ghost}",
        "\\cite{rye,% ghost\n rye} \\textcite[see {[a]}][3]{rye}{not a key} a@ghost [@ghost]",
    ],
)
def test_latex_that_cites_nothing_unknown(empty, text):
    write_all(empty, {"r.bib": BIB, "a.tex": f"{text}\n\\bibliography{{r}}\n"})
    assert empty.rules() == []


@pytest.mark.parametrize(
    "form",
    [
        "They saw ``{}''~\\citep[3]{{rye}}.",
        "\\citet{{rye}} saw \\enquote{{\\emph{{{}}}}}.",
        "They saw ``{}''.\\footnote{{See \\cite{{rye}}.}}",
        "As \\textcite{{rye}} put it:\n\\begin{{quote}}\n% a remark\n{}\n\\end{{quote}}",
        "\\begin{{quotation}}{} \\parencite{{rye}}\\end{{quotation}}",
        "\\def\\see#1{{\\cite{{#1}}}}\n\nThey saw ``{}''~\\see{{rye}}.",
        "They saw ``{}'' (\\href{{https://doi.org/10.5555/rye}}{{Example}}).",
    ],
)
def test_latex_quotations(empty, form):
    write_all(empty, {"r.bib": BIB, "sources/doi_10.5555_rye.txt": f"In the café, {WORDS}, by 5%."})
    for words, counts in ((WORDS, (1, 0)), (WORDS.replace("4.5", "5.4"), (0, 1))):
        typed = f"caf\\'e, {words.replace(' 4', '~4')}, by 5\\%"
        empty.write("a.tex", f"{form.format(typed)}\n\\bibliography{{r}}\n")
        quotes = empty.check().quotes
        assert (quotes.verified, quotes.failed) == counts


@pytest.mark.parametrize(
    ("definition", "use"),
    [
        (r"\newcommand{\see}[2][]{(see \citealp[#1]{#2})}", r"\see[p. 3]{ghost}"),
        (r"\newcommand{\see}[2]{\cite[#2]{#1}}", r"\see{ghost}{page three}"),
        (r"\newcommand\see{\citet}", r"\see*[a][b]{rye,ghost}"),
        (r"\let\see=\citep", "\\see{rye, % not this\n ghost}"),
        (r"\def\see#1#2{#1~\cite{#2}}", r"\see{\emph{Young} rye}{ghost}"),
        (r"\NewDocumentCommand \see { s O{} m }{\parencite[#2]{#3}}", r"\see{ghost}"),
        (r"\def\see#1{\cite{#1}} \renewcommand{\see}[1]{[\citealt{#1}]}", r"\see{ghost}"),
        (r"\let\old\cite \renewcommand{\cite}[1]{\old{#1}}", r"\cite{ghost}"),
        (r"\renewcommand{\cite}{\citep}", r"\cite{ghost}"),
    ],
)
def test_a_macro_that_cites_is_read_as_a_citation(empty, definition, use):
    write_all(empty, {"r.bib": BIB, "a.tex": f"{definition}\n\nRye {use}.\n\\bibliography{{r}}\n"})
    problem = empty.only()
    assert (problem.rule, empty.marked(problem)) == ("cite/unknown-key", "ghost")


def test_one_papers_macro_is_not_anothers(empty):
    ending = " \\see{ghost}\n\\bibliography{r}\n"
    write_all(empty, {"r.bib": BIB, "a.tex": "\\let\\see\\cite" + ending, "b.tex": ending})
    empty.write("c.tex", "\\let\\see\\ref" + ending)
    assert empty.only().path == "a.tex"


def test_biblatex_minds_case_and_knows_aliases(empty):
    empty.write("r.bib", "@book{Rye, ids = {secale, old}}\n")
    empty.write("a.tex", "\\addbibresource{r.bib} \\cite{old} \\cite{rye}\n")
    assert empty.only().message.endswith('did you mean "Rye"?')


def test_as_document_is_offered_and_checks_a_report(empty):
    empty.write(
        "a.md", "Rye rose [cite: 3]. :contentReference[oaicite:0]{index=0} (pqac-0123abcd)\n"
    )
    assert "--as document" in empty.cli("check", "a.md").stdout
    assert empty.cli("check", "--as", "document", ".", status=1).stdout.count("cite/leftover") == 3
    piped = ("--as=document", "--stdin-filename", "b.md")
    assert "unknown-footnote" in empty.cli("check", *piped, input="A.[^a]", status=1).stdout


def test_a_label_needs_an_entry_for_its_work(empty):
    entry = "1. (ada2020young pages 1-2): A. Example. Young rye. doi:10.5555/rye"
    text = f"Rye (ada2020young pages 3-4, ada2021old pages 1-2).\n\nReferences\n\n{entry}\n"
    write_all(empty, {"a.md": text, CONFIG: "files: {document: [a.md]}\n"})
    assert empty.marked(empty.only()) == "ada2021old pages 1-2"


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        (CONFIG, ""),
        (CONFIG, "# ours\nfiles:\n  document: [old.md]\n"),
        ("pyproject.toml", "# ours\n[tool.brenner-lint]\nexclude = []\n"),
    ],
)
def test_init_finds_manuscripts_and_lists_reports(empty, name, settings):
    write_all(
        empty,
        PROJECTS["front matter"]
        | {name: settings, "r/[a].md": "A[^1] b[^2] c[^3]", "plan.md": "A"},
    )
    assert "Found 1 document" in (offer := empty.cli("init").stdout)
    assert "1 more document (r/[a].md), run this again with --reports" in offer
    empty.cli("init", "--reports")
    assert empty.rules("r") == ["cite/unknown-footnote"] * 3
    assert ("# ours" in empty.read(name)) == bool(settings)
    assert "report" not in empty.cli("init", "--no-baseline").stdout
