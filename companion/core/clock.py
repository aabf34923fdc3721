"""The stopwatch as a value. Nothing ticks: it is read at a table time, in milliseconds."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Hands(StrEnum):
    """What a move does to the clock, for a phone to show before the server has answered."""

    NEXT = "next"  # starts the next card's time
    PAUSE = "pause"
    RESUME = "resume"
    CANCEL = "cancel"


@dataclass(frozen=True)
class Limits:
    card_seconds: int  # 0 for no stopwatch
    horn: int | None


@dataclass(frozen=True, slots=True)
class Clock:
    """One running time, for the deal, with a mark where the current card's time began."""

    card_seconds: int
    horn: int | None
    running_since: int | None
    banked: int = 0
    mark: int = 0
    excused: int = 0  # of this card's time: the referee could not have tapped it then
    # The longest stretch in which this card's time has run, to tell whether a restart fell in it.
    longest_run: range = range(0)

    @property
    def paused(self) -> bool:
        return self.running_since is None

    def elapsed(self, t: int) -> int:
        elapsed = self.banked + (0 if self.running_since is None else t - self.running_since)
        return elapsed if self.horn is None else min(elapsed, self.horn)

    def card_elapsed(self, t: int) -> int:
        return self.elapsed(t) - self.mark - self.excused

    def overtime(self, t: int) -> int:
        late = self.card_elapsed(t) // 1000 - self.card_seconds
        return max(0, late) if self.card_seconds else 0

    def ran_at(self, t: int) -> bool:
        """Whether the time of the card on turn was running just before `t`."""
        return t - 1 in self.longest_run or (
            self.running_since is not None and self.running_since < t
        )

    def pause(self, t: int) -> "Clock":
        run = range(t if self.running_since is None else self.running_since, t)
        longest = max(self.longest_run, run, key=lambda each: each.stop - each.start)
        return replace(self, running_since=None, banked=self.elapsed(t), longest_run=longest)

    def resume(self, t: int) -> "Clock":
        return replace(self, running_since=t, banked=self.elapsed(t))

    def run_until(self, t: int) -> int:
        """How long it has run since an action last touched it."""
        return self.elapsed(t) - self.banked

    def excuse(self, ms: int, t: int) -> "Clock":
        """Takes so much of that run off the card's time. The deal's time goes on regardless."""
        if self.paused:
            return self
        return replace(self.pause(t).resume(t), excused=self.excused + min(ms, self.run_until(t)))

    def excuse_card(self, t: int) -> "Clock":
        """Takes all its time so far off the card."""
        return replace(self.excuse(0, t), excused=self.elapsed(t) - self.mark)

    def next_card(self, t: int) -> "Clock":
        return self.resume(t).restart_card_time(t)

    def restart_card_time(self, t: int) -> "Clock":
        return replace(self, banked=self.elapsed(t), mark=self.elapsed(t)).cancel_card_time(t)

    def cancel_card_time(self, t: int) -> "Clock":
        since = None if self.paused else t
        return replace(self, running_since=since, banked=self.mark, excused=0, longest_run=range(0))

    def give_back(self, seconds: int, t: int) -> "Clock":
        """Takes time that an earlier card used off the deal, and leaves this card's as it is."""
        back = min(seconds * 1000, self.mark)
        return replace(
            self,
            running_since=None if self.paused else t,
            banked=self.elapsed(t) - back,
            mark=self.mark - back,
        )
