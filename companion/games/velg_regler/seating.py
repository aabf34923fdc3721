"""What changes between games: who plays, in which order, and with how much time."""

from dataclasses import replace

from companion.core.names import caseless, check_unused
from companion.core.refusals import Illegal
from companion.core.state import Action, Outcome
from companion.core.text import Text, _, ngettext
from companion.games.velg_regler.match import Match

FEWEST_PLAYERS, MOST_PLAYERS = 2, 8
MOST_PEOPLE = 12  # with those who sit out
_FULL = _("At most %(most)s can play at a time.", most=MOST_PLAYERS)


def join(match: Match, action: Action, name: str) -> Outcome[Match]:
    _check_between_games(match)
    if reason := no_room_to_join(match):
        raise Illegal(reason)
    check_unused(name, match.names, "name")
    grown = replace(
        match,
        names=(*match.names, name),
        order=(*match.order, len(match.names)),
        # With the name, as after an Undo somebody else can get this seat.
        persons=(*match.persons, f"{len(match.names)}+{caseless(name)}"),
        held=(*match.held, 0),
    )
    return Outcome(_reseated(grown), _("%(name)s arrives", name=name))


def sit_out(match: Match, action: Action, player: int) -> Outcome[Match]:
    _check_between_games(match)
    name = match.names[player]
    if player in match.sitting_out:
        raise Illegal(_("%(name)s is away.", name=name))
    if len(match.seated) == FEWEST_PLAYERS:
        raise Illegal(_("A game needs two players."))
    changed = replace(match, sitting_out=match.sitting_out | {player})
    return Outcome(_reseated(changed), _("%(name)s leaves", name=name))


def come_back(match: Match, action: Action, player: int) -> Outcome[Match]:
    name = match.names[player]
    if player not in match.sitting_out:
        raise Illegal(_("%(name)s is playing already.", name=name))
    _check_between_games(match)
    if len(match.seated) == MOST_PLAYERS:
        raise Illegal(_FULL)
    changed = replace(match, sitting_out=match.sitting_out - {player})
    return Outcome(_reseated(changed), _("%(name)s is back", name=name))


def swap_seats(match: Match, action: Action, players: tuple[int, int]) -> Outcome[Match]:
    _check_between_games(match)
    first, second = players
    order = tuple({first: second, second: first}.get(seat, seat) for seat in match.order)
    return Outcome(
        _reseated(replace(match, order=order)),
        _("%(names)s swap seats", names=[match.names[seat] for seat in players]),
    )


def time_limits(match: Match, action: Action, card_seconds: int) -> Outcome[Match]:
    _check_between_games(match)
    options = replace(match.options, card_seconds=card_seconds)
    return Outcome(replace(match, options=options), limit_in_words(card_seconds))


def limit_in_words(seconds: int) -> Text:
    if not seconds:
        return _("No card clock")
    return ngettext("%(count)s second for a card", "%(count)s seconds for a card", seconds)


def no_room_to_join(match: Match) -> Text | None:
    if len(match.names) == MOST_PEOPLE:
        return _("A table holds at most %(most)s people.", most=MOST_PEOPLE)
    return _FULL if len(match.seated) == MOST_PLAYERS else None


def _check_between_games(match: Match) -> None:
    if not match.between_games:
        raise Illegal(_("This can be changed between games."))


def _reseated(match: Match) -> Match:
    """A game that is over keeps its players. One that has not begun takes the new ones."""
    return match if match.over else match.dealt_again()
