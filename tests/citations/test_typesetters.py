"""The keys that we find cited and defined are those that real BibTeX, pandoc and Typst find."""

import json
import os
import random
import re
from itertools import count

import pytest

from tests.project import needs

seeds = pytest.mark.parametrize("seed", range(6))


def numbered(text, shapes, rng):
    """Each KEY becomes a key of its own."""
    numbers = count()
    return re.sub("KEY", lambda _: rng.choice(shapes).format(next(numbers)), text)


def unknown_keys(project):
    problems = project.check(select=("cite/unknown-key",)).problems
    return {problem.message.split('"')[1] for problem in problems}


ENTRIES = [
    *("@misc{KEY, title={T}}", "@BOOK\n{KEY,\n  title = {T},\n}", "@misc{ KEY , title={T}},"),
    *('@misc{KEY, title="M{\\"u}ller" # {a} # 1}', "@misc{KEY,}", "@misc{KEY, title={5% of x}}"),
    *("@misc{KEY, title={see @misc{KEY, title={T}}}}", "% @misc{KEY, title={T}}", "Some words."),
    *('@string{KEYs = "S"}', '@preamble{"x" # "y"}', "@misc{KEY, title=jan, title={U}}"),
]
FOR_BIBTEX = ["@misc(KEY, title={T})", "@ misc{KEY, title={T}}", "@misc{KEY}"]
FOR_PANDOC = ["@misc{KEY, % why\n title={T}}", "@comment{@misc{KEY, title={T}}}"]
FOR_PANDOC += ["@misc{KEY, title={T}, pages=1-2}", "@misc{KEY,\n  % year = 1,\n  title={T}}"]
ENTRY_KEYS = ["k{}", "K_{}a", "k{}:b", "k-{}.c", "k{}/d+e"]


def library(rng, forms):
    """A library, and every key that it has or only seems to have."""
    text = "\n\n".join(rng.choices([*ENTRIES, *forms], k=80)).replace("KEYs", "name")
    text = numbered(text, ENTRY_KEYS, rng) + "\n"
    return text, set(re.findall(r"[kK][-_]?[0-9][\w:./+]*", text))


def run_bibtex(project):
    project.write("a.aux", "\\citation{*}\n\\bibdata{r}\n\\bibstyle{plain}\n")
    return project.execute("bibtex", "a", status=None).returncode


@needs("bibtex")
@seeds
def test_the_keys_that_bibtex_defines(empty, seed):
    text, keys = library(random.Random(seed), FOR_BIBTEX)
    empty.write("r.bib", text)
    empty.write("a.tex", "\\bibliography{r}\n" + "".join(f"\\cite{{{key}}}\n" for key in keys))
    assert run_bibtex(empty) == 0
    theirs = set(re.findall(r"\\bibitem\{(.*)\}", empty.read("a.bbl")))
    assert "file/syntax" not in empty.rules()
    assert keys > theirs == keys - unknown_keys(empty)


@needs("pandoc")
@seeds
def test_the_keys_that_pandoc_defines(empty, seed):
    text, keys = library(random.Random(seed), FOR_PANDOC)
    empty.write("r.bib", text)
    empty.write("a.md", "---\nbibliography: r.bib\n---\n" + "".join(f"[@{key}]\n" for key in keys))
    listed = empty.execute("pandoc", "--from=biblatex", "--to=csljson", "r.bib").stdout
    assert "file/syntax" not in empty.rules()
    assert keys > {entry["id"] for entry in json.loads(listed)} == keys - unknown_keys(empty)


EDGES = [*FOR_BIBTEX, *FOR_PANDOC, "@misc{a b, title={T}}", "@misc{a, title={T} year=1}"]
EDGES += ["@misc{a, title={T},, year=1}", "@misc{a, title={T},", "@misc{a, title=two words}"]


