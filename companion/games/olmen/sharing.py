"""Which four get cards when six or seven are present, so that hands come out even (O4)."""

from collections.abc import Sequence

from companion.games.olmen.deal import HANDS


def even_four(
    circle: list[int], dealers: list[int], held: Sequence[int], rank: Sequence[int]
) -> list[int]:
    """`circle` has the seats from the dealer's right, and `dealers` those of the round's rest.

    Who gets a hand more than others goes by `rank`, so that no change of seats affects it.
    """
    room = {seat: len(dealers) - dealers.count(seat) for seat in circle}
    due = dict.fromkeys(circle, 0)
    for _hand in range(HANDS * len(dealers)):
        able = (seat for seat in circle if due[seat] < room[seat])
        due[min(able, key=lambda seat: (held[seat] + due[seat], rank[seat]))] += 1
    # First those who cannot afford a rest, then whoever has had fewest and is due more.
    chosen = sorted(circle[:-1], key=lambda n: (due[n] < room[n], due[n] == 0, held[n]))
    return [seat for seat in circle if seat in chosen[:HANDS]]
