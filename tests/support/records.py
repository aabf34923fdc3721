"""Records for tests, written as a referee would tap them."""

import json
import random
from pathlib import Path

from companion.core.log import Log
from companion.core.record import parse_record
from companion.drawing.language import ENGLISH
from companion.games import GAMES
from companion.tables.public_state import replayed_state

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "tests" / "examples"
NAMES = ["Ada", "Ben", "Cem", "Dora", "Emil"]


def example(name):
    return json.loads((EXAMPLES / f"{name}.json").read_text())


def shuffled_deck(seed):
    deck = [value for value in range(1, 13) for _copy in range(4)]
    random.Random(seed).shuffle(deck)
    return deck


def replay(record):
    return Log.replay(parse_record(json.dumps(record).encode(), GAMES))


def as_plain_state(position):
    return json.loads(json.dumps(replayed_state(position), default=ENGLISH.say))


def with_nothing_missed(state):
    """An expected state from before `scores` had `missed`."""
    scores = [{**score, "missed": 0} for score in state.get("scores", ())]
    return {**state, "scores": scores} if scores else state


class Script:
    """A record that is played as it is written. Action ids are a1, a2 and so on."""

    def __init__(self, game="olmen", players=NAMES, **options):
        self.record = {
            "format": 1,
            "game": game,
            "players": list(players),
            "options": options,
            "actions": [],
        }
        self.log = replay(self.record)

    def do(self, kind, after=1000, **fields):
        """Taps `after` milliseconds after the action before. Raises what the rules raise."""
        position = self.log.position
        action = {"id": f"a{position.seq + 1}", "t": position.t + after, "type": kind, **fields}
        self.log.append(self.log.check(position.setup.read_action(action)))
        self.record["actions"].append(action)
        return self

    def cards(self, *values):
        """None stands for a card that the referee missed."""
        for value in values:
            self.do("card", value=value) if value else self.do("unknown_card")
        return self

    def deal(self, seed=0):
        return self.do("start_deal").cards(*shuffled_deck(seed))

    @property
    def last_id(self):
        return self.record["actions"][-1]["id"]

    @property
    def state(self):
        return as_plain_state(self.log.position)

    @property
    def news(self):
        outcome = self.log.position.latest.outcome
        return " ".join(map(ENGLISH.say, [call.text for call in outcome.calls] or [outcome.deed]))

    def scores(self, part="total"):
        return [score[part] for score in self.state["scores"]]


def velg(players=NAMES[:3], **options):
    return Script("velg-regler", players, **options)
