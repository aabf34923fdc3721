"""What the referee's page last said of its pad, so that followers see the time that counts."""

from dataclasses import dataclass

from companion.core.clock import Clock

TRUSTED_MS = 5000  # A page speaks every two seconds while a clock runs.


@dataclass(frozen=True)
class Pad:
    phone: str
    seq: int
    away: int  # since the clock was last touched
    until: int  # the table time at which the card's time stops, unless the page speaks again

    @classmethod
    def heard(cls, phone: str, seq: int, t: int, away: int, usable: bool) -> "Pad":
        return cls(phone, seq, away, t + TRUSTED_MS * usable)

    def gives_way_to(self, other: "Pad", now: int) -> bool:
        """Where several phones tap, followers go by one working pad."""
        return other.phone == self.phone or self.until <= now


def time_away(clock: Clock | None, t: int, ready: int) -> int:
    """A page says for how long its pad was ready, so time that it knows nothing of is excused."""
    return max(0, clock.run_until(t) - ready) if clock else 0
