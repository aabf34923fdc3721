"""Dates as records hold them, in ISO 8601: a moment with its zone, or a day."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone

from companion.core.fields import quoted
from companion.core.refusals import Malformed
from companion.core.text import _

_DATE = re.compile(r"(19[7-9]\d|2\d{3})-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d))?")
_LATEST_MS = 32_000_000_000_000  # in the year 2984


def read_date(value: object) -> str:
    if isinstance(value, str) and _DATE.fullmatch(written := value.strip().upper()):
        with suppress(ValueError):
            datetime.fromisoformat(written)
            return written
    raise Malformed(_("Expected a date such as 2025-03-14, not %(value)s.", value=quoted(value)))


def date_at(ms: int, zone: int | None = None) -> str:
    """Any number of milliseconds since 1970, in a zone of so many minutes or in this machine's."""
    day = 24 * 3600 * 1000  # Some systems know no local time near 1970.
    moment = datetime.fromtimestamp(min(max(ms, 2 * day), _LATEST_MS) / 1000, UTC)
    local = moment.astimezone(None if zone is None else timezone(timedelta(minutes=zone)))
    return local.isoformat(timespec="seconds")
