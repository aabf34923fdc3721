"""Tables in each state that has a look of its own, as crowded as they get.

A line in `scenes` puts one through the checks of fit, accessibility, slots, words and double taps.
"""

from tests.support.phones import HOST, open_board
from tests.support.records import Script, shuffled_deck
from tests.support.velg_scenes import velg_scenes

LONG_NAMES = [
    "Maximiliane Schwarzenberger Jr",
    "Maximiliane Schwarzenberger Sr",
    "Åse Ødegård-Bjørnstad",
    "Zoë 🎲",
    "<b>Emil</b>",
]
EIGHT = [*LONG_NAMES, "Frida", "Gunnar", "Hildegunn"]
ROLES = ("referee", "follower")


def scenes(names=LONG_NAMES, eight=EIGHT):
    def olmen(**options):
        return Script("olmen", names, **options)

    def in_second_deal():
        script = olmen(carried=[0, 0, -100.5, 0, 0]).deal(1)
        script.do("partners", players=[0, 2]).do("start_deal")
        return script.cards(*shuffled_deck(2)[:18])

    def evening(seats, **options):
        script = Script("olmen", eight[:seats], **options)
        for number in range(options.get("deals", seats)):
            script.deal(number)
        return script

    cut_short = olmen().do("duel", player=1, opponent=2).do("start_deal").cards(12, 3, 4, 5, 6)
    cut_short.do("penalty", player=1, reason="whining").do("adjust", player=2, points=6.5)
    return {
        "olmen-lobby": olmen(),
        "olmen-first-card": olmen().do("start_deal"),
        "olmen-playing": in_second_deal(),
        "olmen-overtime": in_second_deal().cards(3).do("card", value=3, after=19_000),
        "olmen-long-overtime": in_second_deal().do("card", value=3, after=99_000).do("pause"),
        "olmen-fifth-seven": olmen().do("start_deal").cards(7, 7, 7, 7, 7),
        "olmen-who-took-it": in_second_deal().cards(None, 4),
        "olmen-light": in_second_deal().do("light_scoring", on=True).cards(None),
        "olmen-going-light": in_second_deal().do("light_scoring", on=True),
        "olmen-other-leader": in_second_deal().do("amend", target="a52", value=12),
        "olmen-horn": olmen(deal_minutes=1).do("start_deal").do("card", value=1, after=61_000),
        "olmen-between-deals": cut_short.do("end_deal", leftovers=[0, 70, 71, 74, 72]),
        "olmen-last-card": olmen().do("start_deal").cards(*shuffled_deck(1)[:47]),
        "olmen-ballot": olmen(deals=2).deal(1).deal(2),
        "olmen-reveal": olmen(deals=2).deal(1).deal(2).do("vote_result", winner=0),
        "olmen-may-object": live(in_second_deal(), objections()),
        "olmen-objection": live(in_second_deal(), objections(2, 3)),
        "olmen-all-object": live(olmen().do("start_deal"), objections(1, 2, 3, 4)),
        "olmen-own-ballot": live(olmen(deals=2).deal(1).deal(2), seated(2)),
        "olmen-all-voted": live(evening(7, deals=2), all_vote),
        "olmen-come-and-gone": evening(6, deals=2)
        .do("add_deals")
        .do("join", name="Hildegunn")
        .do("sit_out", player=0),
        "olmen-taken": olmen().do("start_deal").cards(11, 12, 12, 11),
        "olmen-led-jack": olmen()
        .do("start_deal")
        .cards(11)
        .do("penalty", player=1, reason="other"),
        "olmen-four-result": evening(4),
        "olmen-four-end": evening(4).do("vote_result", winner=None),
        "olmen-six-playing": evening(6, deals=2).do("add_deals").do("start_deal").cards(1, 2, 3, 4),
        "olmen-seven-between": evening(7, deals=2).do("add_deals").do("duel", player=3, opponent=4),
        "olmen-seven-ballot": live(evening(7), seated(2)),
        "olmen-seven-end": evening(7).do("vote_result", winner=1),
        **velg_scenes(names, eight),
    }


def scenes_of(game):
    return [script for script in scenes().values() if script.record["game"] == game]


def live(script, step):
    """A scene with something that no record holds. `step` is given the table once it is open."""
    script.live_step = step
    return script


def seated(player):
    """The scene's follower is this player's own phone."""

    def step(table):
        table.seat_key = _take_seat(table, player)

    return step


def objections(*players):
    """The third player, who is the scene's follower, gets a penalty, and these object to it."""

    def step(table):
        keys = {player: _take_seat(table, player) for player in {2, *players}}
        table.seat_key = keys[2]
        table.do("penalty", id="fine", player=2, reason="whining")
        for player in players:
            body = {"target": "fine", "objects": True}
            status, answer = table.api.call("POST", f"{table.path}/objection", body, keys[player])
            assert status == 200, answer

    return step


def all_vote(table):
    """Each on a phone of their own."""
    for voter in table.state()["seated"]:
        table.seat_key, vote = _take_seat(table, voter), {"voter": voter, "choice": 0}
        assert table.api.call("POST", f"{table.path}/ballot", vote, table.seat_key)[0] == 200


def _take_seat(table, player):
    return table.api.call("POST", f"{table.path}/seats", {"player": player})[1]["key"]


def open_scene(api, script):
    table = api.open(script)
    if step := getattr(script, "live_step", None):
        step(table)
    return table


def cookies_of(table, role):
    cookies = {"key": table.key} if role == "referee" else {"seat": table.seat_key}
    return {name: value for name, value in cookies.items() if value}


def show_scene(page, table, role, language="en"):
    cookies = {**cookies_of(table, role), "language": language}
    page.context.clear_cookies()
    page.context.add_cookies(
        [{"name": name, "value": cookies[name], "domain": HOST, "path": "/"} for name in cookies]
    )
    open_board(page, table.path)
