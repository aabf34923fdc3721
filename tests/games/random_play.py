"""Seeded random play for any game: random taps, of which the rules take what they allow."""

import random
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from companion.core.fields import Omittable
from companion.core.ledger import REASONS
from companion.core.moves import read_target
from companion.core.refusals import Malformed, Refusal
from companion.games.velg_regler.cards import DECK
from companion.games.velg_regler.rule_cards import REVERS, RULE_IDS
from tests.games.olmen.openings import SEVEN
from tests.support.records import Script


@dataclass(frozen=True, eq=False)
class Table:
    game: str
    options: dict
    usual: tuple[str, ...]  # the types of action that carry the game forward
    seats: int = 5


OLMEN = ("card",) * 24 + ("start_deal", "trick_winner")
VELG = ("play",) * 24 + ("rule", *("move_loss", "strike_loss", "move_penalty", "waive") * 8)
TABLES = [
    Table("olmen", {"deals": 2}, (*OLMEN, "vote_result", "end_evening")),
    Table("olmen", {}, (*OLMEN, *("amend",) * 8)),
    Table("olmen", {"order": "parity", "deal_minutes": 1, "carried": [0, -6.5, 0, 0, -9]}, OLMEN),
    Table("velg-regler", {"pairs_off": ["E"], "own_pairs": {"C": ["Up", "Down"]}}, VELG, seats=2),
    Table(
        "velg-regler",
        {"judged": True, "ending": "last-standing", "card_seconds": 5, "penalty_button": True},
        VELG,
    ),
    Table("velg-regler", {"everyone_taps": True, "card_seconds": 5}, VELG, seats=3),
]
EVERY_SIZE = [
    *TABLES,
    Table("olmen", {"deals": 2}, (*OLMEN, "vote_result", "end_deal"), seats=4),
    Table("olmen", {}, ("paper_result",) * 30, seats=6),
    Table("olmen", {"first_referee": 5}, (*OLMEN, "end_deal", "swap_seats"), seats=7),
]
VALUES = [
    *range(13),
    *(None, True, False, -6.5),
    *([1, 2], [0, 3], [1, 2, 3, 4], [0, 1, 2, 3, 4], [0, 0, 0, 0, 0], [0, 0, 70, 71, 72]),
    *([0] * seats for seats in (4, 6, 7)),
    *REASONS,
    *DECK,
    *RULE_IDS,
    REVERS,
]


@cache
def _readable(reader):
    values = []
    for value in VALUES:
        with suppress(Malformed):
            reader(value)
            values.append(value)
    return values


def random_tap(script, chance, usual=()):
    """The arguments for `script.do`. They are well formed, and often against the rules."""
    position = script.log.position
    question = getattr(position.state, "question", None)
    if question and chance.random() < 0.3:  # A blind guess would hardly ever answer it.
        kind = chance.choice(["reseat", "keep_seats"])
        return {"kind": kind, "deal": question.deal, "trick": question.trick}
    kind = chance.choice([*position.setup.moves, "undo", "undo", *usual])
    tap = {"kind": kind, "after": chance.choice([0, 900, 3000, 17_000])}
    for name, reader in () if kind == "undo" else position.setup.moves[kind].fields.items():
        if isinstance(reader, Omittable):
            if chance.random() < 0.7:
                continue
            reader = reader.reader
        if reader is read_target:
            tap[name] = f"a{position.seq - chance.randrange(8)}"
        else:
            # Early values more often: the first deals and tricks are the ones that exist.
            values = _readable(reader)
            tap[name] = chance.choice(values[: chance.choice([2, len(values)])])
    return tap


def open_table(table):
    return Script(table.game, SEVEN[: table.seats], **table.options)


def random_play(table, seed, taps):
    """Yields one Script again and again, each time with one more action."""
    script, chance = open_table(table), random.Random(seed)
    while script.log.position.seq < taps:
        try:
            script.do(**random_tap(script, chance, table.usual))
        except Refusal:
            continue
        yield script


def random_script(table, seed, taps):
    *_earlier, script = random_play(table, seed, taps)
    return script
