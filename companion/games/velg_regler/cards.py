"""The 52 playing cards, and how people write them."""

import re
from dataclasses import dataclass

from companion.core.fields import quoted
from companion.core.refusals import Malformed
from companion.core.text import Text, _

SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
LETTERS = {"J": _("J"), "Q": _("Q"), "K": _("K"), "A": _("A")}
_AS_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


@dataclass(frozen=True, slots=True)
class Card:
    rank: str
    suit: str

    @property
    def code(self) -> str:
        return self.rank + self.suit

    @property
    def red(self) -> bool:
        return self.suit in "HD"

    @property
    def picture(self) -> bool:
        return self.rank in ("J", "Q", "K")

    @property
    def symbol(self) -> str:
        return SUITS[self.suit]

    @property
    def letter(self) -> Text | str:
        return LETTERS.get(self.rank, self.rank)

    @property
    def text(self) -> Text:
        return Text("%(suit)s%(rank)s", {"suit": self.symbol, "rank": self.letter})

    def number(self, ace: str) -> int:
        return 1 if (self.rank, ace) == ("A", "low") else RANKS.index(self.rank) + 2


DECK = {rank + suit: Card(rank, suit) for suit in SUITS for rank in RANKS}


def read_card(value: object) -> str:
    """The code of a card written as "KS", "ks", "♠K" or "K ♠"."""
    if isinstance(value, str):
        written = re.sub(r"\s", "", value).translate(_AS_LETTERS).upper()
        for code in (written, written[1:] + written[:1]):
            if code in DECK:
                return code
    raise Malformed(_("Expected a card such as KS, 10H or ♠K, not %(value)s.", value=quoted(value)))
