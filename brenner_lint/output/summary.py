"""The closing lines of a report for people."""

from brenner_lint.output.plain import safe, style
from brenner_lint.phrases import count
from brenner_lint.report import Report


def verdict(report: Report) -> str:
    if not report.files:
        return "Nothing was checked: no research files were found or selected."
    errors = sum(problem.severity == "error" for problem in report.problems)
    counts = {"error": errors, "warning": len(report.problems) - errors}
    said = " and ".join(count(number, noun) for noun, number in counts.items() if number)
    known = f" ({report.baselined:,} more in the baseline)" if report.baselined else ""
    return f"Checked {count(report.files, 'file')}: {said or 'no problems'}{known}."


def lines(report: Report) -> list[str]:
    said = [f"{style('note', bold=True)}: {safe(note)}" for note in report.notes]
    said.append(style(verdict(report), bold=True))
    for name, counts in (("Citations", report.citations), ("Quotations", report.quotes)):
        if any(vars(counts).values()):
            parts = (f"{number:,} {kind}" for kind, number in vars(counts).items())
            said.append(f"{name}: {', '.join(parts)}.")
    if fixable := sum(problem.fixable for problem in report.problems):
        said.append(f"{count(fixable, 'problem')} marked [*] can be fixed with --fix.")
    return said
