"""Velg regler's board. What changes in play is left to static/js/games/velg-regler/board.js."""

from dataclasses import dataclass

from companion.core.game import Brief
from companion.core.story import Highlight
from companion.core.text import Text
from companion.games.velg_regler.cards import DECK, RANKS, SUITS, Card
from companion.games.velg_regler.match import Match
from companion.games.velg_regler.rule_cards import Rule, rules_of
from companion.games.velg_regler.views import story
from companion.games.velg_regler.views.facts import facts_of, words

SAME_CARD_MS = 4000


@dataclass(frozen=True)
class CardKeys:
    suits: tuple[Card, ...]
    ranks: tuple[Card, ...]


KEYS = CardKeys(
    tuple(DECK["A" + suit] for suit in SUITS), tuple(DECK[rank + "S"] for rank in RANKS)
)


@dataclass(frozen=True)
class VelgBoard:
    seats: list[int]  # in the order of play, with any who have lost and left; at the end, ranked
    sitting_out: frozenset[int]
    deck: list[Rule]  # each side beside its opposite
    judged: bool
    penalty_button: bool
    knows_turns: bool
    same_card_ms: int | None  # None without a clock
    how_long: Text | None  # once the evening is finished, like the highlight
    highlight: Highlight | None
    keys: CardKeys = KEYS


def view(match: Match) -> Brief:
    here, losses = match.dealt + match.seated, match.losses()
    seats = [seat for seat in match.order if seat in here or losses[seat]]
    if match.finished:
        played = {seat for game in match.results for seat in game.players}
        seats = sorted(played, key=lambda seat: (-losses[seat], seat))
    skeleton = VelgBoard(
        seats=seats,
        sitting_out=frozenset() if match.finished else match.sitting_out,
        deck=rules_of(match.pairs),
        judged=match.judged,
        penalty_button=match.options.penalty_button and not match.finished,
        knows_turns=match.judged or match.options.card_seconds > 0,
        same_card_ms=SAME_CARD_MS if match.options.card_seconds else None,
        how_long=story.how_long(match) if match.finished else None,
        highlight=next(story.highlights(match), None) if match.finished else None,
    )
    return Brief(skeleton, facts_of(match), words(match))
