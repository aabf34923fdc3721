"""The server's one source of time."""

import sys
import time
from collections.abc import Callable

SLEEP_MS = 5000


def _steady_ms() -> int:
    """A clock that nobody can set, and that counts on while the laptop sleeps."""
    if sys.platform == "linux":
        return time.clock_gettime_ns(time.CLOCK_BOOTTIME) // 1_000_000
    elif sys.platform == "darwin":  # noqa: RET505 - mypy follows platforms only through elif
        return time.clock_gettime_ns(time.CLOCK_MONOTONIC) // 1_000_000
    else:
        return time.monotonic_ns() // 1_000_000


def _wall_ms() -> int:
    return time.time_ns() // 1_000_000


class Timekeeper:
    """`now` times the play, and nobody can set it. `wall` gives dates, and what is stored."""

    def __init__(
        self, steady: Callable[[], int] = _steady_ms, wall: Callable[[], int] = _wall_ms
    ) -> None:
        self._steady, self.wall = steady, wall
        self._offset = wall() - steady()
        self.awake_since = self._pulse = self.now()

    def now(self) -> int:
        """Milliseconds since 1970, by the wall clock as it was at the start."""
        return self._steady() + self._offset

    def from_wall(self, ms: int) -> int:
        return ms - self.wall() + self.now()

    def pulse(self) -> bool:
        """Call this every second. True if the process has been asleep since the last call."""
        previous, self._pulse = self._pulse, self.now()
        slept = self._pulse - previous > SLEEP_MS
        if slept:
            self.awake_since = self._pulse
        return slept
