"""One table in play. Each change is checked, applied, committed, and then made known."""

import json
import secrets
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from companion.core.ballot import Restart
from companion.core.fields import Omittable, Reader, Whole, exact_text, read_fields, switch
from companion.core.log import Log
from companion.core.names import check_visible
from companion.core.record import MAX_TIME
from companion.core.refusals import Conflict, Forbidden, Malformed, Missing, NotSaved
from companion.core.state import Action
from companion.core.steps import Step
from companion.core.text import _
from companion.tables import fit, seats, summary
from companion.tables.feed import Feed
from companion.tables.pad import Pad, time_away
from companion.tables.snapshot import Snapshot, WhistleRequest
from companion.tables.store import Store, StoredTable
from companion.tables.timekeeper import Timekeeper
from companion.tables.voices import Voices

_time, _count, _phone = Whole(-MAX_TIME, MAX_TIME), Whole(0, MAX_TIME), exact_text(40)
# What may come with an action. Only the page sends the last five.
ENVELOPE = {
    "t": Omittable(_time),
    "seq": Omittable(_count),
    "phone": Omittable(_phone),
    "ready": Omittable(_count),
    "timed": Omittable(switch),
    "made_in": Omittable(_count),
    "after": Omittable(_count),
}
PAD_REPORT: dict[str, Reader[object]] = {
    "phone": _phone,
    "seq": _count,
    "t": _time,
    "ready": _count,
    "usable": switch,
}
# Asked before an action that changes a name: it may refuse, or take a phone off its seat.
Vet = Callable[[Step, Voices], Voices]


