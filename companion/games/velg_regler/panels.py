"""What Velg regler's dialogs show: the judge on request, and corrections."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from companion.core.fields import mapping
from companion.core.text import Text, _
from companion.games.velg_regler import board
from companion.games.velg_regler.cards import DECK, Card, read_card
from companion.games.velg_regler.judge import Verdict, turned, with_rule
from companion.games.velg_regler.match import Match

Query = Mapping[str, object]


@dataclass(frozen=True)
class Answer:
    verdict: Verdict
    saviours: list[Text | str] | None  # None unless asked for: finding them is the game


def saviours(match: Match, card: Card, top: Card) -> list[Text | str]:
    """The rule cards still to be had that would make this card win."""
    tried = [(rule.side.title, with_rule(match.rules, rule)) for rule in match.unused]
    if not match.revers_used:
        tried.append((_("Revers"), turned(match.rules)))
    return [title for title, rules in tried if match.judge(card, top, rules).beats]


def verdict(match: Match, query: Query) -> Answer | None:
    """None for as long as a suit or a number is still to be picked."""
    card, top = _picked(query, "card"), _picked(query, "top")
    if card is None or top is None:
        return None
    hints = saviours(match, card, top) if "hint" in query else None
    return Answer(match.judge(card, top, match.rules), hints)


def _picked(query: Query, name: str) -> Card | None:
    parts = mapping(query.get(name, {}))
    return DECK[read_card("".join(map(str, parts.values())))] if len(parts) == 2 else None


PANELS: dict[str, Callable[[Match, Query], object]] = {
    "judge": lambda match, _query: board.view(match),
    "verdict": verdict,
    "wrong-side": lambda match, _query: match.rules,
}
