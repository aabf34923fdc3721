"""Ada (seat 0) referees the first deal, and Ben (1) leads."""

from tests.support.records import NAMES, Script

NOTHING = [0] * 5
SEVEN = [*NAMES, "Frida", "Gus"]


def table_of(size, **options):
    return Script(players=SEVEN[:size], **options)


def started(**options):
    return Script(**options).do("start_deal")


def ended(script):
    return script.do("end_deal", leftovers=[0] * len(script.record["players"]))


def shown(script, *names):
    return tuple(script.state[name] for name in names)
