"""Velg regler's board. What changes in play is left to static/js/games/velg-regler/board.js."""

from dataclasses import dataclass

from companion.core.game import Brief
from companion.games.velg_regler.cards import DECK, RANKS, SUITS, Card
from companion.games.velg_regler.match import Match
from companion.games.velg_regler.rule_cards import Rule, rules_of
from companion.games.velg_regler.views.facts import facts_of, words

SAME_CARD_MS = 4000
_SHORT_WORDING = 12


@dataclass(frozen=True)
class CardKeys:
    suits: tuple[Card, ...]
    ranks: tuple[Card, ...]


KEYS = CardKeys(
    tuple(DECK["A" + suit] for suit in SUITS), tuple(DECK[rank + "S"] for rank in RANKS)
)


@dataclass(frozen=True)
class VelgBoard:
    seats: list[int]  # in the order of play
    sitting_out: frozenset[int]
    deck: list[Rule]  # each side beside its opposite
    first_game: bool
    judged: bool
    penalty_button: bool
    wordy: bool  # some rule is in words too long for a small switch
    same_card_ms: int | None  # None without a clock
    keys: CardKeys = KEYS


def view(match: Match) -> Brief:
    own_words = [side for pair in match.options.own_pairs.values() for side in pair]
    skeleton = VelgBoard(
        seats=[seat for seat in match.order if seat in match.dealt + match.seated],
        sitting_out=match.sitting_out,
        deck=rules_of(match.pairs),
        first_game=match.number == 1,
        judged=match.judged,
        penalty_button=match.options.penalty_button,
        wordy=any(len(side) > _SHORT_WORDING for side in own_words),
        same_card_ms=SAME_CARD_MS if match.options.card_seconds else None,
    )
    return Brief(skeleton, facts_of(match), words(match))
