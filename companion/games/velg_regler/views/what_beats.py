"""What beats it? Every card of the deck, judged against one top card."""

from dataclasses import dataclass

from companion.core.text import Text
from companion.games.velg_regler.cards import DECK, Card
from companion.games.velg_regler.judge import Verdict, turned, with_rule
from companion.games.velg_regler.match import Match
from companion.games.velg_regler.rule_cards import REVERS
from companion.games.velg_regler.views.board import KEYS, CardKeys


@dataclass(frozen=True)
class Answer:
    kind: (
        str  # it "beats", is "saved" by a rule card, is "open" to the table's own rule, or "fails"
    )
    verdict: Verdict
    saviours: list[Text | str]


@dataclass(frozen=True)
class WhatBeats:
    suit: str | None
    rank: str | None
    top: Card | None
    known: str | None  # the top card that the table has entered
    answers: dict[str, Answer]  # by the card's code; those that are played have none
    asked: Card | None
    saviours: list[Text | str]  # every rule card that would save some card
    keys: CardKeys = KEYS


def view(
    match: Match,
    suit: str | None = None,
    rank: str | None = None,
    card: str | None = None,
    known: str | None = None,
) -> WhatBeats:
    """`known` is the table's top card when the suit and rank were picked. A newer one wins."""
    entered = match.top.code if match.top else None
    if entered != known:
        suit, rank = (match.top.suit, match.top.rank) if match.top else (None, None)
    top = DECK[rank + suit] if suit and rank else None
    gone = match.played | {top}
    answers = {
        code: _answer(match, each, top) for code, each in DECK.items() if top and each not in gone
    }
    titles = [*(rule.side.title for rule in match.unused), match.title(REVERS)]
    of_use = [title for title in titles if any(title in each.saviours for each in answers.values())]
    asked = DECK[card] if card and card in answers else None
    return WhatBeats(suit, rank, top, entered, answers, asked, of_use)


def _answer(match: Match, card: Card, top: Card) -> Answer:
    verdict = match.judge(card, top, match.rules)
    if verdict.beats is not False:
        return Answer("beats" if verdict.beats else "open", verdict, [])
    tried = {rule.id: with_rule(match.rules, rule) for rule in match.unused}
    if not match.revers_used:
        tried[REVERS] = turned(match.rules)
    beats = {rule: match.judge(card, top, rules).beats for rule, rules in tried.items()}
    saviours = [match.title(rule) for rule in beats if beats[rule]]
    kind = "saved" if saviours else "open" if None in beats.values() else "fails"
    return Answer(kind, verdict, saviours)
