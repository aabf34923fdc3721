"""Olmen's vocabulary: every type of action, with its fields."""

from companion.core.clock import Hands
from companion.core.fields import (
    Distinct,
    ListOf,
    Nullable,
    Omittable,
    Stamped,
    Whole,
    minus_points,
    points,
    switch,
    words,
)
from companion.core.moves import read_target, shared_moves
from companion.core.names import read_name
from companion.core.state import Move
from companion.games.olmen import corrections, counts, ending, layout, play, seating
from companion.games.olmen.deal import DECK_POINTS, TRICKS
from companion.games.olmen.evening import Evening
from companion.games.olmen.options import MAX_DEALS, SEATS, read_card_seconds, read_deal_minutes

value = Whole(1, 12)
deal = Whole(1, MAX_DEALS)
trick = Whole(1, TRICKS)
stamp = Stamped(switch)
fewest, most = SEATS[0], SEATS[-1]
seat = Whole(0, most - 1)
sums = ListOf(Whole(0, DECK_POINTS), fewest, most)
two_seats = Distinct(ListOf(seat, 2, 2))


def _note(value: object) -> str:
    return "" if value == "" else words(120)(value)


MOVES: dict[str, Move[Evening]] = {
    "duel": Move(play.duel, player=seat, opponent=seat),
    "partners": Move(play.partners, players=two_seats),
    "start_deal": Move(play.start_deal, Hands.NEXT),
    "card": Move(play.card, Hands.NEXT, value=value, player=Omittable(seat)),
    "unknown_card": Move(play.card, Hands.NEXT, player=Omittable(seat)),
    "trick_winner": Move(play.trick_winner, Hands.NEXT, player=seat),
    "light_scoring": Move(play.light_scoring, on=switch),
    "redeal": Move(play.redeal),
    "end_deal": Move(play.end_deal, leftovers=sums, returned=stamp),
    "amend": Move(corrections.amend, target=read_target, value=value, keep_piles=stamp),
    "remove_card": Move(layout.remove_card, target=read_target),
    "insert_card": Move(
        layout.insert_card, target=read_target, value=value, behind=Omittable(switch)
    ),
    "reseat": Move(layout.reseat, deal=deal, trick=trick, player=Omittable(seat)),
    "keep_seats": Move(layout.keep_seats, deal=deal, trick=trick),
    "set_leader": Move(corrections.set_leader, deal=deal, trick=trick, player=seat),
    "award_trick": Move(
        corrections.award_trick, deal=deal, trick=trick, player=seat, keep_piles=stamp
    ),
    "count_piles": Move(counts.count_piles, deal=deal, piles=sums),
    "count_leftovers": Move(counts.count_leftovers, deal=deal, leftovers=sums),
    "appeal": Move(
        corrections.appeal,
        target=read_target,
        against=Distinct(ListOf(seat, 0, most)),
        keep_piles=stamp,
    ),
    "adjust": Move(corrections.adjust, player=seat, points=points, note=Omittable(_note)),
    "join": Move(
        seating.join, name=read_name, seat=Omittable(seat), carried=Omittable(minus_points)
    ),
    "sit_out": Move(seating.sit_out, player=seat),
    "come_back": Move(seating.come_back, player=seat),
    "swap_seats": Move(seating.swap_seats, players=two_seats, fair_turns=stamp, fair_hands=stamp),
    "next_referee": Move(seating.next_referee, player=seat, fair_hands=stamp),
    "substitute": Move(seating.substitute, player=seat, name=read_name),
    "time_limits": Move(
        seating.time_limits, card_seconds=read_card_seconds, deal_minutes=read_deal_minutes
    ),
    "end_evening": Move(ending.end_evening),
    "add_deals": Move(ending.add_deals),
    "vote_result": Move(ending.vote_result, winner=Nullable(seat)),
    "paper_result": Move(ending.paper_result, totals=ListOf(points, fewest, most)),
    **shared_moves(most),
}
