"""What Velg regler's sheets show: the judge on request, corrections, and the players."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.core.fields import Fields, Omittable, Whole, one_of, switch
from companion.core.game import Panel
from companion.core.record import MAX_ACTIONS
from companion.core.refusals import Illegal
from companion.core.text import Text, _
from companion.games.velg_regler import seating
from companion.games.velg_regler.cards import DECK, RANKS, SUITS, Card
from companion.games.velg_regler.judge import Verdict, turned, with_rule
from companion.games.velg_regler.match import Match
from companion.games.velg_regler.rule_cards import RULE_IDS, Rule
from companion.games.velg_regler.views import board

Parts = Mapping[str, str]  # of a card: its "suit" and its "rank", as far as they are picked


@dataclass(frozen=True)
class Judge:
    top: Card | None
    keys: board.CardKeys = board.KEYS


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    saviours: list[Text | str] | None  # None unless asked for: finding them is the game


@dataclass(frozen=True)
class WrongRule:
    rule: Rule
    turned: bool  # by Revers, since it came in
    others: list[Rule]


@dataclass(frozen=True)
class Misdeal:
    number: int
    losers: list[str]


@dataclass(frozen=True)
class Place:
    seat: int
    losses: int
    sits_out: bool
    before: int | None  # the seat one place earlier


@dataclass(frozen=True)
class Players:
    places: list[Place]
    between_games: bool
    no_room: Text | None  # why nobody can join
    card_seconds: int


def saviours(match: Match, card: Card, top: Card) -> list[Text | str]:
    """The rule cards still to be had that would make this card win."""
    tried = [(rule.side.title, with_rule(match.rules, rule)) for rule in match.unused]
    if not match.revers_used:
        tried.append((_("Revers"), turned(match.rules)))
    return [title for title, rules in tried if match.judge(card, top, rules).beats]


def verdict(
    match: Match, card: Parts | None = None, top: Parts | None = None, hint: bool = False
) -> Answer | None:
    """None for as long as a suit or a number is still to be picked."""
    own, other = _picked(card), _picked(top)
    if own is None or other is None:
        return None
    return Answer(
        match.judge(own, other, match.rules), saviours(match, own, other) if hint else None
    )


def wrong_rule(match: Match, rule: str) -> WrongRule:
    match.check_playing()
    wrong = match.rule_in_force(rule)
    return WrongRule(wrong, wrong.pair.letter in (match.turned or ()), match.unused)


def misdeal(match: Match, game: int) -> Misdeal:
    """Asked about one game, so that the question cannot outlast it."""
    if game != match.number:
        raise Illegal(_("This game is over. Start the next one."))
    match.check_begun()
    return Misdeal(game, [match.names[seat] for seat in sorted(match.out)])


def players(match: Match) -> Players:
    losses, order = match.losses(), match.order
    return Players(
        [
            Place(seat, int(losses[seat]), seat in match.sitting_out, before)
            for seat, before in zip(order, (None, *order), strict=False)
        ],
        match.between_games,
        seating.no_room_to_join(match),
        match.options.card_seconds,
    )


def _picked(parts: Parts | None) -> Card | None:
    return DECK[parts["rank"] + parts["suit"]] if parts and len(parts) == 2 else None


_parts = Omittable(Fields({"suit": Omittable(one_of(*SUITS)), "rank": Omittable(one_of(*RANKS))}))
PANELS: dict[str, Panel[Match]] = {
    "how": Panel(lambda _match: None),
    "mend": Panel(lambda match: match),
    "more": Panel(lambda match: match),
    "judge": Panel(lambda match: Judge(match.top)),
    "verdict": Panel(verdict, card=_parts, top=_parts, hint=Omittable(switch)),
    "rules": Panel(lambda match: match),
    "rule": Panel(wrong_rule, rule=one_of(*RULE_IDS)),
    "turn": Panel(lambda match: match),
    "misdeal": Panel(misdeal, game=Whole(1, MAX_ACTIONS + 1)),
    "players": Panel(players),
}
