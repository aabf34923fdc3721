import threading

import pytest

from companion.groups import limits
from companion.tables.registry import Tables
from tests.groups.test_keys import tapped
from tests.support.clients import Direct
from tests.support.groups import evening
from tests.support.records import NAMES, Script, velg


@pytest.fixture(autouse=True)
def two_weeks(club):
    """Dora loses twice, and is typed differently the second time."""
    club.open(evening([50, 40, 20, 30, 10]))
    club.open(evening([50, 40, 20, 30, 10], ["ADA", " ben ", "Cem", "Dora  K", "Emil"]))


def test_case_and_spacing_never_make_two_people(club):
    club.open(velg(["dora k", "Ada"]))
    assert club.season()["people"] == ["Ada", "Ben", "Cem", "Dora", "Dora K", "Emil"]
    assert club.standings()["Ada"] == (2, 0)


def test_two_spellings_are_merged_for_good_and_can_be_separated(club):
    before = club.standings()
    assert club.post("people/merge", name="dora k", into="DORA")[0] == 200
    assert club.standings()["Dora"] == (2, 2)
    assert "Dora K" not in club.standings()
    third = club.open(evening([50, 40, 20, 30, 10], [*NAMES[:3], "Dora K", "Emil"]))
    assert club.standings()["Dora"] == (3, 3)
    club.post("remove", table=third.code)
    club.post("people/separate", name="Dora K")
    assert club.standings() == before


def test_a_new_name_takes_all_spellings_along_and_leaves_the_records_alone(api, club):
    club.post("people/merge", name="Dora K", into="Dora")
    club.post("people/rename", name="Dora", to="Dorothea")
    club.post("people/rename", name="Dorothea", to="DOROTHEA")
    seat = club.open(evening([50, 40, 20, 30, 10], [*NAMES[:3], "dorothea", "Emil"]))
    assert club.standings()["DOROTHEA"] == (3, 3)
    assert len(club.standings()) == 5
    assert seat.state()["players"][3] == "dorothea"


@pytest.mark.parametrize(
    ("route", "body", "status", "cause"),
    [
        ("people/rename", {"name": "Ada", "to": " BEN"}, 409, "same table"),
        ("people/rename", {"name": "Ada", "to": "\u3164"}, 400, "empty"),
        ("people/rename", {"name": "Ada", "to": "x" * 41}, 400, "at most 40"),
        ("people/rename", {"name": "Zoe", "to": "Zed"}, 404, "Zoe"),
        ("people/merge", {"name": "Ada", "into": "Ben"}, 409, "same table"),
        ("people/merge", {"name": "Ada", "into": "ada"}, 409, "different"),
        ("people/separate", {"name": "Ada"}, 409, "not another spelling"),
        ("rename", {"name": " "}, 400, "empty"),
    ],
)
def test_a_bad_name_gets_its_cause_and_changes_nothing(club, route, body, status, cause):
    before = club.season()
    answer = club.post(route, **body)
    assert (answer[0], cause in answer[1]["error"]) == (status, True)
    assert club.season() == before


def test_the_page_says_so_beside_the_field_and_keeps_what_was_typed(club, member):
    action = f"{club.path}/people/rename"
    tapped(club.open(velg(["Frida", "Gus"])))
    member.post(action, {"name": "Ada", "to": "gus"})
    assert "Merge the two" in member.error_beside("#to")
    assert member.form(action).to_dict() == {"name": "Ada", "to": "gus"}
    assert club.post("people/merge", name="Ada", into="gus")[0] == 200


@pytest.mark.parametrize(("limit", "most"), [("MAX_PEOPLE", 7), ("MAX_TABLES", 3)])
def test_a_full_group_takes_no_more(api, club, monkeypatch, limit, most):
    monkeypatch.setattr(limits, limit, most)
    tapped(club.open(velg(["Ada", "Frida"])))
    setup = {"game": "velg-regler", "players": ["Ada", "Gus"]}
    status, body = api.call("POST", f"/tables?group={club.code}", setup, club.key)
    assert (status, f"at most {most}" in body["error"]) == (413, True)
    assert len(club.season()["evenings"]) == 3


def test_separate_cannot_take_a_group_past_its_limit(club, monkeypatch):
    club.post("people/merge", name="Dora K", into="Dora")
    monkeypatch.setattr(limits, "MAX_PEOPLE", 5)
    assert club.post("people/separate", name="Dora K")[0] == 413


def doras(club):
    return {name: row for name, row in club.standings().items() if name.startswith("Do")}


def test_every_earlier_name_goes_on_standing_for_its_person(club, member):
    club.post("people/rename", name="Dora", to="Dot McKay")
    club.post("people/rename", name="Dot McKay", to="Dorothea")
    assert "also Dot McKay" in member.go(f"{club.path}/settings").text
    club.open(evening([50, 40, 20, 30, 10], [*NAMES[:3], "dot mckay", "Emil"]))
    assert doras(club) == {"Dorothea": (2, 2), "Dora K": (1, 1)}


