"""A secret ballot. It counts votes, and never holds who cast which."""

from collections import Counter
from dataclasses import dataclass, field, replace

from companion.core.refusals import Conflict, Illegal
from companion.core.text import _


@dataclass(frozen=True)
class Ballot:
    """Seats vote in order. The last vote becomes an action of the type `closes_with`."""

    voters: int
    candidates: tuple[int, ...]
    closes_with: str
    voted: int = 0
    tally: tuple[int, ...] = field(default=(), repr=False)
    restarted: bool = False

    def cast(self, voter: int, choice: int | None) -> "Ballot":
        if voter != self.voted:
            raise Conflict(_("It is not this player's turn to vote."))
        if choice is None:
            return replace(self, voted=voter + 1)
        if choice not in self.candidates:
            raise Illegal(_("Only someone who has refereed can be chosen."))
        # Sorted, because the order of the votes would tell whose they are.
        return replace(self, voted=voter + 1, tally=tuple(sorted((*self.tally, choice))))

    @property
    def complete(self) -> bool:
        return self.voted == self.voters

    @property
    def winner(self) -> int | None:
        counts = Counter(self.tally)
        leaders = [seat for seat in counts if counts[seat] == max(counts.values())]
        return leaders[0] if len(leaders) == 1 else None
