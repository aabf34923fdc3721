"""What the referee's page last said of its pad, so that followers see the time that counts."""

from dataclasses import dataclass

from companion.core.clock import Clock

TRUSTED_MS = 5000  # A page speaks every two seconds. static/js/pad.js has this number too.


@dataclass(frozen=True)
class Pad:
    """A page that has fallen silent may be off the network and counting, so nothing is known."""

    phone: str
    seq: int
    away: int  # since the clock was last touched
    usable: bool
    t: int

    @property
    def until(self) -> int:
        return self.t + TRUSTED_MS

    def gives_way_to(self, other: "Pad", now: int) -> bool:
        """Where several pages tap, followers go by one working pad."""
        return other.phone == self.phone or not self.usable or self.until <= now


def time_away(clock: Clock | None, t: int, ready: int) -> int:
    """A page says for how long its pad was ready, so time that it knows nothing of is excused."""
    return max(0, clock.run_until(t) - ready) if clock else 0
