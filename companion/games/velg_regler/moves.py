"""The vocabulary of Velg regler: each type of action, its fields and its move."""

from companion.core.clock import Hands
from companion.core.fields import Distinct, ListOf, Omittable, Whole, one_of, switch
from companion.core.moves import shared_moves
from companion.core.names import read_name
from companion.core.record import MAX_ACTIONS
from companion.core.state import Move
from companion.games.velg_regler import corrections, playing, seating
from companion.games.velg_regler.cards import read_card
from companion.games.velg_regler.match import Match
from companion.games.velg_regler.options import read_card_seconds
from companion.games.velg_regler.rule_cards import REVERS, RULE_IDS

game = Whole(1, MAX_ACTIONS + 1)
seat = Whole(0, seating.MOST_PEOPLE - 1)
rule, rule_card = one_of(*RULE_IDS), one_of(*RULE_IDS, REVERS)
window = Omittable(Whole(0, 60_000))

MOVES: dict[str, Move[Match]] = {
    "rule": Move(playing.bring_in, Hands.NEXT, rule=rule, same_card_ms=window),
    "revers": Move(playing.revers, Hands.NEXT, same_card_ms=window),
    "unknown_card": Move(playing.unknown_card, Hands.NEXT, same_card_ms=window),
    "play": Move(playing.play, Hands.NEXT, card=read_card, rule=Omittable(rule_card)),
    "judged_play": Move(playing.judged_play, on=switch),
    "lose": Move(playing.lose, player=seat),
    "all_played": Move(playing.all_played),
    "next_game": Move(playing.next_game, if_over=Omittable(switch)),
    "end_evening": Move(playing.end_evening),
    "correct_rule": Move(corrections.correct_rule, rule=rule),
    "remove_rule": Move(corrections.remove_rule, rule=rule_card, instead=Omittable(rule)),
    "set_turn": Move(corrections.set_turn, Hands.CANCEL, player=seat),
    "misdeal": Move(corrections.misdeal),
    "move_loss": Move(corrections.move_loss, game=game, player=seat, to=seat),
    "add_loss": Move(corrections.add_loss, game=game, player=seat),
    "strike_loss": Move(corrections.strike_loss, game=game, player=seat),
    "join": Move(seating.join, name=read_name),
    "sit_out": Move(seating.sit_out, player=seat),
    "come_back": Move(seating.come_back, player=seat),
    "swap_seats": Move(seating.swap_seats, players=Distinct(ListOf(seat, 2, 2))),
    "time_limits": Move(seating.time_limits, card_seconds=read_card_seconds),
    **shared_moves(seating.MOST_PEOPLE),
}
