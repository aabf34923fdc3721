"""What the host is told about how phones can reach this machine."""

from dataclasses import dataclass

from flask import request

from companion.web.context import base_url, site

PATIENCE_MS = 60_000


@dataclass(frozen=True)
class Reach:
    since: int
    base: str
    others: list[str]
    no_network: bool
    no_phone: bool

    @property
    def edition(self) -> str:
        return f"{self.base} {self.no_network} {self.no_phone}"


def note_visit() -> None:
    site().where.note_visit(request.remote_addr or "", f"{request.scheme}://{request.host}")


def now(since: int = 0) -> Reach:
    """Phones get a minute from the start, or from `since` if that is later."""
    where, time, base = site().where, site().tables.time, base_url()
    waited = time.now() - max(since, time.awake_since) > PATIENCE_MS
    others = [each for each in where.addresses() if each != base]
    alone = not where.reached
    return Reach(since, base, others, alone and where.is_local_only(), alone and waited)
