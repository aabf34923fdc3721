"""Olmen's vocabulary: every type of action, with its fields."""

from companion.core.fields import (
    Omittable,
    Ticked,
    blank_as_zero,
    distinct,
    list_of,
    nullable,
    points,
    switch,
    whole,
    words,
)
from companion.core.moves import read_target, shared_moves
from companion.core.state import Move
from companion.games.olmen import corrections, ending, play
from companion.games.olmen.deal import DECK_POINTS, TRICKS
from companion.games.olmen.evening import Evening
from companion.games.olmen.options import MAX_DEALS, SEATS

seat = whole(0, SEATS - 1)
value = whole(1, 12)
deal = whole(1, MAX_DEALS)
trick = whole(1, TRICKS)
sums = list_of(blank_as_zero(whole(0, DECK_POINTS)), SEATS, SEATS)


def _note(value: object) -> str:
    return "" if value == "" else words(120)(value)


MOVES: dict[str, Move[Evening]] = {
    "duel": Move(play.duel, player=seat, opponent=seat),
    "partners": Move(play.partners, players=Ticked(distinct(list_of(seat, 2, 2)))),
    "start_deal": Move(play.start_deal),
    "card": Move(play.card, value=value, player=Omittable(seat)),
    "unknown_card": Move(play.card, player=Omittable(seat)),
    "trick_winner": Move(play.trick_winner, player=seat),
    "light_scoring": Move(play.light_scoring, on=switch),
    "redeal": Move(play.redeal),
    "end_deal": Move(play.end_deal, leftovers=sums),
    "amend": Move(corrections.amend, target=read_target, value=value),
    "set_leader": Move(corrections.set_leader, deal=deal, trick=trick, player=seat),
    "award_trick": Move(corrections.award_trick, deal=deal, trick=trick, player=seat),
    "count_piles": Move(corrections.count_piles, deal=deal, piles=sums),
    "appeal": Move(
        corrections.appeal, target=read_target, against=Ticked(distinct(list_of(seat, 0, SEATS)))
    ),
    "adjust": Move(corrections.adjust, player=seat, points=points, note=Omittable(_note)),
    "end_evening": Move(ending.end_evening),
    "add_deals": Move(ending.add_deals),
    "vote_result": Move(ending.vote_result, winner=nullable(seat)),
    **shared_moves(SEATS),
}
