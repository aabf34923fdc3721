"""The phone's prediction in judged play, with changed seats, and up to the last card of all."""

from contextlib import suppress

from companion.core.refusals import Illegal
from companion.core.state import Action
from companion.games.velg_regler import playing
from companion.games.velg_regler.cards import DECK
from companion.games.velg_regler.rule_cards import REVERS, RULE_IDS
from tests.browser.test_prediction import check
from tests.support.records import NAMES, velg

NEXT_GAME = {"type": "next_game", "if_over": True}


def legal_card(chance, match):
    """The phone does not judge, so it is given only cards that the rules take."""
    for _try in range(200):
        card, rule = chance.choice(list(DECK)), chance.choice([None, REVERS, *RULE_IDS[:12]])
        with suppress(Illegal):
            playing.play(match, Action("", 0, "play", {}), card, rule)
            return {"type": "play", "card": card} | ({"rule": rule} if rule else {})
    return NEXT_GAME if match.over else {"type": "lose", "player": match.due}


def test_judged_play_at_a_table_that_has_changed(api, phones, clock):
    script = velg(NAMES[:4], judged=True, card_seconds=5, ending="last-standing")
    script.do("swap_seats", players=[0, 2], after=0).do("sit_out", player=1, after=0)
    assert check(api, phones, clock, script, legal_card, seed=1, count=70)["furthest"] >= 8


def test_games_that_are_played_out(api, phones, clock):
    def next_card(chance, match):
        if match.over:
            return NEXT_GAME
        done = not match.cards_left and chance.random() < 0.5
        return {"type": "all_played"} if done else {"type": "unknown_card", "same_card_ms": 4000}

    script = velg(NAMES[:2], card_seconds=5)
    assert check(api, phones, clock, script, next_card, seed=1, count=70)["furthest"] >= 20
