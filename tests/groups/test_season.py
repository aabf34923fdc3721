import csv
import io
import random
import sqlite3
from collections import defaultdict
from contextlib import closing
from fractions import Fraction

import pytest

from companion.core.log import Log
from companion.games import GAMES
from companion.tables.database_file import DATABASE
from tests.games.random_play import TABLES, random_script
from tests.support.clients import Direct
from tests.support.groups import Club, evening
from tests.support.records import NAMES, Script, replay, velg
from tests.support.servers import HOST_KEY, site

CAST = [*NAMES, "Frida", "Gus van Dam"]


def sum_of_the_records(api, seats):
    """From the downloaded records alone, with none of the group's code."""
    sums = {game: defaultdict(lambda: (0, Fraction())) for game in GAMES}
    for seat in seats:
        record = api.call("GET", f"{seat.path}/record.json")[1]
        for credit in () if record.get("practice") else replay(record).position.state.credits():
            played, losses = sums[record["game"]][credit.name.lower()]
            sums[record["game"]][credit.name.lower()] = (
                played + credit.played,
                losses + credit.losses,
            )
    return {
        game: {name: (played, float(losses)) for name, (played, losses) in people.items()}
        for game, people in sums.items()
    }


def any_evening(chance):
    table = chance.choice(TABLES)
    spell = [str, str.upper, lambda name: f" {name.replace(' ', '  ')} "]
    players = [chance.choice(spell)(name) for name in chance.sample(CAST, table.seats)]
    if table.game == "olmen" and chance.random() < 0.7:
        script = evening([chance.randrange(3) for _seat in players])
    elif table.game != "olmen" and chance.random() < 0.5:
        script = velg(NAMES[: table.seats]).do("lose", player=chance.randrange(table.seats))
    else:
        script = random_script(table, chance.random(), chance.randrange(1, 80))
    return {**script.record, "players": players, "practice": chance.random() < 0.1}


@pytest.mark.parametrize("seed", range(3))
def test_the_standings_are_the_sum_of_the_records_whatever_happens(tmp_path, clock, seed):
    chance, seats, club = random.Random(seed), [], None
    for start in range(3):
        with site(tmp_path, clock) as (app, _tables):
            api = Direct(app)
            club = Club(api, club.code, club.key) if club else Club.found(api)
            for _step in range(14):
                match chance.choice(["play"] * 4 + ["undo", "lose", "delete", "remove"]), seats:
                    case ("play", _) | (_, []):
                        seats.append(club.open(any_evening(chance)))
                    case "delete", _:
                        gone = seats.pop(chance.randrange(len(seats)))
                        api.call("POST", f"/host/tables/{gone.code}/delete", key=HOST_KEY)
                    case "remove", _:
                        club.post("remove", table=seats.pop(chance.randrange(len(seats))).code)
                    case kind, _:
                        seat = chance.choice(seats)
                        seat.api, fields = api, {"player": 0} if kind == "lose" else {}
                        seat.post({"id": str(chance.random()), "type": kind, **fields})
                shown = {
                    game: {name.lower(): row for name, row in club.standings(game).items()}
                    for game in GAMES
                }
                assert shown == sum_of_the_records(api, seats)
        with closing(sqlite3.connect(tmp_path / DATABASE)) as db, db:
            db.execute("UPDATE tables SET summary = ? WHERE rowid % 2", [[None, "[7"][start % 2]])
    assert any(shown.values())


def test_each_game_is_ranked_apart_in_halves_and_thirds(club, member):
    club.open(evening([50, 30, 30, 20, 10]))
    club.open(evening([50, 40, 30, 30, 10]))
    club.open(evening([50, 30, 30, 30, 10]))
    club.open(velg().do("lose", player=0))
    page = member.go(club.path).page
    ranked = {
        table["data-game"]: [[cell.text for cell in row] for row in table.tbody("tr")]
        for table in page.select(".standings")
    }
    assert ranked["olmen"][-2:] == [["Dora", "3", "⅚", "28%"], ["Cem", "3", "1⅓", "44%"]]
    assert ranked["velg-regler"] == [
        ["Ben", "1", "0", "0%"],
        ["Cem", "1", "0", "0%"],
        ["Ada", "1", "1", "100%"],
    ]
    assert len(page.select(".chart")) == 1


def test_practice_and_unfinished_evenings_do_not_count(club):
    club.open(evening(), practice=True)
    unfinished = club.open(Script(deals=1).deal())
    assert club.season()["standings"] == {"olmen": [], "velg-regler": []}
    assert [each["counts"] for each in club.season()["evenings"]] == [False]
    unfinished.do("vote_result", winner=0)
    assert sum(losses for _played, losses in club.standings().values()) == 1


