"""A secret ballot. It counts votes, and never holds who cast which."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum

from companion.core.refusals import Conflict, Illegal
from companion.core.text import _


class Restart(Enum):
    """Why a ballot has lost its votes."""

    SERVER = _("The server restarted, so the ballot starts again.")
    REFEREE = _("The referee has started the ballot again.")
    PLAY = _("The earlier votes have lapsed, so the ballot starts again.")


@dataclass(frozen=True)
class Ballot:
    """Its result becomes an action of the type `closes_with`."""

    voters: tuple[int, ...]
    candidates: tuple[int, ...]
    closes_with: str
    in_doubt: bool = False  # the totals may still change
    begun: bool = False
    voted: frozenset[int] = frozenset()
    on_own_phones: frozenset[int] = frozenset()
    latest_voter: int | None = None
    tally: tuple[int, ...] = field(default=(), repr=False, compare=False)
    restart: Restart | None = None

    def cast(self, voter: int, choice: int | None, own_phone: bool = False) -> "Ballot":
        if voter in self.voted:
            raise Conflict(_("A vote for this player is in already. The referee can start again."))
        if voter not in self.voters:
            raise Illegal(_("Only those who are here vote."))
        if choice is not None and choice not in self.candidates:
            raise Illegal(_("Only someone who has refereed can be chosen."))
        # Sorted, because the order of the votes would tell whose they are.
        tally = self.tally if choice is None else tuple(sorted((*self.tally, choice)))
        own = self.on_own_phones | {voter} if own_phone else self.on_own_phones
        cast = replace(self, voted=self.voted | {voter}, on_own_phones=own, tally=tally)
        return replace(cast, begun=True, latest_voter=voter)

    @property
    def restarted(self) -> bool:
        return self.restart in (Restart.SERVER, Restart.REFEREE)

    @property
    def waits(self) -> bool:
        """For the score to be settled, or for the referee to go on regardless."""
        return self.in_doubt and not self.begun

    @property
    def awaited(self) -> list[int]:
        return [seat for seat in self.voters if seat not in self.voted]

    @property
    def winner(self) -> int | None:
        counts = Counter(self.tally)
        leaders = [seat for seat in counts if counts[seat] == max(counts.values())]
        return leaders[0] if len(leaders) == 1 else None
