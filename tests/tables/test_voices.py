"""Several phones at one table, played at random against a plain account of what each has done."""

import random

import pytest

from companion.core.refusals import Refusal
from companion.groups.registry import Groups
from tests.support.records import NAMES, Script
from tests.support.servers import FakeTime, site

PHONES = ["p", "q", "r", "s"]


@pytest.fixture
def tables(tmp_path):
    with site(tmp_path, FakeTime()) as (_app, tables):
        yield tables


def refuses(change, *arguments):
    try:
        change(*arguments)
    except Refusal:
        return True
    return False


class Account:
    """Who is who, and what they have said, by name. It knows nothing of seats or ids."""

    def __init__(self, tables):
        self.groups, self.table, self.holder = Groups(tables), None, "p"
        self.person = {}  # by phone
        self.names = dict(zip(NAMES, NAMES, strict=True))  # each person, by what they are called
        self.ids = (f"x{number}" for number in range(10**6))
        self.open(NAMES)

    def open(self, names):
        record, self.key = Script(players=names, deals=1).deal(1).log.record, next(self.ids)
        self.table = self.groups.open_table(None, record, self.key, follows=self.table)
        self.voters, self.spent = set(), set()
        self.against = {}  # by penalty
        self.undoable = []

    @property
    def state(self):
        return self.table.snapshot.position.state

    def at(self, seat):
        return self.names[self.state.names[seat]]

    def act(self, kind, **fields):
        action = {"id": next(self.ids), "type": kind, **fields}
        if refuses(self.table.act, self.key, action):
            return None
        self.undoable.append(action["id"])
        return action["id"]

    def leaves(self, person):
        self.person = {phone: each for phone, each in self.person.items() if each != person}
        for against in self.against.values():
            against.discard(person)

    def sits(self, phone, seat):
        if self.at(seat) not in self.person.values():
            self.leaves(self.person.get(phone))
            self.person[phone] = self.at(seat)

    def take(self, rng, phone, seat):
        refuses(self.table.take_seat, phone, seat)
        self.sits(phone, seat)

    def free(self, rng, phone, seat):
        self.table.free_seat(self.key, None, seat)
        self.leaves(self.at(seat))

    def hand_on(self, rng, phone, seat):
        if phone != self.holder:
            key = next(self.ids)
            self.table.ask_for_whistle(key, phone, {"player": seat})
            self.sits(phone, seat)
            self.table.answer_request(self.key, self.table.snapshot.request.id, True)
            self.holder, self.key = phone, key

    def vote(self, rng, phone, seat):
        own = self.table.snapshot.seat_of(phone)
        if own is None or len(self.voters) == 4:  # The last vote would end the evening.
            return
        is_open, vote = self.table.snapshot.ballot, {"voter": own, "choice": None}
        counts = is_open and phone not in self.spent and self.at(own) not in self.voters
        refused = refuses(self.table.vote, None, phone, vote)
        if counts:
            assert not refused
            self.voters.add(self.at(own))
            self.spent.add(phone)
        else:  # Only a vote that is in may be answered as if it were.
            assert refused or self.table.snapshot.own(phone) == (own, own)

    def start_again(self, rng, phone, seat):
        if rng.random() < 0.3 and not refuses(self.table.begin_ballot, self.key, True):
            assert self.table.snapshot.ballot.restarted
            self.voters, self.spent = set(), set()

    def play_again(self, rng, phone, seat):
        if rng.random() < 0.3:
            self.open(rng.sample(self.state.names, 5))

    def object(self, rng, phone, seat):
        target, objects = rng.choice([*self.against][-3:] or ["none"]), rng.random() < 0.8
        if not refuses(self.table.object_to, phone, target, objects):
            change = self.against[target].add if objects else self.against[target].discard
            change(self.person[phone])

    def penalty(self, rng, phone, seat):
        self.against[self.act("penalty", player=seat, reason="other", round=1)] = set()

    def rename(self, rng, phone, seat):
        name = next(self.ids)
        self.names[name] = self.at(seat)
        self.act("rename", player=seat, name=name)

    def slip(self, rng, phone, seat):
        """Anything at all, which the referee then takes back."""
        before = len(self.undoable)
        self.act("waive", target=rng.choice([*self.against] or ["none"]))
        self.act("add_deals")
        self.act("swap_seats", players=[seat, (seat + 1) % 5])
        self.check_seats()
        self.act("substitute", player=seat, name="Frida")
        for _each in self.undoable[before:]:
            self.undo(rng, phone, seat)

    def undo(self, rng, phone, seat):
        if self.undoable:
            self.table.act(self.key, {"id": next(self.ids), "type": "undo"})
            self.against.pop(self.undoable.pop(), None)

    def check_seats(self):
        seats = {phone: self.table.snapshot.seat_of(phone) for phone in PHONES}
        seated = {phone: self.at(seat) for phone, seat in seats.items() if seat is not None}
        assert seated == self.person

    def check(self):
        self.check_seats()
        snapshot = self.table.snapshot
        assert set(map(self.at, snapshot.ballot.voted)) == self.voters
        shown = {each.target: set(map(self.at, each.against)) for each in snapshot.disputes}
        assert {k: v for k, v in shown.items() if v} == {k: v for k, v in self.against.items() if v}


@pytest.mark.parametrize("seed", range(4))
def test_a_phone_has_one_voice_which_stays_with_its_person_and_outlasts_slips(tables, seed):
    rng = random.Random(seed)
    account = Account(tables)
    steps = "take take take free hand_on vote vote start_again object object object"
    steps += " penalty rename slip undo play_again"
    most_votes = most_against = 0
    codes = set()
    for _step in range(250):
        getattr(account, rng.choice(steps.split()))(rng, rng.choice(PHONES), rng.randrange(5))
        account.check()
        codes.add(account.table.code)
        most_votes = max(most_votes, len(account.voters))
        most_against = max([most_against, *map(len, account.against.values())])
    assert most_votes >= 2
    assert most_against >= 1
    assert len(codes) >= 2


def test_a_phone_that_voted_as_the_referees_has_no_second_vote_after_a_hand_over(tables):
    table = tables.open(Script(deals=1).deal(1).log.record, "key")
    table.vote("key", "p", {"voter": 0, "choice": 0})
    table.ask_for_whistle("new key", "q", {"player": 1})
    table.answer_request("key", table.snapshot.request.id, True)
    assert table.snapshot.seat_of("p") is None
    table.take_seat("p", 2)
    assert refuses(table.vote, "key", "p", {"voter": 2, "choice": 0})
    assert list(table.snapshot.ballot.voted) == [0]
