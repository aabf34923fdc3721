"""What a phone is told of a game in advance, so that static/js/games/velg-regler/ can play on."""

from dataclasses import dataclass

from companion.core.clock import Limits
from companion.core.text import Text, _
from companion.games.velg_regler.cards import LETTERS
from companion.games.velg_regler.match import HalfCard, Match
from companion.games.velg_regler.rule_cards import REVERS, rules_of


@dataclass(frozen=True)
class Facts:
    """Most are the fields of Match, as plain values."""

    round: int
    over: bool
    finished: bool
    first_card: bool
    opener: int
    due: int
    dealt: tuple[int, ...]
    out: list[int]
    safe: list[int]
    held: tuple[int, ...]
    all_entered: bool
    half_card: HalfCard | None
    top: str | None
    rules: list[str]
    revers_used: bool
    losses: list[int]
    penalties: list[float]
    turn: int | None
    limits: Limits | None
    # These do not change in the course of a game.
    order: tuple[int, ...]
    seated: tuple[int, ...]
    hand_size: int
    pairs: list[list[str]]
    judged: bool
    last_standing: bool
    limits_at_start: Limits | None
    timed: bool = True


WORDS = {
    "game": _("Game %(number)s"),
    "addTo": _("Add it to game %(number)s"),
    "starts": _("Game %(number)s starts"),
    "deal": _("Deal %(cards)s cards each. %(name)s opens with any card."),
    "turn": _("%(name)s to play"),
    "cannot": _("%(name)s cannot beat it"),
    "nobody": _("Nobody loses game %(number)s"),
    "loses": _("%(name)s loses game %(number)s"),
    "lose": _("%(names)s lose game %(number)s"),
    "nobodyInAll": _("Nobody loses the evening"),
    "losesInAll": _("%(name)s loses the evening"),
    "loseInAll": _("%(names)s lose the evening"),
    "ends": _("The evening ends"),
    "played": _("%(card)s played"),
    "with": _("%(card)s with %(rule)s"),
    "asked1": _("1st"),
    "asked2": _("2nd"),
    "asked3": _("3rd"),
    "asked4": _("4th"),
    "asked5": _("5th"),
    "asked6": _("6th"),
    "noRule": _("No rule yet. The second card needs one."),
    "oneRule": _("So far, cards are compared by %(first)s alone."),
    "compare": _("Compare %(first)s first, then %(rest)s."),
    "then": _(", then "),
    "playedOut": _("Every card is played"),
    "hope": _("An unused rule or Revers might still save them."),
    "hopeRule": _("An unused rule might still save them."),
    "hopeRevers": _("Revers might still save them."),
    "noHope": _("Every rule card is spent."),
}
_FOR_JUDGED_PLAY = {
    "tapCard": _("Tap the card’s suit and number."),
    "tapAny": _("A new rule first, if any. Then suit and number."),
    "tapSuit": _("Now its suit."),
    "tapRank": _("Now its number."),
    **LETTERS,
}


def words(match: Match) -> dict[str, Text]:
    always = WORDS | {f"about.{side.id}": pair.about for pair in match.pairs for side in pair.sides}
    if not match.judged:
        return always
    titles = {
        rule.id: Text("%(title)s", {"title": rule.side.title}) for rule in rules_of(match.pairs)
    }
    return {**always, **_FOR_JUDGED_PLAY, **titles, REVERS: _("Revers")}


def facts_of(match: Match) -> Facts:
    seconds = match.options.card_seconds
    limits = Limits(seconds, None) if seconds else None
    return Facts(
        round=match.number,
        over=match.over or match.finished,
        finished=match.finished,
        first_card=match.at_first_card,
        opener=match.opener,
        due=match.due,
        dealt=match.dealt,
        out=sorted(match.out),
        safe=sorted(match.safe),
        held=match.held,
        all_entered=match.all_entered,
        half_card=match.half_card,
        top=match.top.code if match.top else None,
        rules=[rule.id for rule in match.rules],
        revers_used=match.revers_used,
        losses=[int(losses) for losses in match.losses()],
        penalties=list(match.penalties),
        turn=match.on_clock,
        limits=limits if match.clock else None,
        order=match.order,
        seated=match.seated,
        hand_size=match.hand_size,
        pairs=[[side.id for side in pair.sides] for pair in match.pairs],
        judged=match.judged,
        last_standing=match.options.ending == "last-standing",
        limits_at_start=limits,
    )