@pytest.mark.parametrize(
    ("spelling", "then"),
    [("Dora", {"Dora": (2, 2)}), ("Dora K", {"Dorothea": (1, 1), "Dora K": (1, 1)})],
)
def test_separate_undoes_one_merge_or_one_renaming(club, spelling, then):
    club.post("people/merge", name="Dora K", into="Dora")
    club.post("people/rename", name="Dora", to="Dorothea")
    club.post("people/separate", name=spelling)
    assert doras(club) == then


def test_a_name_can_be_changed_back(club):
    for name, to in (("Dora", "Dot"), ("Dot", "Dora")):
        club.post("people/rename", name=name, to=to)
    assert doras(club) == {"Dora": (1, 1), "Dora K": (1, 1)}


def test_a_curled_apostrophe_makes_no_second_person(club):
    for name in ("D'Arcy", "D’Arcy"):
        club.open(velg([name, "Ada"]).do("lose", player=0))
    assert club.standings("velg-regler")["D'Arcy"] == (2, 2)


def test_outside_a_group_too_a_new_name_must_differ_by_more_than_the_keyboard(api):
    setup = {"game": "velg-regler", "players": ["D'Arcy", "D’Arcy"]}
    assert api.call("POST", "/tables", setup)[0] == 400
    seat = api.open(velg(["D'Arcy", "Ada"]))
    assert seat.post({"id": "x", "type": "join", "name": "D’Arcy"})[0] == 400
    assert seat.do("rename", player=0, name="D’Arcy")["players"] == ["D’Arcy", "Ada"]


@pytest.mark.parametrize(
    ("language", "order"),
    [
        ("de", "Ada Ærle Änne Åse Ben Cem Dora Dora K Emil Émile Özlem Zeno"),
        ("nb", "Ada Ben Cem Dora Dora K Emil Émile Zeno Änne Ærle Özlem Åse"),
    ],
)
def test_names_sort_as_the_readers_language_does(api, club, language, order):
    tapped(club.open(velg(["Zeno", "Åse", "Özlem", "Ærle", "Émile", "Änne"])))
    headers = {"Accept": "application/json", "Accept-Language": language}
    assert " ".join(api.client.get(club.path, headers=headers).json["people"]) == order


class TestNobodyHoldsTwoSeats:
    @pytest.fixture(autouse=True)
    def merged(self, club, two_weeks):
        club.post("people/merge", name="Dora K", into="Dora")

    @pytest.mark.parametrize(
        ("game", "action"),
        [
            ("velg-regler", {"type": "join"}),
            ("velg-regler", {"type": "rename", "player": 0}),
            ("olmen", {"type": "substitute", "player": 0}),
        ],
    )
    def test_by_an_action(self, club, game, action):
        seat = club.open(Script(game))
        status, body = seat.post({"id": "x", "name": " dora  k", **action})
        assert (status, "one person" in body["error"], seat.actions()) == (400, True, [])
        assert seat.post({"id": "x", "name": "Dora L", **action})[0] == 200

    def test_but_a_player_may_take_their_own_other_spelling_and_a_tap_may_be_resent(self, club):
        seat, action = club.open(Script()), {"id": "x", "type": "rename", "player": 3}
        assert [seat.post(action | {"name": "Dora K"})[0] for _try in range(2)] == [200, 200]

    def test_by_a_table_that_is_added_or_a_record_in_which_somebody_joined(self, api, club):
        script = velg(["Dora", "Ada"]).do("join", name="Dora K")
        seat, keys = api.open(script), {"group": club.code, "key": club.key}
        assert api.call("POST", f"{seat.path}/add-to-group", keys, seat.key)[0] == 409
        assert (
            api.call("POST", f"/tables/import?group={club.code}", script.record, club.key)[0] == 400
        )
        assert len(club.season()["evenings"]) == 2

    def test_by_a_merge_while_the_table_is_opening(self, app, club, monkeypatch):
        club.post("people/separate", name="Dora K")
        answers, open_table, body = [], Tables.open, {"name": "Dora K", "into": "Dora"}
        merge = threading.Thread(
            target=lambda: answers.append(
                Direct(app).call("POST", f"{club.path}/people/merge", body, club.key)[0]
            )
        )

        def slowly(*arguments, **more):
            merge.start()
            merge.join(0.2)
            return open_table(*arguments, **more)

        monkeypatch.setattr(Tables, "open", slowly)
        club.post("tonight", game="velg-regler", players=["Dora", "Dora K"])
        merge.join()
        assert answers == [409]
