"""Random evenings with arrivals, departures, swaps, corrections and Undo, against a plain model.

The model knows the house rule and nothing of the app. It keeps everything by name.
"""

import copy
import random
from collections import Counter

import pytest

from companion.core.refusals import Illegal
from companion.core.state import Action
from companion.drawing.language import ENGLISH
from companion.games.olmen import GAME
from tests.games.olmen.openings import SEVEN, table_of
from tests.support.effort import EFFORT
from tests.support.records import replay, shuffled_deck

AVERAGE = {4: 78, 5: 62, 6: 52, 7: 45}
LADDER = [12, 1, 10, 3, 8, 5, 6, 7, 4, 9, 2, 11]


def taker(number, trick):
    order = [LADDER[number - 1], *LADDER]
    cards = trick if number % 2 else trick[::-1]
    return min(cards, key=lambda card: order.index(card["value"]))["name"]


class Model:
    def __init__(self, names):
        self.seats, self.away, self.deals, self.extra = list(names), set(), [], Counter()
        self.turned = None  # words for what last changed the loser

    @property
    def present(self):
        return [name for name in self.seats if name not in self.away]

    @property
    def yet_to_deal(self):
        return [name for name in self.present if all(name != each["dealer"] for each in self.deals)]

    def missed(self, name):
        absent = (each for each in self.deals if name not in each["present"] and each["ended"])
        return sum(AVERAGE[len(each["present"])] for each in absent)

    def totals(self):
        totals = {name: self.extra[name] + self.missed(name) for name in self.seats}
        for deal in self.deals:
            for number, trick in enumerate(deal["tricks"], 1):
                totals[taker(number, trick)] += sum(card["value"] for card in trick)
        return totals

    def losers(self):
        totals = self.totals()
        ranked = sorted(totals.values())
        middle = ranked[(len(ranked) - 1) // 2], ranked[len(ranked) // 2]
        return {name for name in totals if totals[name] in middle}


class Evening:
    """Taps each thing into the app, does it to the model, and compares the two."""

    def __init__(self, seed, corrections):
        self.chance, self.corrections = random.Random(seed), corrections
        self.script = table_of(4 + seed % 4, first_referee=self.chance.randrange(4))
        self.model = Model(self.script.record["players"])
        self.losers = self.model.losers()

    @property
    def state(self):
        return self.script.log.position.state

    def tap(self, words, kind, **fields):
        """The model has changed already. Each action is stamped, as by the server."""
        stamped = self.script.log.position.setup.stamped(Action("", 0, kind, fields))
        self.script.do(kind, **stamped.fields)
        model, state = self.model, self.state
        assert dict(zip(state.names, state.totals, strict=True)) == model.totals()
        assert {state.names[seat] for seat in state.third} == model.losers()
        if model.losers() != self.losers:
            self.losers, model.turned = model.losers(), words

    def play(self):
        while self.model.yet_to_deal:
            for _change in range(self.chance.randrange(4)):
                before = copy.deepcopy(self.model), self.script.log.position.seq
                if self.model.yet_to_deal:
                    self.change()
                if self.script.log.position.seq > before[1] and self.chance.random() < 0.2:
                    self.model, self.losers = before[0], before[0].losers()
                    self.tap(None, "undo")
                self.check_table()
            if self.model.yet_to_deal:
                self.deal()
                self.check_table()
        self.vote()
        return self

    def change(self):
        model, chance = self.model, self.chance
        name = chance.choice(model.seats)
        seat = model.seats.index(name)
        kind = chance.choice(["join", "presence", "presence", "swap", "dealer", "points", "amend"])
        if kind == "join" and len(model.seats) == 7:
            with pytest.raises(Illegal):
                self.script.do("join", name="Hanne")
        elif kind == "join":
            name, where = SEVEN[len(model.seats)], chance.choice([{}, {"seat": seat}])
            model.seats.insert(where.get("seat", 7), name)
            model.extra[name] = chance.choice([0, -20.5])
            self.tap(f"{name} arrived", "join", name=name, carried=model.extra[name], **where)
        elif kind == "presence" and name in model.away:
            model.away.remove(name)
            self.tap(None, "come_back", player=seat)
        elif kind == "presence" and len(model.present) == 4:
            with pytest.raises(Illegal):
                self.script.do("sit_out", player=seat)
        elif kind == "presence":
            model.away.add(name)
            self.tap(None, "sit_out", player=seat)
        elif kind == "swap":
            hands, (one, other) = self.hands_at_the_end(), chance.sample(range(len(model.seats)), 2)
            model.seats[one], model.seats[other] = model.seats[other], model.seats[one]
            self.tap(None, "swap_seats", players=[one, other])
            assert self.hands_at_the_end() == hands
        elif kind == "dealer" and name in model.yet_to_deal:
            hands = self.hands_at_the_end()
            self.tap(None, "next_referee", player=seat)
            assert (self.script.state["dealer"], self.hands_at_the_end()) == (seat, hands)
        elif kind == "points":
            self.give_points()
        elif kind == "amend" and self.corrections and model.deals:
            card = chance.choice(chance.choice(chance.choice(model.deals)["tricks"]))
            card["value"] = chance.randint(1, 12)
            self.tap(None, "amend", target=card["id"], value=card["value"])

    def give_points(self):
        name, points = self.chance.choice(self.model.seats), self.chance.randint(1, 40)
        self.model.extra[name] += points
        seat = self.model.seats.index(name)
        self.tap(f"{name} got {points} (", "adjust", player=seat, points=points)

    def deal(self):
        model, chance, shown = self.model, self.chance, self.script.state
        dealer, four = model.seats[shown["dealer"]], [model.seats[n] for n in shown["dealt"]]
        deal = {"dealer": dealer, "four": four, "present": model.present}
        model.deals.append(deal := {**deal, "tricks": [], "ended": False})
        self.tap(None, "start_deal")
        deck, leader, number = shuffled_deck(chance.random()), four[0], len(model.deals)
        for count in range(1, chance.choice([1, 3, 12]) + 1):
            trick = []
            for step in range(4):
                name, late = four[(four.index(leader) + step) % 4], chance.choice([0] * 20 + [9])
                trick.append({"name": name, "value": deck.pop()})
                model.extra[name] += late
                words = [f"{name} got 9 (Overtime)"] if late else []
                if step == 3:
                    deal["tricks"].append(trick)
                    deal["ended"], leader = count == 12, taker(count, trick)
                    words += [f"in trick {count} of deal {number}"]
                    words += [f"missing deal {number}"] * deal["ended"]
                self.tap(
                    words,
                    "card",
                    value=trick[-1]["value"],
                    after=15_000 + 1000 * late if late else 1000,
                )
                trick[-1]["id"] = self.script.last_id
                if not deal["ended"] and chance.random() < 0.03:
                    self.script.do("pause", after=0)
                    self.give_points()
                    self.script.do("resume")
        if not deal["ended"]:
            left = [chance.randrange(30) * (name in four) for name in model.seats]
            model.extra.subtract(dict(zip(model.seats, left, strict=True)))
            deal["ended"] = True
            words = [f"missing deal {number}", f"count of deal {number}"]
            self.tap(words, "end_deal", leftovers=left)

    def vote(self):
        model, ballot = self.model, self.state.empty_ballot()
        referees = [each["dealer"] for each in model.deals if len(each["present"]) > 4]
        assert bool(ballot) == bool(referees)
        if not referees:
            self.tap(None, "vote_result", winner=None)
            return
        assert [model.seats[seat] for seat in ballot.voters] == model.present
        assert sorted(model.seats[seat] for seat in ballot.candidates) == sorted(referees)
        best = self.chance.choice(referees)
        model.extra[best] -= 10
        self.tap(f"{best} got 10 points off", "vote_result", winner=model.seats.index(best))

    def check_table(self):
        model, shown = self.model, self.script.state
        assert shown["players"] == model.seats
        assert [model.seats[seat] for seat in shown["seated"]] == model.present
        assert self.script.scores("missed") == list(map(model.missed, model.seats))
        assert [SEVEN[colour] for colour in self.state.colours] == model.seats
        assert shown["deals"] == len(model.deals) + len(model.yet_to_deal)
        assert shown["phase"] == ("dealing" if model.yet_to_deal else "voting")
        if not model.yet_to_deal:
            return
        dealer, four = model.seats[shown["dealer"]], [model.seats[n] for n in shown["dealt"]]
        after = model.present.index(dealer) + 1
        circle = model.present[after:] + model.present[:after]
        assert dealer in model.yet_to_deal
        assert four == [name for name in circle if name in four]
        assert (dealer in four, shown["referee"] is None) == (len(circle) == 4,) * 2
        self.check_even_hands()

    def check_even_hands(self):
        """Nobody ends two hands ahead of someone who could have had one of theirs."""
        model, in_all = self.model, self.hands_at_the_end()
        so_far = Counter(name for deal in model.deals for name in deal["four"])
        for poor in model.present:
            could_play = len(model.yet_to_deal) - (poor in model.yet_to_deal)
            if in_all[poor] - so_far[poor] < could_play:
                givers = (name for name in model.present if in_all[name] > so_far[name])
                assert all(in_all[name] <= in_all[poor] + 1 for name in givers)

    def hands_at_the_end(self):
        """If nothing changed any more."""
        state, moves = self.state, self.script.log.position.setup.moves
        nothing = {"leftovers": (0,) * len(state.names)}
        while state.deal:
            for kind, fields in (("start_deal", {}), ("end_deal", nothing)):
                state = moves[kind].play(state, Action("", 0, kind, fields), **fields).state
        return Counter(state.name_of(person) for deal in state.deals for person in deal.four)


def seeds(first):
    """One for each size of table is enough for every day."""
    more = range(first + 4, first + 16 * EFFORT)
    return [
        *range(first, first + 4),
        *(pytest.param(n, marks=pytest.mark.exhaustive) for n in more),
    ]


@pytest.mark.parametrize("seed", seeds(0))
def test_a_random_evening_agrees_with_the_model_and_replays(seed):
    script = Evening(seed, corrections=True).play().script
    assert replay(script.record).position == script.log.position
    story = GAME.story(script.log.position.state)
    columns = zip(*(each.values for each in story.rounds), strict=True)
    assert [sum(filter(None, column)) for column in columns] == script.scores()


@pytest.mark.parametrize("seed", seeds(1000))
def test_the_turning_point_is_where_the_board_last_changed_its_loser(seed):
    evening = Evening(seed, corrections=False).play()
    told, expected = ENGLISH.say(GAME.story(evening.state).highlights[0].who), evening.model.turned
    assert any(words in told for words in (expected if isinstance(expected, list) else [expected]))
