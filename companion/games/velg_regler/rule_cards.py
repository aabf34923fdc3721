"""The six pairs of rule cards, and what each tells apart (V1, V2)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.core.text import Text, _
from companion.games.velg_regler.cards import Card

REVERS = "revers"

# Where a card stands for a pair, given the ace's place: the first side favours the greater.
# None means that the pair has nothing to say about this card.
Measure = Callable[[Card, str], int | None]


@dataclass(frozen=True)
class Side:
    id: str
    title: Text | str
    symbol: Text | str
    claim: Text | str  # "red beats black"
    beats: Text | None = None  # "beats black", under its title


@dataclass(frozen=True)
class Pair:
    letter: str
    sides: tuple[Side, Side]
    measure: Measure | None  # None for a pair in the table's own words
    about: Text  # what it compares
    ours: bool = False


@dataclass(frozen=True)
class Rule:
    pair: Pair
    first: bool

    @property
    def side(self) -> Side:
        return self.pair.sides[not self.first]

    @property
    def id(self) -> str:
        return self.side.id

    @property
    def opposite(self) -> "Rule":
        return Rule(self.pair, not self.first)

    @property
    def own_words(self) -> tuple[str, str]:
        """The words that both sides begin with, and the rest, which a small card must not cut."""
        own, other = (str(rule.side.title).split() for rule in (self, self.opposite))
        shared = max(n for n in range(min(len(own), len(other))) if own[:n] == other[:n])
        return " ".join(own[:shared]), " ".join(own[shared:])


def _suits(first: str, second: str) -> Measure:
    return lambda card, _ace: {first: 1, second: 0}.get(card.suit)


PAIRS = (
    Pair(
        "A",
        (
            Side("red", _("Red"), "♥♦", _("red beats black"), _("beats black")),
            Side("black", _("Black"), "♠♣", _("black beats red"), _("beats red")),
        ),
        lambda card, _ace: card.red,
        _("colour"),
    ),
    Pair(
        "B",
        (
            Side("hearts", _("Hearts"), "♥", _("hearts beat diamonds"), _("beat diamonds")),
            Side("diamonds", _("Diamonds"), "♦", _("diamonds beat hearts"), _("beat hearts")),
        ),
        _suits("H", "D"),
        _("♥ or ♦"),
    ),
    Pair(
        "C",
        (
            Side("spades", _("Spades"), "♠", _("spades beat clubs"), _("beat clubs")),
            Side("clubs", _("Clubs"), "♣", _("clubs beat spades"), _("beat spades")),
        ),
        _suits("S", "C"),
        _("♠ or ♣"),
        ours=True,
    ),
    Pair(
        "D",
        (
            Side(
                "pictures", _("Pictures"), _("J Q K"), _("pictures beat numbers"), _("beat numbers")
            ),
            Side(
                "numbers", _("Numbers"), _("2–10 A"), _("numbers beat pictures"), _("beat pictures")
            ),
        ),
        lambda card, _ace: card.picture,
        _("picture or not"),
        ours=True,
    ),
    Pair(
        "E",
        (
            Side("even", _("Even"), "2·4·6", _("even beats odd"), _("beats odd")),
            Side("odd", _("Odd"), "3·5·7", _("odd beats even"), _("beats even")),
        ),
        lambda card, ace: card.number(ace) % 2 == 0,
        _("odd or even"),
        ours=True,
    ),
    Pair(
        "F",
        (
            Side("higher", _("Higher"), "▲", _("higher beats lower"), _("beats lower")),
            Side("lower", _("Lower"), "▼", _("lower beats higher"), _("beats higher")),
        ),
        lambda card, ace: card.number(ace),
        _("number"),
    ),
)
LETTERS = tuple(pair.letter for pair in PAIRS)


def own_pair(letter: str, wording: Sequence[str]) -> Pair:
    first, second = (
        Side(f"{letter.lower()}{number}", words, "", words)
        for number, words in enumerate(wording, 1)
    )
    return Pair(letter, (first, second), None, _("your own rule"))


def rules_of(pairs: Sequence[Pair]) -> list[Rule]:
    return [Rule(pair, first) for pair in pairs for first in (True, False)]


RULE_IDS = (
    *(side.id for pair in PAIRS for side in pair.sides),
    *(side.id for letter in LETTERS for side in own_pair(letter, ("", "")).sides),
)
