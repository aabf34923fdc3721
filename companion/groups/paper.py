"""An evening that was scored on paper, as a record with a single action."""

from collections.abc import Mapping
from typing import Any

from companion.core.dates import date_at, read_date
from companion.core.fields import ListOf, Reader, one_of, points, read_fields
from companion.core.log import Log, Position
from companion.core.names import read_new_name
from companion.core.record import UNDO, Record, parse_record, read_setup
from companion.core.refusals import Malformed
from companion.core.text import _
from companion.games import GAMES
from companion.groups import offer
from companion.groups.season import Season

RESULT = "paper_result"
GAME = next(game for game in GAMES.values() if RESULT in game.moves)
_LEEWAY_MS = 24 * 3600 * 1000  # Somewhere it is tomorrow already.


def record(
    given: Mapping[str, object], season: Season, now: int, edited: Position | None = None
) -> Record:
    """It gets the group's house rules, so that they are remembered. An edit keeps its own."""
    fewest, most = GAME.seats[0], GAME.seats[-1]
    readers: dict[str, Reader[object]] = {
        "game": one_of(GAME.id),
        "date": read_date,
        "players": ListOf(read_new_name, fewest, most),
        "totals": ListOf(points, fewest, most),
    }
    fields = read_fields({"game": GAME.id, **given}, readers)
    if fields["date"][:10] > date_at(now + _LEEWAY_MS, 0)[:10]:
        raise Malformed(_("This day has not come yet."), "date")
    plain = {"game": GAME.id, "players": list(fields["players"]), "date": fields["date"]}
    options = offer.tonight(GAME, season).house_rules
    if edited:
        options = offer.house_rules(GAME, GAME.next_options(edited.state))
    setup = read_setup({**plain, "options": options}, GAMES)
    result = {"id": "paper", "t": 0, "type": RESULT, "totals": list(fields["totals"])}
    return Record(setup, (setup.read_action(result),))


def stored(text: str) -> dict[str, Any] | None:
    return as_typed(parse_record(text.encode(), GAMES))


def as_typed(night: Record) -> dict[str, Any] | None:
    """What gives `record` this night, with any adjustment or Undo. None if there was play."""
    results = [action for action in night.actions if action.type == RESULT]
    if not results:
        return None
    state = Log.replay(night).position.state
    if not state.on_paper and {action.type for action in night.actions} - {RESULT, UNDO, "rename"}:
        return None
    totals = state.totals if state.on_paper else results[-1].fields["totals"]
    return {
        "date": (night.setup.date or "")[:10],
        "players": list(state.names),
        "totals": list(map(str, totals)),
    }
