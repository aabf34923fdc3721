"""Weeks of a group, with all that goes wrong in them. The people are the model."""

import random
from contextlib import ExitStack

import pytest

from companion.tables import keys
from tests.groups.test_next_table import WEEK, card, snapshot
from tests.support.clients import Direct
from tests.support.groups import Club, evening
from tests.support.records import NAMES
from tests.support.servers import HOST_KEY, Seat, site

REGULARS = [*NAMES, "Finn", "Gro"]


class Weeks:
    def __init__(self, seed, folder, clock, server):
        self.rng, self.folder, self.clock, self.server = random.Random(seed), folder, clock, server
        self.club, self.tables, self.owners = None, [], {}
        self.phones = {}  # each person's seat key, until its cookie is lost
        self.restart()
        self.club = Club.found(self.api)
        self.start()

    @property
    def table(self):
        return self.tables[-1]

    def restart(self):
        self.server.close()
        self.api = Direct(self.server.enter_context(site(self.folder, self.clock))[0])
        for each in filter(None, [self.club, *self.tables]):
            each.api = self.api

    def setup(self):
        players = self.rng.sample(REGULARS, self.rng.randint(3, 5))
        return {"game": "velg-regler", "players": players}

    def start(self):
        self.clock.sleep(self.rng.choice([1000, WEEK]))
        self.tables.append(Seat(self.api, **self.club.post("tonight", **self.setup())[1]))

    def play_again(self):
        status, opened = self.api.call(
            "POST", f"{self.table.path}/again", self.setup(), self.table.key
        )
        if status == 201:  # After a deletion, its next table may be there already.
            self.tables.append(Seat(self.api, **opened))

    def old_key_plays_again(self):
        for old in self.tables[:-1][-1:]:
            self.api.call("POST", f"{old.path}/again", self.setup(), old.key)

    def old_record(self):
        self.club.open(evening(), date="2020-10-01")

    def game(self):
        self.table.do("lose", player=0)
        self.table.do("next_game")

    def delete(self):
        if len(self.tables) > 1:
            gone = self.tables.pop(self.rng.choice([-1, 0]))
            self.api.call("POST", f"/host/tables/{gone.code}/delete", key=HOST_KEY)

    def lose_cookie(self):
        self.phones.pop(self.rng.choice(REGULARS), None)

    def absent(self):
        return [name for name in REGULARS if name not in self.table.state()["players"]]

    def join(self):
        for name in self.absent()[:1]:
            self.table.do("join", name=name)
            self.turn_up()
            if self.rng.random() < 0.5:
                self.table.do("undo")

    def rename_and_undo(self):
        """By mistake to an absent regular, or to a nickname, which is the same person."""
        old = self.table.state()["players"][0]
        new = self.rng.choice([f"{old}y", *(each for each in self.absent() if each in self.phones)])
        self.table.do("rename", player=0, name=new)
        if self.rng.random() < 0.3:
            self.restart()
        for phone, owner in self.owners.items():
            assert self.seat_of(phone) in (None, owner, f"{owner}y")
        self.table.do("undo")

    def seat_of(self, phone):
        if phone in self.phones.values():
            self.api.call("GET", self.table.path, key=phone)
        seat = snapshot(self.table).seat_of(keys.digest(phone))
        return None if seat is None else self.table.state()["players"][seat]

    def turn_up(self):
        for seat, name in enumerate(self.table.state()["players"]):
            if name in self.phones:
                seated = self.seat_of(self.phones[name]) == name
                # At a table that a deletion has brought back, their earlier phone may still sit.
                assert seated or seat in snapshot(self.table).with_phones, "asked twice"
            elif seat not in snapshot(self.table).with_phones and self.rng.random() < 0.7:
                key = self.api.call("POST", f"{self.table.path}/seats", {"player": seat})[1]["key"]
                self.phones[name], self.owners[key] = key, name

    def check(self):
        self.turn_up()
        for phone, owner in self.owners.items():
            assert self.seat_of(phone) in (None, owner)
        assert card(self.club) == self.table.path
        assert {each.state()["next_table"] for each in self.tables[:-1]} <= {self.table.code}
        listed = {each["code"] for each in self.club.season()["evenings"]}
        assert (self.table.code in listed) == (self.table.state()["seq"] > 0)


STEPS = [
    "start",
    "start",
    "play_again",
    "old_key_plays_again",
    "old_record",
    "game",
    "game",
    "delete",
    "lose_cookie",
    "join",
    "rename_and_undo",
    "rename_and_undo",
    "restart",
]


@pytest.mark.parametrize("seed", range(6))
def test_no_phone_has_anothers_seat_or_is_left_without_a_way_on(tmp_path, clock, seed):
    with ExitStack() as server:
        weeks = Weeks(seed, tmp_path, clock, server)
        for _step in range(40):
            getattr(weeks, weeks.rng.choice(STEPS))()
            weeks.check()
