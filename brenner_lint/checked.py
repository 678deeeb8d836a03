"""What checking one file gives, and what that rests on."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from brenner_lint.problem import Fix
from brenner_lint.tally import Tally

if TYPE_CHECKING:
    from brenner_lint.report import Diagnostic

Question = tuple[str, str]  # its kind and its argument
ANY_NAME = "(?s:.*)"


class Watch(NamedTuple):
    """Where a change may give a question another answer: one path, or some files of a folder."""

    place: str
    names: str = ""  # a pattern for the whole name of each file, if the place is a folder
    is_deep: bool = False  # the folders below it count too


class Found(NamedTuple):
    diagnostic: "Diagnostic"
    fix: Fix | None = None


class Checked(NamedTuple):
    found: Sequence[Found]
    tally: Tally
    notes: Sequence[str]
    was_read: bool  # false where the rules could not see all of it
    libraries: Sequence[str] = ()  # that it names, and that are checked in their turn
    is_claimed: bool = True
    watches: Sequence[tuple[str, str, bool]] = ()  # each with the fields of a `Watch`
    faults: Sequence[str] = ()
    asked: Mapping[Question, str] | None = None  # None where the result must not be cached


UNCLAIMED = Checked((), Tally(), (), was_read=False, is_claimed=False)
Results = dict[str, Checked]
