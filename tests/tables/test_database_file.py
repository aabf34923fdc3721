"""The one file is the data, an unsound one is never used, and no backup destroys anything."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.tables.database_file import DATABASE, CannotOpen, back_up
from companion.tables.store import Store
from tests.support.clients import Direct
from tests.support.records import ROOT, Script
from tests.support.servers import site

OLD_LOG = ROOT / "tests" / "fixtures" / "database-3-seats" / "killed.sqlite3-wal"


def count(path, what="tables"):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"SELECT count(*) FROM {what}").fetchone()[0]


def files(folder):
    return {each.name: each.read_bytes() for each in folder.glob(f"{DATABASE}*")}


def in_mid_write(folder, target):
    """Copies the folder as a kill would leave it, with half of a commit in the file."""
    with closing(sqlite3.connect(folder / DATABASE)) as db:
        db.execute("PRAGMA cache_size = 1")
        db.execute("UPDATE actions SET body = hex(randomblob(5000))")
        return shutil.copytree(folder, target)


@pytest.fixture
def data(tmp_path, clock):
    with site(tmp_path / "data", clock) as (app, _tables):
        Direct(app).open(Script().deal())
    return tmp_path / "data"


def test_a_plain_copy_beside_a_running_server_has_every_confirmed_tap(tmp_path, seat):
    for _tap in range(30):
        seat.do("penalty", player=0, reason="other")
    assert count(shutil.copy(tmp_path / DATABASE, tmp_path / "copy"), "actions") == 31


def test_its_own_journal_takes_half_a_commit_back(data, tmp_path):
    killed = in_mid_write(data, tmp_path / "killed")
    assert files(killed)[DATABASE] != files(data)[DATABASE]
    Store(killed).close()
    assert count(killed / DATABASE, "actions WHERE json_valid(body)") == 49


@pytest.mark.parametrize("log", ["wal", "journal"])
def test_a_backup_beside_the_log_of_another_database_is_refused_untouched(data, tmp_path, log):
    for _start in range(3):
        Store(data).close()
    folder = in_mid_write(data, tmp_path / "killed") if log == "journal" else data
    back_up(data, tmp_path / "backup")
    shutil.copy(tmp_path / "backup", folder / DATABASE)
    if log == "wal":
        shutil.copy(OLD_LOG, folder / f"{DATABASE}-wal")
    before = files(folder)
    for use in (lambda: Store(folder), lambda: back_up(folder, tmp_path / "other")):
        with pytest.raises(CannotOpen, match=f"-{log} is left over"):
            use()
    assert files(folder) == before


@pytest.mark.parametrize("harm", [lambda old: old[:-4096], lambda old: old[:-4096] + b"x" * 4096])
def test_a_damaged_database_is_neither_served_nor_backed_up(data, tmp_path, harm):
    (data / DATABASE).write_bytes(harm((data / DATABASE).read_bytes()))
    before = files(data)
    for use in (lambda: Store(data), lambda: back_up(data, tmp_path / "backup")):
        with pytest.raises(CannotOpen, match=r"damaged|malformed"):
            use()
    assert (files(data), (tmp_path / "backup").exists()) == (before, False)


def test_a_backup_leaves_a_file_that_is_no_backup(data, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Milk, eggs")
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE tables (legs)")
    for target in (notes, tmp_path / "other.db", data / DATABASE):
        before = target.read_bytes()
        with pytest.raises(CannotOpen, match=r"not a backup|data folder"):
            back_up(data, target)
        assert target.read_bytes() == before


def test_backups_of_an_empty_folder_keep_the_good_one(data, tmp_path):
    Store(tmp_path / "empty").close()
    target, kept = tmp_path / "cards.sqlite3", tmp_path / "cards.1.sqlite3"
    assert back_up(data, target) == (1, None)
    assert back_up(tmp_path / "empty", target) == (0, kept)
    back_up(tmp_path / "empty", target)
    assert (count(target), count(kept)) == (0, 1)
