"""Velg regler's house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.core.fields import (
    Omittable,
    distinct,
    is_blank,
    list_of,
    mapping,
    one_of,
    read_fields,
    switch,
    whole,
    words,
)
from companion.games.velg_regler.rule_cards import LETTERS, PAIRS, Pair, own_pair

MAX_WORDING = 40


@dataclass(frozen=True)
class Options:
    """Records leave out the options that were not chosen, so these defaults must never change."""

    ace: str = "high"
    ending: str = "first-loser"
    judged: bool = False
    card_seconds: int = 0
    penalty_button: bool = False
    everyone_taps: bool = False
    pairs_off: tuple[str, ...] = ()
    own_pairs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def pairs(self) -> tuple[Pair, ...]:
        own = {letter: own_pair(letter, wording) for letter, wording in self.own_pairs.items()}
        return tuple(
            own.get(pair.letter, pair) for pair in PAIRS if pair.letter not in self.pairs_off
        )


def _own_pairs(value: object) -> dict[str, tuple[str, ...]]:
    filled = {
        letter: wording
        for letter, wording in mapping(value).items()
        if not (isinstance(wording, list) and wording and all(map(is_blank, wording)))
    }
    two_sides = Omittable(distinct(list_of(words(MAX_WORDING), 2, 2)))
    return read_fields(filled, dict.fromkeys(LETTERS, two_sides))


READERS = {
    "ace": Omittable(one_of("high", "low")),
    "ending": Omittable(one_of("first-loser", "last-standing")),
    "judged": Omittable(switch),
    "card_seconds": Omittable(whole(0, 3600)),
    "penalty_button": Omittable(switch),
    "everyone_taps": Omittable(switch),
    "pairs_off": Omittable(distinct(list_of(one_of(*LETTERS), 0, len(LETTERS) - 1))),
    "own_pairs": Omittable(_own_pairs),
}
