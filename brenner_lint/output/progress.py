"""A progress bar, for a run that is still going after a second."""

import threading
import time
from typing import TextIO

_DELAY_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_CELLS = 30


class ProgressBar:
    """Call it with the fraction that is done, from any thread. It draws only on a terminal."""

    def __init__(self, stream: TextIO, doing: str = "Checking") -> None:
        self._doing = doing
        self._stream = stream
        self._due = time.monotonic() + _DELAY_SECONDS if stream.isatty() else float("inf")
        self._lock = threading.Lock()
        self._furthest = 0.0
        self._drawn = 0

    def __call__(self, fraction: float) -> None:
        with self._lock:
            self._furthest = min(max(self._furthest, fraction), 1)
            if (now := time.monotonic()) >= self._due:
                self._due = now + _REDRAW_SECONDS
                cells = "#" * round(self._furthest * _CELLS)
                self._draw(f"{self._doing} [{cells:-<{_CELLS}}] {self._furthest:4.0%}")

    def _draw(self, line: str) -> None:
        self._stream.write(f"\r{line:{self._drawn}}\r")
        self._stream.flush()
        self._drawn = len(line)

    def close(self) -> None:
        if self._drawn:
            self._draw("")
