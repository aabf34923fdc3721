"""Whose phone is whose, and what people have said with them: their votes and objections.

It is one value with no lock, clock or disk. Only `phones` is ever stored.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace

from companion.core.ballot import Ballot, Restart
from companion.core.log import Position
from companion.core.record import UNDO
from companion.core.refusals import Conflict, Forbidden, Illegal
from companion.core.state import State
from companion.core.text import _
from companion.tables.disputes import Disputes
from companion.tables.seats import Phones


@dataclass(frozen=True)
class Votes:
    """A ballot is kept while it is shut, so that Undo can bring it back."""

    ballot: Ballot
    occasion: Hashable
    cast_for: Mapping[str, int] = field(default_factory=dict)  # the voter that each phone was


@dataclass(frozen=True)
class Voices:
    """A phone is known by the hash of its key, and a person by their id in `State.persons`."""

    phones: Phones
    votes: Votes | None = None
    disputes: Disputes = field(default_factory=Disputes)

    def seat_of(self, phone: str | None, state: State) -> int | None:
        owners = [self.phones.get(person) for person in state.persons]
        return owners.index(phone) if phone and phone in owners else None

    def voted_as(self, phone: str | None) -> int | None:
        return self.votes.cast_for.get(phone) if self.votes and phone else None

    def seated(self, phone: str, person: str) -> "Voices":
        """A phone has one seat, so it gives up any other."""
        if self.phones.get(person, phone) != phone:
            raise Conflict(_("Another phone has this seat. Whoever keeps the score can free it."))
        voices = self
        for former in self.phones:
            if self.phones[former] == phone and former != person:
                voices = voices.freed(former)
        return replace(voices, phones={**voices.phones, person: phone})

    def offered(self, phone: str | None, person: str) -> "Voices":
        """Seats the phone, if that seat is free."""
        return self.seated(phone, person) if phone and person not in self.phones else self

    def freed(self, person: str) -> "Voices":
        phones = {each: self.phones[each] for each in self.phones if each != person}
        return replace(self, phones=phones, disputes=self.disputes.without(person))

    def objected(
        self, position: Position, phone: str | None, target: str, objects: bool, now: int
    ) -> "Voices":
        seat = self.seat_of(phone, position.state)
        if seat is None:
            raise Forbidden(_("Take a seat first."))
        return replace(self, disputes=self.disputes.answered(position, seat, target, objects, now))

    def own_vote(self, state: State, phone: str, voter: int, choice: int | None) -> "Voices":
        cast_as = self.voted_as(phone)
        if cast_as == voter and (state.finished or state.empty_ballot()):
            return self  # It was sent twice.
        votes = self._open_votes(state)
        if cast_as is not None:
            raise Conflict(_("This phone has voted already. Vote on the referee's phone."))
        if votes.ballot.waits:
            raise Conflict(_("The ballot waits until the score is settled."))
        ballot = votes.ballot.cast(voter, choice, own_phone=True)
        cast_for = {**votes.cast_for, phone: voter}
        return replace(self, votes=replace(votes, ballot=ballot, cast_for=cast_for))

    def passed_vote(
        self, state: State, phone: str | None, voter: int, choice: int | None
    ) -> "Voices":
        """On the referee's phone, which goes round. With no seat, this may be its own vote."""
        votes = self._open_votes(state)
        seatless = self.seat_of(phone, state) is None
        cast_for = {phone: voter, **votes.cast_for} if phone and seatless else votes.cast_for
        ballot = votes.ballot.cast(voter, choice)
        return replace(self, votes=replace(votes, ballot=ballot, cast_for=cast_for))

    def begun(self, state: State) -> "Voices":
        votes = self._open_votes(state)
        return replace(self, votes=replace(votes, ballot=replace(votes.ballot, begun=True)))

    def restarted(self, state: State) -> "Voices":
        begun = self._open_votes(state).ballot.begun
        fresh = self.with_empty_ballot(state, Restart.REFEREE)
        return fresh.begun(state) if begun else fresh

    def with_empty_ballot(self, state: State, why: Restart | None) -> "Voices":
        ballot = state.empty_ballot()
        votes = Votes(replace(ballot, restart=why), _occasion(state, ballot)) if ballot else None
        return replace(self, votes=votes)

    def moved(self, before: Position, after: Position) -> "Voices":
        """The log has one action more."""
        assert after.latest
        undone = before.undoable if after.latest.action.type == UNDO else None
        disputes = self.disputes.moved(after, undone.action.id if undone else None)
        voices = replace(self, disputes=disputes)
        state, votes = after.state, self.votes
        empty = state.empty_ballot()
        if empty is None:
            return voices
        spent = votes and before.state.finished and not votes.ballot.awaited
        if votes and votes.occasion == _occasion(state, empty) and not spent:
            ballot = replace(votes.ballot, in_doubt=empty.in_doubt)
            return replace(voices, votes=replace(votes, ballot=ballot))
        return voices.with_empty_ballot(
            state, Restart.PLAY if votes and votes.ballot.voted else None
        )

    def _open_votes(self, state: State) -> Votes:
        if self.votes is None or state.empty_ballot() is None:
            raise Illegal(_("No ballot is open."))
        return self.votes


def _occasion(state: State, ballot: Ballot) -> Hashable:
    """Votes count only after the same round, for the same people and candidates."""
    return state.round, state.persons, ballot.voters, ballot.candidates
