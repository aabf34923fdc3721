"""Olmen's vocabulary: every type of action, with its fields."""

from functools import cache

from companion.core.clock import Hands
from companion.core.fields import (
    Distinct,
    ListOf,
    Nullable,
    Omittable,
    Stamped,
    Whole,
    points,
    switch,
    words,
)
from companion.core.moves import read_target, shared_moves
from companion.core.names import read_name
from companion.core.state import Move
from companion.games.olmen import corrections, counts, ending, play, players, seating
from companion.games.olmen.deal import DECK_POINTS, TRICKS
from companion.games.olmen.evening import Evening
from companion.games.olmen.options import MAX_DEALS, read_card_seconds, read_deal_minutes

value = Whole(1, 12)
deal = Whole(1, MAX_DEALS)
trick = Whole(1, TRICKS)
stamp = Stamped(switch)


def _note(value: object) -> str:
    return "" if value == "" else words(120)(value)


@cache
def moves(seats: int) -> dict[str, Move[Evening]]:
    seat = Whole(0, seats - 1)
    sums = ListOf(Whole(0, DECK_POINTS), seats, seats)
    two_seats = Distinct(ListOf(seat, 2, 2))
    return {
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
        "remove_card": Move(seating.remove_card, target=read_target),
        "insert_card": Move(
            seating.insert_card, target=read_target, value=value, behind=Omittable(switch)
        ),
        "reseat": Move(seating.reseat, deal=deal, trick=trick, player=Omittable(seat)),
        "keep_seats": Move(seating.keep_seats, deal=deal, trick=trick),
        "set_leader": Move(corrections.set_leader, deal=deal, trick=trick, player=seat),
        "award_trick": Move(
            corrections.award_trick, deal=deal, trick=trick, player=seat, keep_piles=stamp
        ),
        "count_piles": Move(counts.count_piles, deal=deal, piles=sums),
        "count_leftovers": Move(counts.count_leftovers, deal=deal, leftovers=sums),
        "appeal": Move(
            corrections.appeal,
            target=read_target,
            against=Distinct(ListOf(seat, 0, seats)),
            keep_piles=stamp,
        ),
        "adjust": Move(corrections.adjust, player=seat, points=points, note=Omittable(_note)),
        "swap_seats": Move(players.swap_seats, players=two_seats, fair_turns=stamp),
        "next_referee": Move(players.next_referee, player=seat),
        "substitute": Move(players.substitute, player=seat, name=read_name),
        "time_limits": Move(
            players.time_limits, card_seconds=read_card_seconds, deal_minutes=read_deal_minutes
        ),
        "end_evening": Move(ending.end_evening),
        "add_deals": Move(ending.add_deals),
        "vote_result": Move(ending.vote_result, winner=Nullable(seat)),
        "paper_result": Move(ending.paper_result, totals=ListOf(points, seats, seats)),
        **shared_moves(seats),
    }
