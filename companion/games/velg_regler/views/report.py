"""A table of Velg regler written out: as the public state, and as a score sheet."""

from companion.core.sheet import Row, Section, Sheet
from companion.core.text import _
from companion.games.velg_regler.match import Match


def summary(match: Match) -> dict[str, object]:
    return {
        "phase": "finished" if match.finished else "over" if match.over else "playing",
        "game_number": match.number,
        "rules": [rule.id for rule in match.rules],
        "revers_used": match.revers_used,
        "top": match.top and match.top.code,
        "turn": match.turn,
        "hands": match.hands and list(match.hands),
        "out": sorted(match.out),
        "seated": list(match.seated),
        "card_seconds": match.options.card_seconds,
        "judged": match.judged,
        "paused": bool(match.clock and match.clock.paused),
        "losses": [int(losses) for losses in match.losses()],
        "penalties": match.penalties,
    }


def sheet(match: Match) -> Sheet:
    seats = range(len(match.names))
    games = tuple(
        Row(
            _("Game %(number)s", number=game.number),
            tuple(int(seat in game.losers) for seat in seats),
        )
        for game in match.results
    )
    totals = [Row(_("Losses"), match.losses())]
    if match.ledger.bookings:
        totals.append(Row(_("Penalties"), match.penalties))
    rounds = (Section(_("Games lost"), games),) if games else ()
    return Sheet(match.names, rounds, Section(_("The evening"), tuple(totals)))
