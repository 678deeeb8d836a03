"""The closing lines of a report for people."""

from brenner_lint.output.plain import safe, style
from brenner_lint.phrases import count
from brenner_lint.report import Report


def verdict(report: Report) -> str:
    if not report.files:
        return "Nothing was checked: no research files were found or selected."
    errors = sum(problem.severity == "error" for problem in report.problems)
    numbers = {"error": errors, "warning": len(report.problems) - errors}
    said = " and ".join(count(number, noun) for noun, number in numbers.items() if number)
    known = f" ({report.baselined:,} more in the baseline)" if report.baselined else ""
    return f"Checked {count(report.files, 'file')}: {said or 'no problems'}{known}."


def counts(report: Report, *, in_full: bool = False) -> list[str]:
    """What was checked, and what was not. Most who read it have nothing recorded."""
    every = {"Citations": report.citations, "Sources": report.sources, "Quotations": report.quotes}
    said = []
    for name, numbers in every.items():
        if any(vars(numbers).values()):
            shown = {
                kind.replace("_", " "): number
                for kind, number in vars(numbers).items()
                if number or in_full or kind != "recorded"
            }
            parts = (f"{number:,} {kind}" for kind, number in shown.items())
            is_due = numbers is report.sources and report.sources.not_looked_up
            advice = " Run `brenner-lint sources fetch`." if is_due else ""
            said.append(f"{name}: {', '.join(parts)}.{advice}")
    return said


def lines(report: Report) -> list[str]:
    said = [f"{style('note', bold=True)}: {safe(note)}" for note in report.notes]
    said.append(style(verdict(report), bold=True))
    said += counts(report)
    if fixable := sum(problem.fixable for problem in report.problems):
        said.append(f"{count(fixable, 'problem')} marked [*] can be fixed with --fix.")
    return said
