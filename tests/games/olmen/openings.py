"""Ada (seat 0) referees the first deal, and Ben (1) leads."""

from tests.support.records import Script

NOTHING = [0] * 5


def started(**options):
    return Script(**options).do("start_deal")


def ended(script):
    return script.do("end_deal", leftovers=NOTHING)


def shown(script, *names):
    return tuple(script.state[name] for name in names)
