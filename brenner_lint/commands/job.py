"""A check as a command asks for it: the request, and how to print its result."""

from typing import NamedTuple

from brenner_lint.engine.request import Fixing, Request


class Job(NamedTuple):
    request: Request
    format: str = "full"
    strict: bool = False
    diff: bool = False
    quiet: bool = False  # print nothing when all is well

    @property
    def prints_fixed_text(self) -> bool:
        """Whether the text that was given on standard input is given back."""
        return bool(self.request.versions.buffers) and self.request.fixing is Fixing.ALL
