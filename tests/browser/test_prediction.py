"""What a phone predicts from a board and its taps is what the server then draws."""

import random
from contextlib import suppress

import pytest

from companion.core.refusals import Illegal
from companion.drawing.addresses import as_form
from companion.drawing.contract import contract_of
from companion.drawing.language import ENGLISH
from companion.games.olmen.ranking import ORDERS
from companion.games.velg_regler.rule_cards import RULE_IDS
from companion.tables import keys
from tests.support.records import ROOT, Script, velg

COMPARE = (ROOT / "tests" / "browser" / "compare_predictions.js").read_text()


def olmen_tap(chance, state):
    seat = chance.choice([seat for seat in range(5) if seat != state.options.referee(state.round)])
    rare = [
        {"type": "trick_winner", "player": seat},
        {"type": "unknown_card"},
        {"type": "start_deal"},
    ]
    open_trick = state.deal.trick.plays if state.deal else ()
    rare += [{"type": "amend", "target": each.id, "value": 7} for each in open_trick[-1:]]
    return chance.choice([{"type": "card", "value": chance.randint(1, 12)}] * 12 + rare)


def any_tap(chance, position, own_tap):
    if chance.random() < 0.8:
        return own_tap(chance, position.state)
    booked = [each.id for each in position.state.ledger.bookings[-1:]] or ["none"]
    return chance.choice(
        [
            *({"type": kind} for kind in ("undo", "undo", "pause", "resume", "cancel_time")),
            {
                "type": "penalty",
                "player": chance.randrange(len(position.state.names)),
                "reason": "other",
            },
            {"type": "waive", "target": booked[0]},
        ]
    )


def boards_and_taps(api, clock, script, own_tap, seed, count):
    """Each board as the referee gets it, with the tap that was made on it and those refused."""
    seat, chance, played = api.open(script), random.Random(seed), []
    table = api.tables.find(seat.code)
    for _tap in range(count):
        position, refused = table.snapshot.position, []
        contract = str(contract_of(table.snapshot, ENGLISH, "holder"))
        thinking = chance.choice([300, 4000, 4000, 19_000])
        clock.advance(thinking)
        while table.snapshot.position is position and len(refused) < 99:
            action = any_tap(chance, position, own_tap)
            move = position.setup.moves.get(action["type"])
            sent = {
                "id": f"t{position.seq}",
                "t": table.now(),
                "ready": chance.choice([thinking] * 3 + [700]),
                "timed": table.snapshot.brief.facts.timed and position.state.on_clock is not None,
            }
            tap = {**sent, "body": as_form(action), "hands": move and move.hands}
            refused.append(tap)
            with suppress(Illegal):
                table.act(keys.digest(seat.key), {**action, **sent})
        if table.snapshot.position is position:
            break
        played.append({"contract": contract, "tap": refused.pop(), "refused": refused})
    return seat, played


def check(api, phones, clock, script, own_tap, seed, count=90):
    seat, played = boards_and_taps(api, clock, script, own_tap, seed, count)
    result = phones.referee(seat).evaluate(COMPARE, played)
    assert result["faults"] == []
    assert result["compared"] > 2 * len(played)
    return result


@pytest.mark.parametrize(("seed", "order"), list(enumerate(ORDERS)))
def test_olmen(api, phones, clock, seed, order):
    more = [
        {},
        {"trump_changes": "deal"},
        {"penalties": "subtract", "deal_minutes": 3},
        {"carried": [0, -6.5, 0, 0, 0], "card_seconds": 0},
    ]
    script = Script(order=order, **more[seed]).do("light_scoring", on=seed == 1, after=0)
    assert check(api, phones, clock, script, olmen_tap, seed)["furthest"] >= 20


def velg_tap(chance, state):
    one_card = {"same_card_ms": 4000}
    return chance.choice(
        [
            *({"type": "rule", "rule": chance.choice(RULE_IDS[:12]), **one_card},) * 3,
            *({"type": "unknown_card", **one_card},) * 6,
            {"type": "revers", **one_card},
            {"type": "lose", "player": chance.randrange(len(state.names))},
            {"type": "next_game", "if_over": True},
            {"type": "end_evening"},
        ]
    )


@pytest.mark.parametrize(
    "options", [{}, {"card_seconds": 5, "ending": "last-standing", "pairs_off": ["E"]}], ids=str
)
def test_velg_regler(api, phones, clock, options):
    script = velg(penalty_button=True, **options)
    assert check(api, phones, clock, script, velg_tap, seed=1)["furthest"] >= 8