class Table:
    """`key_hash` and `seat_hash` are those of the keys which the sender showed, if any."""

    def __init__(
        self, stored: StoredTable, log: Log, store: Store, time: Timekeeper, restarted: bool = False
    ) -> None:
        self.code, self._epoch = stored.code, stored.epoch
        self._log, self._store, self._time = log, store, time
        self._lock = threading.Lock()
        latest = log.position.latest
        by_a_page = latest.action.from_a_pad if latest else restarted
        self.pad = Pad("", log.position.seq, 0, True, log.position.t) if by_a_page else None
        back_at = time.awake_since - self._epoch if stored.opened < time.awake_since else None
        state, why = log.position.state, Restart.SERVER if restarted else None
        voices = Voices(seats.load(store, self.code, state.persons)).with_empty_ballot(state, why)
        self.feed = Feed(
            Snapshot(
                self.code,
                log.position,
                stored.key_hash,
                stored.next_code,
                voices,
                back_at=back_at,
                group=stored.group,
                current=stored.group and store.current_of(stored.group),
                gathered=stored.gathered,
            )
        )

    @property
    def snapshot(self) -> Snapshot:
        return self.feed.latest

    def now(self) -> int:
        """Table time."""
        return self._time.now() - self._epoch

    def history(self, until: int, count: int) -> list[Step]:
        """Oldest first: the last `count` of the first `until` actions."""
        with self._lock:
            steps = self._log.history(until, count)
        return list(steps)

    def act(
        self, key_hash: str | None, sent: Mapping[str, object], vet: Vet | None = None
    ) -> Snapshot:
        with self._changing():
            self._check_may_tap(key_hash)
            position, now = self._log.position, self.now()
            envelope = read_fields({name: sent.get(name) for name in ENVELOPE}, ENVELOPE)
            made_at = min(envelope.get("t", now), now)
            t = max(position.t, made_at)
            rest = {name: sent[name] for name in sent if name not in ENVELOPE or name == "timed"}
            action = position.setup.stamped(position.setup.read_action({**rest, "t": t}))
            if self._log.holds(action):
                return self.snapshot
            if "name" in action.fields:
                check_visible(action.fields["name"], "name")
            where = map(envelope.get, ("seq", "made_in", "after"))
            fit.check(self._log, replace(action, t=made_at), *where)
            if "ready" in envelope:
                clock = None if action.timed is False else position.state.clock
                action = replace(action, away=time_away(clock, t, envelope["ready"]))
            step, voices = self._log.check(action), self.snapshot.voices
            if vet and {*step.before.names} != {*step.outcome.state.names}:
                voices = vet(step, voices)
            return self._commit(step, envelope.get("phone"), voices)

    def report_pad(self, key_hash: str | None, sent: object) -> None:
        with self._changing():
            self._check_may_tap(key_hash)
            report, position, now = read_fields(sent, PAD_REPORT), self._log.position, self.now()
            t, before = max(position.t, min(report["t"], now)), self.pad
            away = time_away(position.state.clock, t, report["ready"])
            pad = Pad(report["phone"], report["seq"], away, report["usable"], t)
            if pad.seq == position.seq and (before is None or before.gives_way_to(pad, now)):
                self.pad = pad
                if before is None or before.until <= now or before.usable != pad.usable:
                    self.feed.publish(self.snapshot)

    def vote(self, key_hash: str | None, seat_hash: str | None, sent: object) -> Snapshot:
        """Votes stay in memory. Even a stored tally would leave each one in SQLite's journal."""
        with self._changing():
            snapshot, state = self.snapshot, self._log.position.state
            own, holds = snapshot.seat_of(seat_hash), key_hash == snapshot.key_hash
            if own is None:
                self.check_holder(key_hash)
            vote = read_fields(sent, snapshot.vote_fields)
            voted_for_another = snapshot.voices.voted_as(seat_hash) not in (None, own)
            if seat_hash and vote["voter"] == own and not (holds and voted_for_another):
                voices = snapshot.voices.own_vote(state, seat_hash, **vote)
            else:
                self.check_holder(key_hash)
                voices = snapshot.voices.passed_vote(state, seat_hash, **vote)
            return self._close_ballot(voices) if holds else self._hear(voices)

    def reveal(self, key_hash: str | None) -> Snapshot:
        with self._changing():
            self.check_holder(key_hash)
            ballot = self.snapshot.ballot
            if not self._log.position.state.finished and (ballot is None or ballot.awaited):
                raise Conflict(_("Not everyone has voted yet."))
            return self._close_ballot(self.snapshot.voices)

    def begin_ballot(self, key_hash: str | None, again: bool = False) -> Snapshot:
        with self._changing():
            self.check_holder(key_hash)
            voices, state = self.snapshot.voices, self._log.position.state
            return self._hear(voices.restarted(state) if again else voices.begun(state))

    def take_seat(self, seat_hash: str, seat: int) -> Snapshot:
        with self._changing():
            return self._hear(self.snapshot.voices.seated(seat_hash, self._person(seat)))

    def offer_seat(self, seat_hash: str, person: str) -> None:
        with self._changing():
            voices = self.snapshot.voices.offered(seat_hash, person)
            if voices is not self.snapshot.voices:
                self._save_seats(voices)
                self._publish(voices=voices)

    def free_seat(self, key_hash: str | None, seat_hash: str | None, seat: int) -> Snapshot:
        with self._changing():
            if self.snapshot.seat_of(seat_hash) != seat:
                self.check_holder(key_hash)
            return self._hear(self.snapshot.voices.freed(self._person(seat)))

    def object_to(self, seat_hash: str | None, target: str, objects: bool) -> Snapshot:
        with self._changing():
            voices, position = self.snapshot.voices, self._log.position
            return self._hear(voices.objected(position, seat_hash, target, objects, self.now()))

    def ask_for_whistle(self, new_key_hash: str, seat_hash: str | None, sent: object) -> None:
        """The phone has said who it is, so it takes that seat too."""
        with self._changing():
            player = read_fields(sent, {"player": Omittable(self.snapshot.seat)}).get("player")
            if player is not None:
                self._hear(self.snapshot.voices.offered(seat_hash, self._person(player)))
            if self.snapshot.vacant:
                self._set_key(new_key_hash)
            elif player is None:
                raise Malformed(_("Somebody keeps the score already. Say who you are."), "player")
            else:
                request = WhistleRequest(secrets.token_hex(4), player, new_key_hash)
                earlier = self.snapshot.request and replace(self.snapshot.request, overtaken=True)
                self._publish(request=request, declined=earlier)

    def withdraw_request(self, key_hash: str | None) -> Snapshot:
        with self._changing():
            if self.snapshot.role(key_hash) != "asker":
                raise Conflict(_("That request is no longer open."))
            return self._publish(request=None)

    def answer_request(self, key_hash: str | None, request_id: str, agree: bool) -> Snapshot:
        with self._changing():
            self.check_holder(key_hash)
            request = self.snapshot.request
            if request is None or request.id != request_id:
                raise Conflict(_("That request is no longer open."))
            if not agree:
                return self._publish(request=None, declined=request)
            return self._set_key(request.key_hash)

    def take_over(self, new_key_hash: str) -> None:
        with self._changing():
            self._set_key(new_key_hash)

    def check_holder(self, key_hash: str | None) -> None:
        if key_hash != self.snapshot.key_hash:
            raise Forbidden(_("Only the scoring phone can change this table."))

    def note(self, **changes: Any) -> None:
        """Tells followers of a change that is stored already, or needs no storing."""
        with self._lock:
            self._publish(**changes)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            if self.snapshot.deleted:
                raise Missing(_("This table has been deleted."))
            yield

    def _check_may_tap(self, key_hash: str | None) -> None:
        if not self.snapshot.position.state.everyone_taps:
            self.check_holder(key_hash)

    def _commit(self, step: Step, phone: str | None, voices: Voices) -> Snapshot:
        before, action = self._log.position, step.action
        self._store.append(
            self.code,
            before.seq + 1,
            as_stored(action.as_json()),
            summary.written(before.setup, step.outcome.state),
        )
        self._log.append(step)
        position = self._log.position
        # A script is timed by the clock alone.
        self.pad = Pad(phone, position.seq, 0, True, action.t) if phone else None
        with suppress(NotSaved):  # The action itself is saved.
            self._save_seats(voices)
        return self._publish(position=position, voices=voices.moved(before, position))

    def _close_ballot(self, voices: Voices) -> Snapshot:
        """If everyone has voted."""
        ballot = voices.votes and voices.votes.ballot
        if not ballot or ballot.awaited or self._log.position.state.finished:
            return self._hear(voices)
        action_id, result = f"ballot-{secrets.token_hex(6)}", {"winner": ballot.winner}
        step = self._log.check(Action(action_id, self.now(), ballot.closes_with, result))
        return self._commit(step, None, voices)

    def _person(self, seat: int) -> str:
        """An Undo may have taken the seat away since its number was read."""
        return self._log.position.state.persons[self.snapshot.seat(seat)]

    def _hear(self, voices: Voices) -> Snapshot:
        """A group remembers who each phone has said that it is, or that it is nobody."""
        before, state = self.snapshot.voices.phones, self._log.position.state
        self._save_seats(voices)
        if group := self.snapshot.group:
            for phone in {phone for _person, phone in before.items() ^ voices.phones.items()}:
                seat = voices.seat_of(phone, state)
                name = None if seat is None else state.names[seat]
                seats.remember(self._store, group, phone, name)
        return self._publish(voices=voices)

    def _save_seats(self, voices: Voices) -> None:
        if voices.phones != self.snapshot.voices.phones:
            seats.save(self._store, self.code, voices.phones)

    def _set_key(self, key_hash: str) -> Snapshot:
        self._store.set_key(self.code, key_hash)
        return self._publish(key_hash=key_hash, request=None)

    def _publish(self, **changes: Any) -> Snapshot:
        self.feed.publish(replace(self.snapshot, **changes))
        return self.snapshot


def as_stored(document: object) -> str:
    return json.dumps(document, ensure_ascii=False)
