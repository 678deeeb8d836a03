"""One module for each output format. Each has `render(report) -> str`."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from brenner_lint.report import Report

FORMATS = ("full", "concise", "json", "github", "sarif", "gitlab", "junit")
FOR_PEOPLE = ("full", "concise", "github")


def render(format: str, report: "Report") -> str:
    rendered: str = importlib.import_module(f"brenner_lint.output.{format}").render(report)
    return rendered
