"""Statistics that contradict themselves."""

import random
import sys

import pytest

from brenner_lint.stats.model import Distribution
from brenner_lint.stats.tails import two_tailed
from tests.copies import drawn, lines
from tests.project import CONFIG
from tests.word import raised, run, word


@pytest.fixture
def report(empty):
    def write(content, name="a.md"):
        empty.write(CONFIG, f"files: {{document: [{name}]}}\n")
        empty.write(name, content)
        return empty

    return write


@pytest.mark.parametrize(
    "text",
    [
        "t(40) = 2.02, p = .05; F(3, 96) = 2.70, p = .050; χ²(2, N = 60) = 5.99, p = .05.",
        "It fell, t(40) = −1.68, p = .05, on one tail, and t(40) = -1.68, p = .95.",
        "F(1, 20) = 0.0, p = .83 and r(8) = .6, p = .03 were rounded.",
        "t(300) = 12.0, p < .0001, and t(300) = 4.5, p = 1e-9.",
        "At t1 = 5.2, p = .9, and T(12) = 40, p = .9, and F(1, 9) < 1, p = .01.",
        "F(1, 21) = 2,752, p = .113, and t(21) = 2,7, p = .013.",
        "We used Tukey's test.\n\nt(40) = 4.1, p = .2.",
        "`t(40) = 1.0, p = .001` and “so t(40) = 1.0, p = .001”.\n\n> t(40) = 1.0, p = .001",
        "OR 2.3, 95% CI 1.2 to 2.25; HR 0·54 (95% CI 0·40–0·73); RR 1,5; 95% CI 1,2-1,9.",
        "It fell by a mean of 2.9 kg (95% CI −5.1 to −0.6), a difference of 20% (CI 0.1, 0.3).",
        "The mean difference was −0.87 (95% CI −0.42 to −1.32).",
        "b = 4.1, SE = 1.2, 95% CI [0.2, 0.7]; OR 3.0, p = .01, 95% CI 0.2–0.7.",
        "The mean was 5.2 against 6.1 (95% CI 0.3 to 1.5).",
        "Rye, M = 5.2, fell short of oat, M = 6.1, 95% CI [0.3, 1.5].",
        "It took a mean of 45 min (95% CI 0.6 to 0.9 h).",
        "Non-inferiority held (HR 0.98, 95% CI 0.80–1.20; p = 0.003).",
        "HR 0.98 (95% CI 0.80–1.20; p = 0.003 for interaction).",
        "OR 2.5 (99% CI 0.7–8.9; p = 0.04).",
    ],
)
def test_what_is_left_alone(report, text):
    assert report(text).rules() == []


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("*t*(40) = 1.00, *p* = .003", "a.md"),
        ("_t_~40~ = −1.00; _P_ < 0·01", "a.md"),
        ("$t_{40} = 1.00$, $p \\le .01$", "a.md"),
        ("F~1,40~ = 1.00, MSE = 3.2, p = 3 × 10^-3^", "a.md"),
        ("F = 1.00; df = 1,40, P-value = 0.003", "a.md"),
        ("χ^2^ = 1.00, df = 1, p = .003", "a.md"),
        ("chi-square(1, *N* = 1,200) = 1.00, p = .003", "a.md"),
        ("r(40) = .156, p = .003", "a.md"),
        ("$\\chi^{2}(1) = 1.00$, \\textit{p} $<$ .01", "a.tex"),
        ("As in \\href{a}{b}, \\(F_{1,40} = 1.00\\), $p = .003$", "a.tex"),
        (":math:`t(40) = 1.00`, p = .003", "a.rst"),
        ("$t(40) = 1.00$, $p = .003$", "a.typ"),
        (word(run("χ") + raised("2") + run("(1) = 1.00, p = .003")), "a.docx"),
        (drawn(lines("t(40) = 1.00,", "p = .003")), "a.pdf"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_spelling_of_a_test_is_read(report, text, name):
    problem = report(text, name).only()
    assert problem.rule == "stat/p-value"
    assert "gives p = 0.32, not p" in problem.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("*M* = 3.1, 95% CI [1.2, 2.3]", "3.1 lies outside its own interval, 1.2 to 2.3"),
        ("aOR = 3.1 (CI 95% 1.2; 2.3)", "3.1 lies outside its own interval, 1.2 to 2.3"),
        (
            "The hazard ratio for death was 0·45 (95% confidence interval [CI], 0·6–0·9)",
            "0·45 lies",
        ),
        ("a mean difference of 9 mmHg, 95 % CI: −2 to 4 mmHg", "9 lies"),
        ("β = −0.9, 95% CI [−0.5, −0.1]", "-0.9 lies"),
        ("RR 0.7 [95% CI 0.9 to 0.5]", "runs backwards, from 0.9 to 0.5"),
        ("OR 2.0 (95% CI 1.4–2.9), p = .3", "excludes 1 and implies p = 0.00019, not p = .3"),
        ("OR 1.1 (95% CI 0.6–2.0; p < .05)", "includes 1 and implies p = 0.76, not p < .05"),
    ],
)
def test_an_interval_shows_its_arithmetic(report, text, message):
    assert message in report(text).only().message


def test_in_a_pdf_an_interval_is_only_a_warning(report):
    text = "OR 3.1 (95% CI 1.2 to 2.3)"
    assert report(word(text), "a.docx").only().severity == "error"
    assert report(drawn(lines(text)), "a.pdf").only().severity == "warning"


def test_the_tails_are_those_of_scipy():
    stats = pytest.importorskip("scipy.stats", reason="Wine cannot load numpy")
    rng = random.Random(0)
    for _ in range(150):
        small, large = (round(10 ** rng.uniform(0, most), rng.randrange(2)) for most in (2, 6))
        size, r = rng.uniform(0, 4), rng.uniform(0, min(0.99, 4 / large**0.5))
        for distribution, freedom, value, true in [
            (Distribution.T, (large,), size, 2 * stats.t.sf(size, large)),
            (Distribution.F, (small, large), size**0.5, stats.f.sf(size**0.5, small, large)),
            (Distribution.CHI_SQUARED, (small,), size * small, stats.chi2.sf(size * small, small)),
            (Distribution.R, (large,), r, 2 * stats.t.sf(r * (large / (1 - r**2)) ** 0.5, large)),
        ]:
            assert two_tailed(distribution, freedom, value) == pytest.approx(true, 0.02, 1e-7)


def test_the_distributions_are_loaded_only_when_a_test_is_met(report):
    script = "import sys, brenner_lint; brenner_lint.lint(); print('mpmath' in sys.modules)"
    for text, is_loaded in (("OR 2 (95% CI 1.4–2.9), p = .001", False), ("t(9) = 1, p = .3", True)):
        assert report(text).execute(sys.executable, "-c", script).stdout.strip() == str(is_loaded)
