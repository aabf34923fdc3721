"""Putting a game right, without undoing all that has happened since."""

from dataclasses import replace

from companion.core.refusals import Illegal
from companion.core.state import Action, Outcome
from companion.core.text import _
from companion.games.velg_regler import playing
from companion.games.velg_regler.judge import with_rule
from companion.games.velg_regler.match import Match, Result
from companion.games.velg_regler.rule_cards import REVERS


def correct_rule(match: Match, action: Action, rule: str) -> Outcome[Match]:
    """Puts right a wrong side tapped earlier. `rule` is the side that should be in force now."""
    right = match.rule(rule)
    if right.opposite not in match.rules:
        raise Illegal(_("Only a rule in force can be corrected to its opposite."))
    return Outcome(
        replace(match, rules=with_rule(match.rules, right)),
        _("Corrected: %(rule)s", rule=right.side.claim),
    )


def remove_rule(
    match: Match, action: Action, rule: str, instead: str | None = None
) -> Outcome[Match]:
    """`instead` is the rule that should be in force now. Neither counts as a card."""
    match.check_playing()
    changed = _without_revers(match) if rule == REVERS else _without(match, rule)
    wrong = match.title(rule)
    if instead is None:
        return Outcome(changed, _("Taken out: %(rule)s", rule=wrong))
    right = match.rule(instead)
    changed.check_unused(right)
    came = tuple(each if each in changed.came else right.pair.letter for each in match.came)
    changed = replace(changed, rules=with_rule(changed.rules, right), came=came)
    if changed.turned is not None and changed.turned != match.turned:
        changed = replace(changed, turned=changed.turned | {right.pair.letter})
    return Outcome(changed, _("%(right)s, not %(wrong)s", right=right.side.title, wrong=wrong))


def set_turn(match: Match, action: Action, player: int) -> Outcome[Match]:
    """The time so far was counted for the wrong person, so it starts again."""
    match.check_in_play(player)
    name = match.names[player]
    if player == match.due:
        raise Illegal(_("%(name)s is on turn already.", name=name))
    changed = replace(
        match,
        due=player,
        opener=player if match.untouched else match.opener,
        clock=match.clock and match.clock.cancel_card_time(action.t),
        half_card=None,
    )
    return Outcome(changed, _("The turn goes to %(name)s", name=name))


def misdeal(match: Match, action: Action) -> Outcome[Match]:
    match.check_begun()
    return Outcome(
        match.dealt_again(), _("Misdeal: game %(number)s starts again", number=match.number)
    )


def move_loss(match: Match, action: Action, game: int, player: int, to: int) -> Outcome[Match]:
    result, new = lost_game(match, game, player), match.names[to]
    _check_may_lose(match, result, to)
    others = result.losers - {player}
    if game == match.number and not match.over:  # Then it also decides who plays on.
        changed = playing.lose(_with_losers(match, result, others), action, to).state
    else:
        changed = _with_losers(match, result, others | {to})
    return Outcome(
        changed,
        _(
            "%(new)s lost game %(number)s, not %(old)s",
            new=new,
            number=game,
            old=match.names[player],
        ),
    )


def add_loss(match: Match, action: Action, game: int, player: int) -> Outcome[Match]:
    result = past_game(match, game)
    _check_may_lose(match, result, player)
    return Outcome(
        _with_losers(match, result, result.losers | {player}),
        _("Added: %(name)s lost game %(number)s", name=match.names[player], number=game),
    )


def strike_loss(match: Match, action: Action, game: int, player: int) -> Outcome[Match]:
    result = lost_game(match, game, player)
    return Outcome(
        _with_losers(match, result, result.losers - {player}),
        _("Struck out: %(name)s lost game %(number)s", name=match.names[player], number=game),
    )


def lost_game(match: Match, game: int, player: int) -> Result:
    for result in match.results:
        if result.number == game and player in result.losers:
            return result
    raise Illegal(_("That person has no loss in game %(number)s.", number=game))


def past_game(match: Match, game: int) -> Result:
    for result in match.games_over:
        if result.number == game:
            return result
    raise Illegal(_("Game %(number)s is not over.", number=game))


def _check_may_lose(match: Match, result: Result, seat: int) -> None:
    name, game = match.names[seat], result.number
    if seat not in result.players:
        raise Illegal(_("%(name)s did not play in game %(number)s.", name=name, number=game))
    if seat in result.losers:
        raise Illegal(_("%(name)s has lost game %(number)s already.", name=name, number=game))


def _with_losers(match: Match, result: Result, losers: frozenset[int]) -> Match:
    if result.number == match.number:
        changed = replace(match, out=losers)
        return changed.dealt_again() if changed.untouched and not match.over else changed
    right = replace(result, losers=losers)
    return replace(match, earlier=tuple(right if old is result else old for old in match.earlier))


def _without(match: Match, rule_id: str) -> Match:
    wrong = match.rule_in_force(rule_id)
    rules = tuple(rule for rule in match.rules if rule != wrong)
    came = tuple(each for each in match.came if each != wrong.pair.letter)
    turned = match.turned and match.turned - {wrong.pair.letter}
    return replace(match, rules=rules, turned=turned, came=came)


def _without_revers(match: Match) -> Match:
    """Rules that came in after Revers were never turned, and stay as they are."""
    if match.turned is None:
        raise Illegal(_("Revers has not been played."))
    rules = tuple(
        rule.opposite if rule.pair.letter in match.turned else rule for rule in match.rules
    )
    came = tuple(each for each in match.came if each != REVERS)
    return replace(match, rules=rules, turned=None, came=came)
