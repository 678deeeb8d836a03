"""A check as a command asks for it: the request, and how to print its result."""

from typing import NamedTuple

from brenner_lint.engine.request import Request


class Job(NamedTuple):
    request: Request
    format: str = "full"
    strict: bool = False
    diff: bool = False
    quiet: bool = False  # print nothing when all is well
