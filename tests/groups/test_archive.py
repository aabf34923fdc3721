import io
import json
import zipfile

import pytest

from companion.groups import archive
from companion.groups.registry import Groups
from tests.support.clients import Direct
from tests.support.groups import Club, evening
from tests.support.records import example, velg
from tests.support.servers import HOST_KEY, site


@pytest.fixture
def file(api, club):
    club.open(example("olmen-whole-evening"))
    club.open(evening([50, 30, 30, 30, -4]), date="2020-02-02")
    club.open(velg(["Åse", "Dora K"]).do("lose", player=1))
    club.post("people/merge", name="Dora K", into="Dora")
    return api.client.get(f"{club.path}/group.companion").data


def upload(api, data):
    response = api.client.post("/groups/import", data=data, content_type="application/zip")
    return response.status_code, response.json


def without_codes(season):
    return season | {"code": 0, "evenings": [each | {"code": 0} for each in season["evenings"]]}


def hosted(api):
    return api.call("GET", "/host", key=HOST_KEY)[1]


def repacked(data, change, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(io.BytesIO(data)) as old:
        files = {name: old.read(name) for name in old.namelist()}
    change(files, list(files)[-1])
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as new:
        for name, content in files.items():
            new.writestr(name, content)
    return packed.getvalue()


def with_index(**changes):
    def change(files, _last):
        files["group.json"] = json.dumps(json.loads(files["group.json"]) | changes)

    return change


def test_a_whole_group_opens_on_another_machine_a_year_later(tmp_path, clock, club, file):
    season = club.season()
    clock.sleep(366 * 24 * 3600 * 1000)
    with site(tmp_path / "elsewhere", clock) as (app, _tables):
        status, opened = upload(Direct(app), file)
        moved = Club(Direct(app), **opened)
        assert (status, without_codes(moved.season())) == (201, without_codes(season))
        assert moved.post("people/separate", name="Dora K")[0] == 200


def test_the_file_holds_no_key_and_not_the_groups_code(club, file):
    with zipfile.ZipFile(io.BytesIO(file)) as files:
        text = b"".join(map(files.read, files.namelist())).decode()
    assert not [secret for secret in (club.key, club.code, "key_hash") if secret in text]


def test_the_home_page_opens_it_once_if_it_is_sent_twice(api, browser, file):
    form = browser.go("/").form("/groups/import")
    for _tap in range(2):
        browser.post("/groups/import", {**form, "group": (io.BytesIO(file), "g.companion")})
    assert ("Names and settings" in browser.text, len(hosted(api)["groups"])) == (True, 2)
    browser.post("/groups/import", {**form, "group": (io.BytesIO(b"{}"), "record.json")})
    assert "not a group's file" in browser.error_beside("#group")


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        (lambda files, last: files.pop("group.json"), 400, "not a group's file"),
        (lambda files, last: files.pop(last), 400, ".json: This is missing"),
        (lambda files, last: files.update({last: files[last][:-9]}), 400, "not valid JSON"),
        (
            lambda files, last: files.update({last: files[last].replace(b"lose", b"undo")}),
            400,
            '.json: Action "a1"',
        ),
        (lambda files, last: files.update({last: b" " * (17 << 20)}), 413, "larger"),
        (lambda files, last: files.update(dict.fromkeys(map(str, range(5000)), b"")), 413, "most"),
        (with_index(tables=[{"file": "a", "date": "2020-01-01"}] * 2001), 413, "at most 2000"),
        (with_index(format=3), 400, "Update Companion"),
        (with_index(name=""), 400, "group.json: name"),
        (with_index(spellings={"ada": 7}), 400, "spellings"),
        (with_index(spellings={"\ud800": "Ada"}), 400, "spellings"),
    ],
)
def test_a_bad_file_gets_its_cause_and_changes_nothing(api, file, change, status, cause):
    before = hosted(api)
    answer = upload(api, repacked(file, change))
    assert (answer[0], cause in answer[1]["error"]) == (status, True), answer
    assert hosted(api) == before


def test_a_file_that_was_cut_short_or_garbled_is_refused_or_reads_the_same(api, club, file):
    season = without_codes(club.season())
    garbled = [file[:at] + b"\xff" + file[at + 1 :] for at in range(0, len(file), 23)]
    for data in [file[:-30], file[30:], *garbled]:
        status, body = upload(api, data)
        assert status in (400, 413) or without_codes(Club(api, **body).season()) == season


def test_what_a_kill_or_a_full_disk_leaves_of_a_file_is_never_listed_and_goes_at_the_next_start(
    tmp_path, clock, file, monkeypatch
):
    def killed(self, take):
        each_record(self, take)
        raise SystemExit

    each_record = archive.Archive.each_record
    with site(tmp_path / "new", clock) as (app, tables), monkeypatch.context() as patch:
        patch.setattr(archive.Archive, "each_record", killed)
        patch.setattr(Groups, "_forget_half_read", lambda _self: None)
        with pytest.raises(SystemExit):
            upload(Direct(app), file)
        assert len(tables.listings()) == 3
        assert hosted(Direct(app)) == {"tables": [], "groups": [], "deleted_groups": []}
    with site(tmp_path / "new", clock) as (app, tables):
        assert tables.listings() == []


def test_a_file_that_was_cut_off_is_told_so(api, file):
    assert "cut off" in upload(api, file[:-30])[1]["error"]


@pytest.mark.parametrize("folder", ["Thursdays/", "Cards\\Thursdays\\"])
def test_a_file_that_was_zipped_again_inside_a_folder_opens(api, club, file, folder):
    def into_folder(files, _last):
        files.update({folder + name: files.pop(name) for name in list(files)})

    moved = Club(api, **upload(api, repacked(file, into_folder))[1])
    assert without_codes(moved.season()) == without_codes(club.season())


def test_a_chain_of_renamings_survives_the_move(api, club, file):
    club.post("people/rename", name="Dora", to="Dorothea")
    moved = upload(api, api.client.get(f"{club.path}/group.companion").data)[1]
    assert without_codes(Club(api, **moved).season()) == without_codes(club.season())
