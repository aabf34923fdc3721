"""Limits on what one server takes. Each is far above what a club needs."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from companion.core.record import MAX_RECORD_BYTES

MAX_BODY_BYTES = 64 << 10
MAX_FILES = 100  # large ones, on their way up or down at once
MAX_NEW_TABLES = 1000
MAX_WRONG_CODES = 200  # from one address in a window, and from all together in a day
MAX_WRONG_PASSWORDS = 10
MAX_GUESSES = 200  # wrong passwords from all addresses together
WINDOW_MS = 10 * 60_000
DAY_MS = 24 * 3600_000
ANYWHERE = ""  # stands for all addresses together


def body_limit(path: str) -> int:
    return MAX_RECORD_BYTES if path.rstrip("/").endswith("/import") else MAX_BODY_BYTES


def is_file(path: str) -> bool:
    """Whether a whole record or group is uploaded or downloaded here."""
    return path.rstrip("/").endswith(("/import", ".json", ".companion"))


class Allowance:
    """So many different things from one address in each window of time."""

    def __init__(self, most: int, now: Callable[[], int], window_ms: int = WINDOW_MS) -> None:
        self._most, self._now, self._window_ms = most, now, window_ms
        self._lock = threading.Lock()
        self._seen: dict[str, set[str]] = {}
        self._window_start = now()

    def spent(self, address: str) -> bool:
        with self._lock:
            return len(self._current().get(address, ())) >= self._most

    def count(self, address: str, thing: str) -> None:
        with self._lock:
            if len(seen := self._current().setdefault(address, set())) < self._most:
                seen.add(thing)

    def _current(self) -> dict[str, set[str]]:
        if self._now() - self._window_start >= self._window_ms:
            self._seen, self._window_start = {}, self._now()
        return self._seen


@dataclass(frozen=True)
class Allowances:
    new_tables: Allowance
    wrong_codes: Allowance
    all_wrong_codes: Allowance
    wrong_passwords: Allowance
    all_guesses: Allowance

    @classmethod
    def timed_by(cls, now: Callable[[], int]) -> "Allowances":
        return cls(
            new_tables=Allowance(MAX_NEW_TABLES, now),
            wrong_codes=Allowance(MAX_WRONG_CODES, now),
            all_wrong_codes=Allowance(MAX_WRONG_CODES, now, DAY_MS),
            wrong_passwords=Allowance(MAX_WRONG_PASSWORDS, now),
            all_guesses=Allowance(MAX_GUESSES, now),
        )
