"""What a run is asked to do."""

from enum import Enum, auto
from typing import NamedTuple

from brenner_lint.engine.revisions import Versions
from brenner_lint.engine.scopes import Named, Scope
from brenner_lint.engine.severities import RuleChoice


class Fixing(Enum):
    NONE = auto()
    GENERATED = auto()  # only files that are made from others, as the hooks do unasked
    ALL = auto()


class Request(NamedTuple):
    scope: Scope = Named()
    versions: Versions = Versions()
    rules: RuleChoice = RuleChoice()
    baseline: str | None = None  # in place of the configured ones
    write_baseline: str | None = None
    fixing: Fixing = Fixing.NONE
    dry_run: bool = False  # work the fixes out, and leave the files alone
    cache: bool = True
    workers: int = 1
