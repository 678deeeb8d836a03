"""A small valid input for each reader, by the fuzzer's target. Damage starts from these."""

import json

from tests import word
from tests.project import ROOT, THREAD

VALID = ROOT / "fixtures/valid"


def _from_fixture(*paths):
    return {path: (VALID / path).read_text("utf-8") for path in paths}


_CELLS = [
    {"cell_type": "raw", "source": ["---\n", "bibliography: refs.bib\n", "---\n"]},
    {"cell_type": "markdown", "source": ['It "ceased when the pH fell"\n', "[@survey2025] é"]},
    {"cell_type": "code", "source": "#| fig-cap: See @survey2025\nplot()"},
]
_BOUND = "[0.5](r.csv#arm=b&column=a) [12%](r.yaml#/a/0) [3](r.toml#/t/n) [8e7](r.json#/n)"
_LIBRARIES = ("csl.json", "h.yml", "e.ris")

# Files that the others need, or that need them. The fixture lacks these.
BESIDE = {
    "manuscript/conf.py": "bibtex_bibfiles = ['refs.bib']\n",
    "manuscript/b.typ": '@oat\n#bibliography("h.yml")\n',
    "manuscript/h.yml": "oat: {type: article, title: Oats, author: [Ng], parent: {title: Crumb}}\n",
    "manuscript/e.ris": "TY  - JOUR\nID  - corn\nAU  - Ng, A\nTI  - Corn\nPY  - 2009\nER  - \n",
    "manuscript/bound.qmd": (
        f"---\nbibliography: [refs.bib, csl.json, e.ris]\n---\n\n[@rye] {_BOUND}\n"
    ),
    "manuscript/csl.json": json.dumps(
        [{"id": "rye", "DOI": "10.5555/rye", "title": "Rye", "author": [{"family": "Ng"}]}]
    ),
    "manuscript/r.csv": 'arm;a\n"b";0,5\n',
    "manuscript/r.yaml": "a: [0.12]\n",
    "manuscript/r.toml": "[t]\nn = 3\n",
    "manuscript/r.json": '{"n": 8e7}',
    "quotations.lock": f'{{"version": 1}}\n{{"source": "pmid:1", "hash": "{"a" * 32}"}}\n',
    "reviews.jsonl": '{"version": 1}\n{"id": "a", "by": "a-model", "verdict": "unclear"}\n',
    "sources.lock": (
        '{"version": 1}\n{"id": "doi:10.5555/crumb.2025.031", "status": "found", "year": 2009, '
        '"title": "Tides", "authors": ["Ng"], "same_as": ["pmid:1"], "notices": [{"type": "a"}]}\n'
    ),
}
FILES = {
    "json": _from_fixture(
        f"{THREAD}/evidence.json",
        "cases/BBEAQIROQSPTKN-UHFFFAOYSA-N.json",
        "reports/2.json",
        "extraction/concepts.json",
        f"{THREAD}/deltas/001.json",
    ),
    "artifact": _from_fixture(f"{THREAD}/artifact.md"),
    "findings": _from_fixture("research/findings.md"),
    "yaml": _from_fixture("kb/flour.yaml", "bakes/first-loaf.yaml"),
    "csv": _from_fixture("extraction/passage_concepts.csv"),
    "manuscript": _from_fixture("manuscript/paper.qmd")
    | {
        "manuscript/report.md": (
            "---\nbibliography: refs.bib\n---\n\nIn all 42 jars gas production ceased [1].[^a]\n\n"
            "> In all 24 jars, gas production ceased\n> — @survey2025\n\n"
            "```{note}\n{cite:p}`survey2025` (mill2024rye pages 1-2) $x$ <sup>2</sup>\n```\n\n"
            "[^a]: See [it](https://doi.org/10.5555/crumb.2025.031), PMID:1.\n\n"
            "## References\n\n1. Ng A. Tides of the bay. 2009. doi:10.5555/crumb.2025.031\n"
        )
    },
    "latex": {
        "manuscript/a.tex": (
            "\\bibliography{refs}\n``gas production ceased when'' \\cite[p.~3]{survey2025} % a\n"
            "In 3 of 24 jars (12\\%) $x$\\footnote{\\emph{See} \\href{r.json\\#/n}{0.5}}.\n"
            '\\begin{quote}G\\"{a}s \\textcite{a,b}\\end{quote}\\input{a}\\verb|x|\n'
            "\\newcommand{\\see}[2][a]{\\cite{#2}\\input{#1}}\\let\\also\\citet\n"
            "\\see[b]{a}\\also{b}\n"
            "\\begin{thebibliography}{9}\\bibitem{a} Ng. 10.5555/rye\\end{thebibliography}\n"
        )
    },
    "typst": {
        "manuscript/a.typ": (
            '= Gas <a>\n#import "a.typ": *\n"gas production ceased when" @survey2025[p. 3] // a\n'
            '#quote(attribution: <a>)[In 3 of 24]#footnote[10#super[2] #cite(label("b"))] $x$ `y`\n'
            '#let f(x) = { if x [@a] else { "b" } }\n#bibliography(("refs.bib", "h.yml"))\n'
        )
    },
    "rst": {
        "manuscript/a.rst": (
            'Gas\n===\n\n"gas production ceased when" :cite:p:`{see}survey2025,a` [#a]_ ``x``::\n\n'
            "  code\n\n.. note:: In 3 of 24 `jars <https://doi.org/10.5555/a>`_\n\n"
            "    Gas\n\n    -- :cite:t:`a`\n\n.. [#a] See |b|.\n.. include:: a.rst\n.. a\n"
        )
    },
    "sweave": {
        "manuscript/a.Rnw": (
            "<<a, child='a.Rnw'>>=\nx %in% y\n@\n\\Sexpr{x} \\SI{5}{\\milli\\gram\\per\\litre}\n"
            "\\textcquote[3]{survey2025}{gas}\\cites(a)[b]{c}{d}\\bibliography{refs}\n"
        )
    },
    "notebook": {"manuscript/a.ipynb": json.dumps({"cells": _CELLS}, indent=1)},
    "library": _from_fixture("manuscript/refs.bib")
    | {f"manuscript/{name}": BESIDE[f"manuscript/{name}"] for name in _LIBRARIES},
    "lock": {path: BESIDE[path] for path in ("sources.lock", "quotations.lock", "reviews.jsonl")},
    "results": {path: text for path, text in BESIDE.items() if "/r." in path},
}