def test_it_shows_one_year_or_all_with_the_latest_evening_first(club, member):
    late = club.open(evening(), date="2024-12-31T23:30:00-05:00")
    latest = club.open(evening(), date="2025-01-02")
    early = club.open(evening(players=NAMES[::-1]), date="2024-03-01")
    assert (club.standings()["Cem"], club.standings(query="?year=2024")["Cem"]) == ((3, 3), (2, 2))
    links = [link["href"] for link in member.go(club.path).page.select(".evenings a")]
    assert links == [f"{each.path}/story" for each in (latest, late, early)]
    assert len(member.go(f"{club.path}?year=2025").page.select(".evenings a")) == 1
    assert member.go(f"{club.path}?year=1999").status == 200
    assert member.go(f"{club.path}?year=soon").status == 400


def test_the_records_name_who_has_most(club, member):
    fined = Script(deals=1).do("penalty", player=3, reason="whining").deal()
    club.open(fined.do("vote_result", winner=0))
    records = member.go(club.path).page.select(".records div")
    assert [each.get_text(" ", strip=True) for each in records] == [
        "Best referee Ada 1",
        "Most penalties and overtime Dora 1",
    ]


def test_the_spreadsheet_has_the_totals_and_their_parts_and_names_stay_text(api, club):
    seat = club.open(evening([50, 30, 30, 20, 10], ["Ada", "=1+1", *NAMES[2:]]), date="2025-01-02")
    text = api.client.get(f"{club.path}/season.csv", headers={"Accept-Language": "de"}).text
    rows = list(csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=";"))
    assert rows[1][3:6] == ["'=1+1", "1", "0,5"]
    assert ["Olmen", "2025-01-02", seat.code, "Cem", "1", "0,5", "0", "0", "0"] in rows
    assert (len(rows), {len(row) for row in rows}) == (11, {9})


def test_after_a_restart_neither_season_nor_tally_replays_a_record(tmp_path, clock, monkeypatch):
    with site(tmp_path, clock) as (app, _tables):
        club = Club.found(Direct(app))
        seat = club.open(velg())
        seat.do("lose", player=1)
        after = {"game": "velg-regler", "players": NAMES}
        code = club.api.call("POST", f"{seat.path}/again", after, seat.key)[1]["code"]
    with site(tmp_path, clock) as (app, tables):
        club.api, table = Direct(app), tables.find(code)
        monkeypatch.delattr(Log, "replay")
        assert club.standings("velg-regler")["Ben"] == (1, 1)
        assert tables.running_tally(table)["Ben"] == {"velg-regler": 1}


def test_a_story_in_a_group_tallies_all_its_evenings_by_game(club, member):
    club.open(velg().do("lose", player=2))
    club.open(evening())
    rows = member.go(f"{club.open(evening()).path}/story").page.select(".tally tbody tr")
    assert [cell.text for cell in rows[0](["th", "td"])] == ["Cem", "2", "1"]


def test_substitutes_and_latecomers_have_their_own_part(club):
    olmen = Script(deals=2, carried=[0, 0, 0, 0, -9]).do("start_deal")
    olmen.do("end_deal", leftovers=[0, 5, 6, 1, 0]).do("substitute", player=1, name="Frida")
    club.open(olmen.do("end_evening").do("vote_result", winner=None))
    assert (club.standings()["Ben"], club.standings()["Frida"]) == ((1, 0), (1, 1))
    late = velg().do("lose", player=0).do("join", name="Gus").do("sit_out", player=0)
    club.open(late.do("next_game").do("lose", player=3))
    assert club.standings("velg-regler") == {
        "Ada": (1, 1),
        "Gus": (1, 1),
        "Ben": (2, 0),
        "Cem": (2, 0),
    }


def test_a_regular_who_loses_less_often_stands_above_a_guest(club, member):
    for loser in (0, 0, 1, 1, 1):
        club.open(velg(["Ada", "Ben"]).do("lose", player=loser))
    club.open(velg(["Ada", "Gus"]).do("lose", player=1))
    rows = member.go(club.path).page.select(".standings tbody tr")
    assert [(row.th.text, row("td")[-1].text) for row in rows] == [
        ("Ada", "33%"),
        ("Ben", "60%"),
        ("Gus", "100%"),
    ]


def test_the_tally_of_linked_tables_has_the_most_losses_first(api, browser):
    first = api.open(velg().do("lose", player=2))
    after = {"game": "velg-regler", "players": NAMES}
    code = api.call("POST", f"{first.path}/again", after, first.key)[1]["code"]
    assert browser.go(f"/t/{code}/story").page.select_one(".tally tbody th").text == "Cem"
