"""JUnit XML: a suite for each file with problems, and a failed case for each problem."""

from collections import Counter
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from brenner_lint.output import summary
from brenner_lint.output.plain import location, safe
from brenner_lint.report import Report


def _counts(tests: int, failures: int) -> dict[str, str]:
    return {"tests": str(tests), "failures": str(failures), "errors": "0"}


def render(report: Report) -> str:
    names: Counter[str] = Counter()
    total = len(report.problems)
    root = Element("testsuites", _counts(total or 1, total), name="brenner-lint")
    for path, group in groupby(report.problems, lambda problem: problem.path):
        problems = list(group)
        suite = SubElement(
            root, "testsuite", _counts(len(problems), len(problems)), name=safe(path)
        )
        for problem in problems:
            place = location(path, problem.line, problem.column)
            name = f"{problem.rule} at {place}"
            if problem.field:
                name += f" ({safe(problem.field)})"
            names[name] += 1
            if names[name] > 1:  # GitLab keeps one case for each name
                name += f" #{names[name]}"
            case = SubElement(suite, "testcase", name=name, classname=safe(path), file=safe(path))
            failure = SubElement(
                case, "failure", type=problem.severity, message=safe(problem.message)
            )
            failure.text = f"{place}: {safe(problem.message)}\nhelp: {safe(problem.help)}"
    if not total:  # some services take a report with no case for a broken one
        suite = SubElement(root, "testsuite", _counts(1, 0), name="brenner-lint")
        SubElement(suite, "testcase", name=summary.verdict(report), classname="brenner-lint")
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