@needs("bibtex")
@needs("pandoc")
@pytest.mark.parametrize("entry", EDGES)
def test_a_library_is_in_error_only_if_the_documents_tool_refuses_it(empty, entry):
    empty.write("r.bib", f"{entry}\n\n@misc{{z, title={{Z}}}}\n")
    empty.write("a.tex", "\\bibliography{r}\n\\cite{z}\n")
    assert "file/syntax" not in empty.rules() or run_bibtex(empty) != 0
    empty.delete("a.tex")
    empty.write("a.md", "---\nbibliography: r.bib\n---\n[@z]\n")
    read = empty.execute("pandoc", "--from=biblatex", "--to=csljson", "r.bib", status=None)
    assert ("file/syntax" in empty.rules()) == (read.returncode != 0)


LATEX = [
    *("\\cite{KEY}", "\\citep[see][p.~3]{KEY, KEY}", "\\citet*{KEY}", "\\cite{KEY,\n  KEY}"),
    *("\\autocite[3]{KEY}", "\\parencites[a][b]{KEY}[c]{KEY}", "\\textcite {KEY}", "50\\% of"),
    *("\\footcite{KEY}", "\\citeauthor{KEY}", "\\citeyearpar{KEY}", "\\emph{\\cite{KEY}}"),
    *("% \\cite{KEY}\n", "\\verb|\\cite{KEY}|", "\\footnote{See \\citealp{KEY}.}", "$a$"),
    *("\n\\begin{verbatim}\n\\cite{KEY}\n\\end{verbatim}\n", "\\iffalse \\cite{KEY} \\fi"),
    *("\n\\begin{comment}\n\\cite{KEY}\n\\end{comment}\n", "\\cite[a {]} b]{KEY}", "\n\n"),
]


@needs("pandoc")
@seeds
def test_the_keys_that_latex_cites(empty, seed):
    rng = random.Random(seed)
    body = numbered(" and ".join(rng.choices(LATEX, k=120)), ["k{}", "K_{}a", "k{}:b"], rng)
    empty.write("r.bib", "@misc{known, title={T}}\n")
    empty.write("a.tex", f"{body}\n\\bibliography{{r}}\n")
    tree = empty.execute("pandoc", "--to=json", "a.tex").stdout
    assert unknown_keys(empty) == set(re.findall(r'"citationId":"([^"]+)"', tree)) != set()


TYPST = [
    *("@KEY", "@KEY.", "@KEY[p. 3]", "(@KEY)", "*@KEY*", "#cite(<KEY>)", '#cite(label("KEY"))'),
    *('#cite(form: "prose", <KEY>)', "#footnote[See @KEY]", "#figure([a], caption: [By @KEY])"),
    *("`@KEY`", "```py\n@KEY\n```", "// @KEY\n", "/* a /* b */ @KEY */", "\\@KEY", '#"@KEY"'),
    *("$a #[@KEY]$", "https://example.org/@KEY", '#link("https://example.org/@KEY")[a]', "\n\n"),
    *("#{ let a = [@KEY]; a }", "#if true [@KEY] else [b]", '#table([@KEY], "@KEY")', "it's"),
    *("\n- @KEY\n", "\n= On @KEY\n", '"@KEY"', "#quote(block: true, attribution: <KEY>)[a]", "[a]"),
]


@seeds
@pytest.mark.parametrize("suffix", ["bib", "yml"])
def test_the_keys_that_typst_cites(empty, seed, suffix):
    if os.environ.get("BRENNER_LINT_TEST_ALL"):
        import typst
    else:
        typst = pytest.importorskip("typst")
    rng = random.Random(seed)
    body = numbered(" and ".join(rng.choices(TYPST, k=120)), ["k{}", "k_{}a", "k-{}:b"], rng)
    entry = "@misc{{{}, title={{T}}}}\n" if suffix == "bib" else '"{}": {{type: misc, title: T}}\n'
    empty.write(f"r.{suffix}", "".join(map(entry.format, re.findall(r"k[-_]?[0-9][\w:]*", body))))
    empty.write("a.typ", f'{body}\n#bibliography("r.{suffix}")\n')
    cited = json.loads(typst.query(str(empty.root / "a.typ"), "cite", field="key"))
    assert empty.rules(select=("cite",)) == []
    empty.write(f"r.{suffix}", entry.format("known"))
    assert unknown_keys(empty) == {key.strip("<>") for key in cited} != set()
