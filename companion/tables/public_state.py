"""The state as JSON, for scripts: the same from `companion replay` and over HTTP."""

from companion.core.log import Position
from companion.tables.snapshot import Snapshot


def replayed_state(position: Position) -> dict[str, object]:
    game, state = position.setup.game, position.state
    return {"game": game.id, "seq": position.seq, "players": state.names, **game.summary(state)}


def live_state(snapshot: Snapshot, now: int) -> dict[str, object]:
    clock, ballot, request = snapshot.position.state.clock, snapshot.ballot, snapshot.request
    return {
        **replayed_state(snapshot.position),
        "code": snapshot.code,
        "t": now,
        "clock": clock
        and {
            "card_ms": clock.card_elapsed(now),
            "deal_ms": clock.elapsed(now),
            "horn": clock.elapsed(now) == clock.horn,
            "interrupted": snapshot.interrupted,
        },
        "ballot": ballot and {"voted": len(ballot.voted), "restarted": ballot.restarted},
        "whistle_request": request and {"id": request.id, "player": request.seat},
        "next_table": snapshot.leads_to,
    }
