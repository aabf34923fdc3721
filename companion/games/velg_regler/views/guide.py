"""For Velg regler's pages: the rule cards, and a table's house rules in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.core.rulebook import Choice, choices
from companion.core.text import Text, _, ngettext
from companion.games.velg_regler.match import Match
from companion.games.velg_regler.options import Options
from companion.games.velg_regler.rule_cards import PAIRS, Pair, Rule, rules_of


@dataclass(frozen=True)
class Guide:
    pairs: tuple[Pair, ...]
    deck: list[Rule]
    choices: list[Choice]


def view(match: Match | None) -> Guide:
    options = match.options if match else Options()
    made = choices(_in_words(options), usual=_in_words(Options()))
    return Guide(PAIRS, rules_of(options.pairs()), made)


def _in_words(options: Options) -> Iterator[tuple[str, Text]]:
    if options.ace == "high":
        yield "V2", _("The ace is high: above the king, and even.")
    else:
        yield "V2", _("The ace is low: below the 2, and odd.")
    for pair in PAIRS:
        sides = options.own_pairs.get(pair.letter) or [side.title for side in pair.sides]
        named = {"letter": pair.letter, "one": sides[0], "other": sides[1]}
        if pair.letter in options.pairs_off:
            yield "V2", _("Pair %(letter)s is switched off: %(one)s / %(other)s.", **named)
        elif pair.letter in options.own_pairs:
            yield "V2", _("Pair %(letter)s is in your own words: %(one)s / %(other)s.", **named)
    if options.ending == "first-loser":
        yield "V8", _("The first to lose ends the game.")
    else:
        yield "V8", _("Whoever loses drops out, and the rest play on.")
    if seconds := options.card_seconds:
        yield (
            "V10",
            ngettext(
                "You have %(count)s second for a card.",
                "You have %(count)s seconds for a card.",
                seconds,
            ),
        )
    else:
        yield "V10", _("There is no clock.")
    if options.penalty_button:
        yield "V10", _("Bad conduct can cost penalty points.")
