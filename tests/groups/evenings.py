"""Evenings that were played at a table, unlike `evening`, which is scored on paper."""

from tests.support.records import NAMES, Script


def played(totals=(50, 40, 30, 20, 10), players=NAMES, best_referee=None):
    script = Script(players=players, deals=2)  # so that everyone holds cards
    for _deal in range(2):
        script.do("start_deal").do("end_deal", leftovers=[0] * len(players))
    for seat, points in enumerate(totals):
        script.do("adjust", player=seat, points=points)
    return script.do("vote_result", winner=best_referee)
