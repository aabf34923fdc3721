"""One table in play. Each change is checked, applied, committed, and then made known."""

import json
import secrets
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from companion.core.ballot import Ballot
from companion.core.fields import Omittable, Reader, Whole, exact_text, read_fields, switch
from companion.core.log import Log, Position
from companion.core.names import check_visible
from companion.core.record import MAX_TIME
from companion.core.refusals import Conflict, Forbidden, Illegal, Missing
from companion.core.state import Action
from companion.core.steps import Step
from companion.core.text import _
from companion.tables import dispute, seats, summary
from companion.tables.echoes import Echoes
from companion.tables.feed import Feed
from companion.tables.pad import Pad, time_away
from companion.tables.snapshot import Snapshot, WhistleRequest
from companion.tables.store import Store, StoredTable
from companion.tables.timekeeper import Timekeeper

_time, _count, _phone = Whole(-MAX_TIME, MAX_TIME), Whole(0, MAX_TIME), exact_text(40)
# What may come with an action. Only the page sends the last five.
ENVELOPE = {
    "t": Omittable(_time),
    "seq": Omittable(_count),
    "phone": Omittable(_phone),
    "ready": Omittable(_count),
    "timed": Omittable(switch),
    "made_in": Omittable(_count),
    "insist": Omittable(switch),
}
PAD_REPORT: dict[str, Reader[object]] = {
    "phone": _phone,
    "seq": _count,
    "t": _time,
    "ready": _count,
    "usable": switch,
}


