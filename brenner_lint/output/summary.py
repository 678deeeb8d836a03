"""The closing lines of a report for people."""

from brenner_lint.output.plain import safe, style
from brenner_lint.phrases import count
from brenner_lint.report import Report

_LOOKED_FOR = [
    "It looked for manuscripts that name a library, notes under artifacts/, and lab data.",
    "Next: name a Word file or a PDF, or any other prose with `check --as document FILE`.",
]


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
    said = {}
    for name, numbers in every.items():
        if any(vars(numbers).values()):
            parts = (
                f"{number:,} {kind.replace('_', ' ')}"
                for kind, number in vars(numbers).items()
                if number or in_full or kind != "recorded"
            )
            said[name] = f"{name}: {', '.join(parts)}."
    quotations = said.pop("Quotations", "")
    return list(filter(None, [" ".join(said.values()), quotations]))


def next_step(report: Report) -> str | None:
    """Only the first that is due. Until the sources are looked up, that is always named too."""
    fetch, listing = (
        "`" + " ".join(["brenner-lint sources", command, *report._documents]) + "`"
        for command in ("fetch", "list")
    )
    then = f"; then run {fetch}" if report.sources.not_looked_up else ""
    if fixable := sum(problem.fixable for problem in report.problems):
        return f"{count(fixable, 'problem')} marked [*] can be fixed with --fix{then}."
    if any(problem.severity == "error" for problem in report.problems):
        return f"Next: mend the errors{then}."
    if report.sources.not_looked_up:
        return f"Next: run {fetch} to look the sources up."
    if report.quotes.unchecked:
        return f"Next: run {listing} to see which sources lack a copy."
    return "Next: read the warnings." if report.problems else None


def lines(report: Report) -> list[str]:
    notes = [f"{style('note', bold=True)}: {safe(note)}" for note in report.notes]
    ending = [*counts(report), *filter(None, [next_step(report)])] if report.files else _LOOKED_FOR
    return [*notes, style(verdict(report), bold=True), *map(safe, ending)]
