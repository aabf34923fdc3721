"""Who loses: whoever has the middle total, or either of the middle two (O20, O21)."""

from collections.abc import Sequence
from fractions import Fraction


def middle(totals: Sequence[float]) -> tuple[float, float]:
    """The totals on the two middle places, which are one place among five or seven."""
    ranked = sorted(totals)
    return ranked[(len(ranked) - 1) // 2], ranked[len(ranked) // 2]


def loss_shares(totals: Sequence[float]) -> tuple[Fraction, ...]:
    """Each seat's share of the one loss. People who are level on a losing place split it."""
    losing = middle(totals)
    return tuple(Fraction(losing.count(total), 2 * totals.count(total)) for total in totals)


def losers(totals: Sequence[float]) -> list[int]:
    return [seat for seat, share in enumerate(loss_shares(totals)) if share]
