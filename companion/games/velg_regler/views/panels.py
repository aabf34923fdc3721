"""What Velg regler's sheets show: corrections, and the players."""

from dataclasses import dataclass

from companion.core.fields import Omittable, one_of
from companion.core.game import Panel, Roster
from companion.core.refusals import Illegal
from companion.core.text import _, ngettext
from companion.games.velg_regler import corrections, moves, seating
from companion.games.velg_regler.cards import RANKS, SUITS, read_card
from companion.games.velg_regler.match import Match, Result
from companion.games.velg_regler.rule_cards import RULE_IDS, Rule
from companion.games.velg_regler.views import what_beats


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
class Loss:
    game: Result
    seat: int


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


def players(match: Match) -> Roster:
    losses = (ngettext("%(count)s loss", "%(count)s losses", int(n)) for n in match.losses())
    return Roster(
        order=match.order,
        present=match.seated,
        notes=dict(enumerate(losses)),
        may_change=match.between_games and not match.finished,
        no_room=seating.no_room_to_join(match),
        options=match.options,
        limits=seating.limit_in_words(match.options.card_seconds),
    )


def all_losses(match: Match) -> list[Loss]:
    return [Loss(game, seat) for game in reversed(match.results) for seat in sorted(game.losers)]


def loss(match: Match, game: int, player: int) -> Loss:
    return Loss(corrections.lost_game(match, game, player), player)


PANELS: dict[str, Panel[Match]] = {
    "how": Panel(),
    "mend": Panel(),
    "more": Panel(),
    "judge": Panel(
        what_beats.view,
        suit=Omittable(one_of(*SUITS)),
        rank=Omittable(one_of(*RANKS)),
        card=Omittable(read_card),
        known=Omittable(read_card),
    ),
    "rules": Panel(),
    "rule": Panel(wrong_rule, rule=one_of(*RULE_IDS)),
    "turn": Panel(),
    "misdeal": Panel(misdeal, game=moves.game),
    "games": Panel(),
    "game": Panel(corrections.past_game, game=moves.game),
    "losses": Panel(all_losses),
    "loss": Panel(loss, game=moves.game, player=moves.seat),
    "players": Panel(players),
}
