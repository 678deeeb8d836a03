"""What a run is asked to do."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple


class Fixing(Enum):
    NONE = auto()
    RENDERING = auto()  # only evidence.md, as the hooks do unasked
    ALL = auto()


class Request(NamedTuple):
    paths: tuple[str, ...] = ()
    buffers: Mapping[str, bytes] = {}  # content that stands in for files on disk
    dependants: bool = True

    staged: bool = False
    rev: str | None = None
    base: str | None = None
    no_base: bool = False  # every file is new
    changed: bool = False
    from_hook: bool = False  # the paths come on top of the changes, and draw no notes
    excused: tuple[str, ...] = ()  # commits whose faults are not this change's
    settings_rev: str | None = None  # read the configuration from this commit

    config: str | None = None
    select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    only: tuple[str, ...] = ()  # formats
    baseline: str | None = None
    write_baseline: str | None = None

    fixing: Fixing = Fixing.NONE
    write: bool = True  # false works fixes out and leaves the files alone
    cache: bool = True
    workers: int = 1