class Table:
    """`key_hash` and `seat_hash` are those of the keys which the sender showed, if any."""

    def __init__(
        self, stored: StoredTable, log: Log, store: Store, time: Timekeeper, restarted: bool = False
    ) -> None:
        self.code, self._epoch = stored.code, stored.epoch
        self._log, self._store, self._time = log, store, time
        self._lock = threading.Lock()
        self._echoes = Echoes(log.position.setup)
        latest = log.position.latest
        by_a_page = latest and latest.action.from_a_pad
        self.pad = Pad("", log.position.seq, 0, log.position.t) if by_a_page else None
        back_at = time.awake_since - self._epoch if stored.opened < time.awake_since else None
        ballot = log.position.state.empty_ballot()
        ballot = ballot and replace(ballot, restarted=restarted)
        self.feed = Feed(
            Snapshot(
                self.code,
                log.position,
                stored.key_hash,
                stored.next_code,
                ballot,
                phones=seats.load(store, self.code),
                back_at=back_at,
                group=stored.group,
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

    def act(self, key_hash: str | None, sent: Mapping[str, object]) -> Snapshot:
        with self._changing():
            self._check_may_tap(key_hash)
            position, now = self._log.position, self.now()
            envelope = read_fields({name: sent.get(name) for name in ENVELOPE}, ENVELOPE)
            t, phone = max(position.t, min(envelope.get("t", now), now)), envelope.get("phone")
            rest = {name: sent[name] for name in sent if name not in ENVELOPE or name == "timed"}
            action = position.setup.read_action({**rest, "t": t})
            if self._log.holds(action):
                return self.snapshot
            if "name" in action.fields:
                check_visible(action.fields["name"], "name")
            seq = envelope.get("seq", position.seq)
            if phone and not envelope.get("insist"):
                self._echoes.check(phone, action, seq)
            _check_fits(position, seq, envelope.get("made_in", position.state.round))
            if "ready" in envelope:
                clock = None if action.timed is False else position.state.clock
                action = replace(action, away=time_away(clock, t, envelope["ready"]))
            return self._commit(action, phone)

    def report_pad(self, key_hash: str | None, sent: object) -> None:
        with self._changing():
            self._check_may_tap(key_hash)
            report, position, now = read_fields(sent, PAD_REPORT), self._log.position, self.now()
            t, before = max(position.t, min(report["t"], now)), self.pad
            away = time_away(position.state.clock, t, report["ready"])
            pad = Pad.heard(report["phone"], report["seq"], t, away, report["usable"])
            if pad.seq == position.seq and (before is None or before.gives_way_to(pad, now)):
                self.pad = pad
                if before is None or (before.until > now) != (pad.until > now):
                    self.feed.publish(self.snapshot)

    def vote(
        self, key_hash: str | None, seat_hash: str | None, sent: object, in_order: bool = True
    ) -> Snapshot:
        """Votes stay in memory. Even a stored tally would leave each one in SQLite's log."""
        with self._changing():
            snapshot, own = self.snapshot, self.snapshot.seat_of(seat_hash)
            if own is None:
                self.check_holder(key_hash)
            vote = read_fields(sent, snapshot.vote_fields)
            if vote["voter"] == own and key_hash != snapshot.key_hash:
                if snapshot.position.state.finished or own in self._ballot().voted:
                    return snapshot  # It was sent twice.
                if self._ballot().waits:
                    raise Conflict(_("The ballot waits until the score is settled."))
            else:
                self.check_holder(key_hash)
                if in_order and vote["voter"] != self._ballot().awaited[0]:
                    raise Conflict(_("It is not this player's turn to vote."))
            ballot = self._ballot().cast(**vote)
            if ballot.awaited:
                return self._publish(ballot=ballot)
            action_id = f"ballot-{secrets.token_hex(6)}"
            return self._commit(
                Action(action_id, self.now(), ballot.closes_with, {"winner": ballot.winner})
            )

    def begin_ballot(self, key_hash: str | None) -> Snapshot:
        with self._changing():
            self.check_holder(key_hash)
            return self._publish(ballot=replace(self._ballot(), begun=True))

    def take_seat(self, seat_hash: str, seat: int) -> Snapshot:
        """A phone has one seat, so it gives up any other."""
        with self._changing():
            phones, person = self.snapshot.phones, self.snapshot.position.state.persons[seat]
            if phones.get(person, seat_hash) != seat_hash:
                raise Conflict(_("Another phone has this seat. The referee can free it."))
            others = {each: key for each, key in phones.items() if key != seat_hash}
            return self._set_phones({**others, person: seat_hash})

    def free_seat(self, key_hash: str | None, seat_hash: str | None, seat: int) -> Snapshot:
        with self._changing():
            if self.snapshot.seat_of(seat_hash) != seat:
                self.check_holder(key_hash)
            phones, person = self.snapshot.phones, self.snapshot.position.state.persons[seat]
            return self._set_phones({each: phones[each] for each in phones if each != person})

    def keep_seats_of(self, earlier: Snapshot) -> None:
        with self._changing():
            state = self.snapshot.position.state
            if earlier.phones and not self.snapshot.phones:
                self._set_phones(seats.carried_over(earlier.phones, earlier.position.state, state))

    def object_to(self, seat_hash: str | None, target: str, objects: bool) -> Snapshot:
        with self._changing():
            seat, open_one = self.snapshot.seat_of(seat_hash), self.snapshot.dispute
            if seat is None:
                raise Forbidden(_("Take a seat first."))
            if open_one is None:
                raise dispute.too_late()
            return self._publish(dispute=open_one.answered(seat, target, objects, self.now()))

    def ask_for_whistle(self, new_key_hash: str, sent: object) -> None:
        with self._changing():
            player = read_fields(sent, {"player": self.snapshot.seat})["player"]
            request = WhistleRequest(secrets.token_hex(4), player, new_key_hash)
            self._publish(request=request, declined=self.snapshot.request)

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
            return (
                self._set_key(request.key_hash)
                if agree
                else self._publish(request=None, declined=request)
            )

    def take_over(self, new_key_hash: str) -> None:
        with self._changing():
            self._set_key(new_key_hash)

    def check_holder(self, key_hash: str | None) -> None:
        if key_hash != self.snapshot.key_hash:
            raise Forbidden(_("Only the referee's phone can change this table."))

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

    def _commit(self, action: Action, phone: str | None = None) -> Snapshot:
        step = self._log.check(action)
        self._store.append(
            self.code,
            self._log.position.seq + 1,
            as_stored(action.as_json()),
            summary.written(self._log.position.setup, step.outcome.state),
        )
        self._log.append(step)
        self.pad = None  # A script is timed by the clock alone.
        if phone:
            self._echoes.note(phone, step, self._log.position.seq)
            self.pad = Pad.heard(phone, self._log.position.seq, action.t, 0, usable=True)
        before, position = self.snapshot, self._log.position
        ballot = position.state.empty_ballot()
        if ballot and before.ballot:  # Votes outlast a penalty or a correction.
            ballot = replace(before.ballot, in_doubt=ballot.in_doubt)
        disputed = dispute.after(position, before.position, before.dispute)
        return self._publish(position=position, ballot=ballot, dispute=disputed)

    def _ballot(self) -> Ballot:
        if self.snapshot.ballot is None:
            raise Illegal(_("No ballot is open."))
        return self.snapshot.ballot

    def _set_phones(self, phones: seats.Phones) -> Snapshot:
        seats.save(self._store, self.code, phones)
        return self._publish(phones=phones)

    def _set_key(self, key_hash: str) -> Snapshot:
        self._store.set_key(self.code, key_hash)
        return self._publish(key_hash=key_hash, request=None)

    def _publish(self, **changes: Any) -> Snapshot:
        self.feed.publish(replace(self.snapshot, **changes))
        return self.snapshot


def _check_fits(position: Position, seq: int, made_in: int) -> None:
    """A tap lands only on the table that its sender saw."""
    if seq > position.seq:
        raise Conflict(_("The table has gone back to an earlier point, as after a restore."))
    if made_in != position.state.round:
        raise Conflict(_("This tap was made in another game or deal."))
    if seq < position.seq:
        raise Conflict(_("The table has moved on since this tap."))


def as_stored(document: object) -> str:
    return json.dumps(document, ensure_ascii=False)
