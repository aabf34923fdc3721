"""Trump, tie-break and the order of the cards in each trick (O5 to O7)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from companion.core.text import Text, _

TRUMPS = (12, 1, 10, 3, 8, 5, 6, 7, 4, 9, 2, 11)
VALUES = range(1, 13)
FACES = {1: _("ace"), 11: _("jack"), 12: _("queen")}

_EVENS_DOWN = (12, 10, 8, 6, 4, 2)
_ODDS_UP = (1, 3, 5, 7, 9, 11)
ORDERS: dict[str, Callable[[int], Sequence[int]]] = {
    "ladder": lambda trump: TRUMPS,
    "rotating": lambda trump: TRUMPS[TRUMPS.index(trump) :] + TRUMPS[: TRUMPS.index(trump)],
    "direction": lambda trump: VALUES if trump % 2 else VALUES[::-1],
    "parity": lambda trump: _ODDS_UP + _EVENS_DOWN if trump % 2 else _EVENS_DOWN + _ODDS_UP,
}


@dataclass(frozen=True)
class Ranking:
    order: tuple[int, ...]  # best first
    first_wins: bool

    @property
    def trump(self) -> int:
        return self.order[0]

    def winning_position(self, values: Sequence[int]) -> int:
        best = min(values, key=self.order.index)
        positions = [position for position, value in enumerate(values) if value == best]
        return positions[0 if self.first_wins else -1]


def card_name(value: int | None) -> Text | int | str:
    """A bare noun. Its gender varies, so translations put no article or adjective before it."""
    return FACES.get(value, value) if value else "?"


@cache
def ranking(number: int, order: str) -> Ranking:
    """The ranking of the trick with this number; the thirteenth is the first again."""
    trump = TRUMPS[(number - 1) % len(TRUMPS)]
    rest = (value for value in ORDERS[order](trump) if value != trump)
    return Ranking((trump, *rest), first_wins=number % 2 == 1)
