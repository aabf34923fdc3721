"""Playing a game of Velg regler (V4 to V11)."""

from dataclasses import replace

from companion.core.clock import Clock
from companion.core.moves import stop_card_time
from companion.core.refusals import Illegal
from companion.core.state import Action, Call, Calls, Outcome
from companion.core.text import Text, _
from companion.games.velg_regler.cards import DECK, Card
from companion.games.velg_regler.judge import turned, with_rule
from companion.games.velg_regler.match import HalfCard, Match
from companion.games.velg_regler.rule_cards import REVERS


def bring_in(match: Match, action: Action, rule: str, same_card_ms: int = 0) -> Outcome[Match]:
    changed = _with_rule_card(match, rule)
    if match.at_first_card:  # That one takes no rule (V4), so it has gone by without a tap.
        changed = replace(changed, all_entered=False).with_card_laid()
    changed, calls = _unentered_card(changed, action, same_card_ms, has_rule=True)
    return Outcome(changed, _("New rule: %(rule)s", rule=match.rule(rule).side.claim), calls)


def revers(match: Match, action: Action, same_card_ms: int = 0) -> Outcome[Match]:
    changed = _with_rule_card(match, REVERS)
    changed, calls = _unentered_card(changed, action, same_card_ms, has_rule=True)
    return Outcome(changed, _("Revers"), (Call(_("Revers! Every rule is turned over.")), *calls))


def unknown_card(match: Match, action: Action, same_card_ms: int = 0) -> Outcome[Match]:
    match.check_playing()
    changed, calls = _unentered_card(match, action, same_card_ms, has_rule=False)
    if match.at_first_card:  # A rule that follows is the second card's, however soon.
        changed = replace(changed, half_card=None)
    return Outcome(changed, _("Next card"), calls)


def play(match: Match, action: Action, card: str, rule: str | None = None) -> Outcome[Match]:
    match.check_playing()
    played = DECK[card]
    if played in match.played:
        raise Illegal(_("%(card)s has been played already.", card=played.text))
    if rule and match.at_first_card:
        raise Illegal(_("The first card is free and takes no rule."))
    changed = _with_rule_card(match, rule) if rule else match
    calls = _check_beats(match, changed, played, match.top) if match.top else ()
    changed = replace(changed, top=played, played=match.played | {played})
    changed, overtime = _card_fell(changed, action)
    return Outcome(changed, _play_deed(match, played, rule), calls + overtime)


def judged_play(match: Match, action: Action, on: bool) -> Outcome[Match]:
    if not (on or match.at_first_card):  # From here on, cards fall without a tap.
        match = replace(match, top=None, all_entered=False)
    deed = _("The app checks every card") if on else _("Only the rules are entered")
    return Outcome(replace(match, judged=on), deed)


def lose(match: Match, action: Action, player: int) -> Outcome[Match]:
    match.check_in_play(player)
    match = replace(match, out=match.out | {player})
    if match.options.ending == "first-loser" or len(match.out) == len(match.dealt) - 1:
        match = match.ended()
    elif player == match.due:
        clock = match.clock and match.clock.next_card(action.t)
        match = replace(match, clock=clock).with_turn_passed()
    deed = _("%(name)s cannot beat it", name=match.names[player])
    return Outcome(_unless_played_out(match, action), deed)


def all_played(match: Match, action: Action) -> Outcome[Match]:
    match.check_playing()
    match.check_begun()
    return Outcome(match.ended(), _("Every card is played"))


def next_game(match: Match, action: Action, if_over: bool = False) -> Outcome[Match]:
    if if_over and not match.over:
        raise Illegal(_("Game %(number)s is not over.", number=match.number))
    return Outcome(match.with_next_game(), _("Game %(number)s starts", number=match.number + 1))


def end_evening(match: Match, action: Action) -> Outcome[Match]:
    if not match.between_games:
        raise Illegal(_("Game %(number)s is not over.", number=match.number))
    if not match.results:
        raise Illegal(_("No game has been played yet."))
    return Outcome(replace(match, finished=True), _("The evening ends"))


def _with_rule_card(match: Match, rule_id: str) -> Match:
    match.check_playing()
    if rule_id == REVERS:
        if match.revers_used:
            raise Illegal(_("Revers is spent for this game."))
        if not match.rules:
            raise Illegal(_("Revers needs a rule in force."))
        letters = frozenset(rule.pair.letter for rule in match.rules)
        return replace(match, rules=turned(match.rules), turned=letters, came=(*match.came, REVERS))
    rule = match.rule(rule_id)
    match.check_unused(rule)
    return replace(match, rules=with_rule(match.rules, rule), came=(*match.came, rule.pair.letter))


def _check_beats(before: Match, after: Match, card: Card, top: Card) -> Calls:
    """Refuses what surely breaks V5 or V6, and leaves the table's own rules to the table."""
    if after is not before and before.judge(card, top, before.rules).beats:
        raise Illegal(
            _("No rule is needed: %(card)s beats %(top)s already.", card=card.text, top=top.text)
        )
    verdict = after.judge(card, top, after.rules)
    values = {"card": card.text, "top": top.text, "reason": verdict.reason}
    if verdict.beats is None:
        return (Call(verdict.text),)
    if not verdict.beats:
        raise Illegal(_("%(card)s does not beat %(top)s: %(reason)s.", **values))
    return (Call(_("%(card)s beats %(top)s: %(reason)s.", **values)),)


def _play_deed(match: Match, card: Card, rule: str | None) -> Text:
    if rule is None:
        return _("%(card)s played", card=card.text)
    return _("%(card)s with %(rule)s", card=card.text, rule=match.title(rule))


def _unentered_card(
    match: Match, action: Action, same_card_ms: int, has_rule: bool
) -> tuple[Match, Calls]:
    half = match.half_card
    if half and half.has_rule != has_rule and action.t - half.t < same_card_ms:
        # The turn has moved on already. Its time starts now that the whole play is known.
        clock = match.clock and match.clock.next_card(action.t)
        return replace(match, clock=clock, half_card=None), (Call(_("One card, with its rule.")),)
    match, overtime = _card_fell(replace(match, top=None, all_entered=False), action)
    return replace(match, half_card=HalfCard(has_rule, action.t)), overtime


def _card_fell(match: Match, action: Action) -> tuple[Match, Calls]:
    """The clock, if the table has one, starts with the first card of a game."""
    overtime: Calls = ()
    if match.clock:
        match, overtime = stop_card_time(match, action, match.due)
    elif match.options.card_seconds:
        match = replace(match, clock=Clock(match.options.card_seconds, None, action.t))
    return _unless_played_out(match.with_card_laid(), action), overtime


def _unless_played_out(match: Match, action: Action) -> Match:
    """The board's clock stops at the last card of all. A script's actions are timed regardless."""
    return match if match.cards_left or not action.from_a_pad else replace(match, clock=None)
