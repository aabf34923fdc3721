"""For Olmen's pages: the order in each trick, and a table's house rules in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.core.rulebook import Choice, choices
from companion.core.text import Text, _, ngettext
from companion.games.olmen.deal import HANDS
from companion.games.olmen.evening import Evening, start
from companion.games.olmen.options import SEATS, Options
from companion.games.olmen.ranking import TRUMPS, Ranking, ranking
from companion.games.olmen.rulebook import MEANINGS

READINGS = {
    "ladder": _("In one fixed order, with the trump moved to the front"),
    "rotating": _("In that order, but going on from the trump"),
    "direction": _("High to low under an even trump, low to high under an odd one"),
    "parity": _("Evens first under an even trump, odds first under an odd one"),
}


@dataclass(frozen=True)
class Guide:
    readings: dict[str, Text]
    examples: list[Ranking]  # trick 3 under each reading
    tricks: list[Ranking]
    by_deal: bool
    meanings: dict[int, Text]
    seats: int
    blanks: dict[int, list[list[Text | str]]]  # a blank sheet's row for each deal, by its seats
    signs: dict[str, str]
    choices: list[Choice]


def view(evening: Evening | None) -> Guide:
    options = evening.options if evening else Options()
    evenings = [evening] if evening else [start(("",) * seats, {}) for seats in SEATS]
    signs = {"add": "+", "subtract": "−"}
    return Guide(
        readings=READINGS,
        examples=[ranking(3, name) for name in READINGS],
        tricks=[ranking(number, options.order) for number in range(1, len(TRUMPS) + 1)],
        by_deal=options.trump_changes == "deal",
        meanings=MEANINGS,
        seats=len(options.carried),
        blanks={len(each.names): _planned(each) for each in evenings},
        signs={"leftovers": signs[options.leftovers], "penalties": signs[options.penalties]},
        choices=choices(
            _in_words(options, not evening or evening.deal_each), _in_words(Options(), True)
        ),
    )


def _planned(evening: Evening) -> list[list[Text | str]]:
    seats, options = len(evening.names), evening.options
    after_dealer: list[Text | str] = [
        _("Referee") if seats > HANDS else "",
        *[""] * HANDS,
        "–",
        "–",
    ]
    return [
        [after_dealer[(seat - options.referee(number)) % seats] for seat in range(seats)]
        for number in range(1, 1 + (seats if evening.deal_each else options.deals))
    ]


def _in_words(options: Options, deal_each: bool) -> Iterator[tuple[str, Text]]:
    deals = ngettext(
        "An evening is %(count)s deal.", "An evening is %(count)s deals.", options.deals
    )
    yield "O4", _("Everyone deals once.") if deal_each else deals
    if options.trump_changes == "trick":
        yield "O5", _("The trump changes with each trick.")
    else:
        yield "O5", _("The trump changes with each deal.")
    yield "O7", _("How the other cards rank. %(reading)s.", reading=READINGS[options.order])
    limit = ngettext(
        "You have %(count)s second for a card.",
        "You have %(count)s seconds for a card.",
        options.card_seconds,
    )
    yield "O12", limit if options.card_seconds else _("There is no stopwatch.")
    yield (
        "O13",
        ngettext(
            "A deal stops after %(count)s minute.",
            "A deal stops after %(count)s minutes.",
            options.deal_minutes,
        ),
    )
    if options.leftovers == "add":
        yield "O13", _("Cards still in hand then are added to your total.")
    else:
        yield "O13", _("Cards still in hand then are subtracted from your total.")
    if options.penalties == "add":
        yield "O16", _("Penalty points are added to your total.")
    else:
        yield "O16", _("Penalty points are subtracted from your total.")