_WORDS = "In 18 of 48 jars (37.5%) the pH fell to 4.5 ± 0.2 within two days."
_FORMULA = "<math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math>"
# That of an archive is the XML inside it, and that of a PDF is its page's drawing.
COPIES = {
    "captions": {
        ".vtt": f"WEBVTT\n\n00:01.000 --> 00:04.000\n<v Ng>{_WORDS}\n",
        ".srt": f"1\n00:00:01,000 --> 00:00:04,000\n{{\\an8}}<i>{_WORDS}</i>\n",
    },
    "markup": {
        ".xml": (
            f"<article><body><sec><title>A</title><p>{_WORDS}<sup>7</sup><fig>B</fig></p></sec>"
            "</body></article>"
        ),
        ".docx": f'<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>{_WORDS}</w:t></w:r>',
        ".epub": f"<p>{_WORDS}<sup>7</sup><a role=doc-noteref>1</a>{_FORMULA}</p>",
        ".html": f"<meta charset=latin1><p>{_WORDS}<sup>7</sup><script>a</script>",
        ".md": f"---\ntitle: A\nauthors: [Ng]\ndoi: 10.5555/a\n---\n\n> {_WORDS} [a](b) `c`\n",
    },
    "pdf": {
        ".pdf": (
            "BT /F1 10 Tf 72 700 Td (1 The pH of 10) Tj /F1 6 Tf 4 Ts (7) Tj 0 Ts "
            "/F2 10 Tf (m) Tj /F1 10 Tf 0 -12 Td (2 jars fell be-) Tj "
            "0 -12 Td (Fig. 1: A jar) Tj ET"
        )
    },
}

_ITEM = {
    "title": "Jars",
    "DOI": "10.5555/crumb.2025.031",
    "author": [{"family": "Ng"}],
    "issued": {"date-parts": [[2019]]},
}
_CITING = (
    'Oat et al. (2019a, b) saw "gas fall in all jars" (p. 3; Ng & Oat, n.d.), t(9) = 2.1, p = .5.'
)
_ENTRIES = ["Oat, E., & Ng, D. (2019a). Jars. Jar Lett 1:4-8. doi:10.5555/", "Ng D (n.d.) Lids."]
MANUSCRIPTS = {
    ".docx": word.body(
        word.heading("Jars"),
        word.run(_CITING) + word.raised("1,2") + word.field("(Ng)", _ITEM),
        word.mendeley_cite("[2]", _ITEM) + '<w:r><w:footnoteReference w:id="1"/></w:r>',
        word.endnote("[1]", _ITEM) + word.endnote("[1,2]", _ITEM, _ITEM),
        "References",
        *map(word.numbered, _ENTRIES),
    ).replace("><w:p>", ">\n<w:p>"),
    ".pdf": "BT /F1 10 Tf 72 700 Td\n"
    + "\n".join(
        f"({line}) Tj {shift} -12 Td"
        for line, shift in [
            (_CITING, 0),
            ("It rose [1]-[2].", 0),
            ("References", 0),
            (f"1. {_ENTRIES[0]}", 12),
            ("crumb.2025.031", -12),
            (f"2. {_ENTRIES[1]}", 0),
        ]
    )
    + " ET",
}
