"""A progress bar, for a run that is still going after a second."""

import threading
import time
from typing import TextIO

_DELAY_SECONDS = 1.0
_REDRAW_SECONDS = 0.1
_LOG_SECONDS = 10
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

    def __call__(self, fraction: float, remark: str = "") -> None:
        with self._lock:
            self._furthest = min(max(self._furthest, fraction), 1)
            if (now := time.monotonic()) >= self._due:
                self._due = now + _REDRAW_SECONDS
                cells = "#" * round(self._furthest * _CELLS)
                said = remark or f"{self._furthest:4.0%}"
                self._draw(f"{self._doing} [{cells:-<{_CELLS}}] {said}")

    def _draw(self, line: str) -> None:
        self._stream.write(f"\r{line:{self._drawn}}\r")
        self._stream.flush()
        self._drawn = len(line)

    def close(self) -> None:
        if self._drawn:
            self._draw("")


class Countdown:
    """For a long job of many steps: a bar with the time left, or in a log a line now and then."""

    def __init__(self, stream: TextIO, doing: str) -> None:
        self._stream, self._doing = stream, doing
        self._bar = ProgressBar(stream, doing)
        self._started = self._logged = time.monotonic()

    def __call__(self, done: int, total: int) -> None:
        seconds = ((now := time.monotonic()) - self._started) * (total - done) / done
        left = f"{seconds / 60:.0f} min" if seconds > 90 else f"{seconds:.0f} s"
        remark = f"{done:,} of {total:,}, about {left} left"
        if self._stream.isatty():
            self._bar(done / total, remark)
        elif now - self._logged >= _LOG_SECONDS and done < total:
            self._logged = now
            print(f"{self._doing}: {remark}", file=self._stream, flush=True)

    def close(self) -> None:
        self._bar.close()
