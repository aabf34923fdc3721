"""What teaches Olmen: an example played through, and a table's house rules in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.core.rulebook import Choice, choices
from companion.core.text import Text, _, ngettext
from companion.games.olmen.evening import Evening, middle
from companion.games.olmen.options import SEATS, Options
from companion.games.olmen.ranking import TRUMPS, Ranking, ranking

READINGS = {
    "ladder": _("In one fixed order, with the trump moved to the front"),
    "rotating": _("In that order, but going on from the trump"),
    "direction": _("High to low under an even trump, low to high under an odd one"),
    "parity": _("Evens first under an even trump, odds first under an odd one"),
}
_NAMES = ("Ada", "Ben", "Cem", "Dora", "Emil")  # Ada referees.
# Each card by its place in the order, so that the example shows the same under any reading.
_TRICKS = ((5, 0, 8, 0), (6, 2, 9, 2))
_LATER_TOTALS = (268, 401, 312, 187, 392)


@dataclass(frozen=True)
class Seat:
    name: str
    total: int = 0
    card: int | None = None
    wins: bool = False
    third: bool = False


@dataclass(frozen=True)
class ExampleTurn:
    ranking: Ranking
    seats: tuple[Seat, ...]
    why: Text


@dataclass(frozen=True)
class Guide:
    readings: dict[str, Text]
    examples: list[Ranking]  # trick 3 under each reading
    tricks: list[Ranking]
    by_deal: bool
    referees: list[int]  # of each deal
    signs: dict[str, str]
    choices: list[Choice]
    example: list[ExampleTurn]


def view(evening: Evening | None) -> Guide:
    options = evening.options if evening else Options()
    signs = {"add": "+", "subtract": "−"}
    return Guide(
        readings=READINGS,
        examples=[ranking(3, name) for name in READINGS],
        tricks=[ranking(number, options.order) for number in range(1, len(TRUMPS) + 1)],
        by_deal=options.trump_changes == "deal",
        referees=[options.referee(number + 1) for number in range(options.deals)],
        signs={"leftovers": signs[options.leftovers], "penalties": signs[options.penalties]},
        choices=choices(_in_words(options), usual=_in_words(Options())),
        example=list(_example(options)),
    )


def _in_words(options: Options) -> Iterator[tuple[str, Text]]:
    yield (
        "O4",
        ngettext("An evening is %(count)s deal.", "An evening is %(count)s deals.", options.deals),
    )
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


def _example(options: Options) -> Iterator[ExampleTurn]:
    seats, leader = [Seat(name) for name in _NAMES], 1
    for number, places in enumerate(_TRICKS, 1):
        ranked = options.ranking(1, number)
        turns = sorted(range(1, SEATS), key=lambda seat: (seat - leader) % SEATS)
        values = [ranked.order[place] for place in places]
        seats = [Seat(seat.name, seat.total) for seat in seats]
        for laid, turn in enumerate(turns, 1):
            leader = turns[ranked.winning_position(values[:laid])]
            seats[turn] = replace(seats[turn], card=values[laid - 1])
            seats = [replace(seat, wins=index == leader) for index, seat in enumerate(seats)]
            yield ExampleTurn(ranked, tuple(seats), _why(ranked, values[:laid], _NAMES[turn]))
        seats[leader] = replace(seats[leader], total=seats[leader].total + sum(values))
        taken = _(
            "%(name)s takes the trick, scores %(cards)s = %(points)s, and leads the next.",
            name=_NAMES[leader],
            cards=" + ".join(map(str, values)),
            points=sum(values),
        )
        yield ExampleTurn(ranked, tuple(seats), taken)
    third = middle(list(_LATER_TOTALS))
    final = [
        Seat(n, total, third=total == third) for n, total in zip(_NAMES, _LATER_TOTALS, strict=True)
    ]
    ending = _(
        "At the end of the evening, two are above %(name)s and two below. %(name)s loses.",
        name=next(seat.name for seat in final if seat.third),
    )
    yield ExampleTurn(options.ranking(1, len(TRUMPS)), tuple(final), ending)


def _why(ranked: Ranking, values: list[int], name: str) -> Text:
    *before, value = values
    if not before:
        return _("%(name)s leads the %(value)s. Any card will do.", name=name, value=value)
    best = before[ranked.winning_position(before)]
    card = {"name": name, "value": value}
    if value == best and ranked.first_wins:
        return _("%(name)s plays another %(value)s, but in this trick the first one wins.", **card)
    if value == best:
        return _("%(name)s plays another %(value)s, and in this trick the last one wins.", **card)
    if value == ranked.trump:
        return _("%(name)s plays the %(value)s. It is trump, and beats the rest.", **card)
    if ranked.order.index(value) < ranked.order.index(best):
        return _(
            "%(name)s plays the %(value)s. It is left of the %(best)s in the order: better.",
            best=best,
            **card,
        )
    return _(
        "%(name)s plays the %(value)s. It is right of the %(best)s in the order: worse.",
        best=best,
        **card,
    )
