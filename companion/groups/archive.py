"""A whole group as one file: a ZIP of group.json and the record of each table."""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from companion.core.dates import read_date
from companion.core.documents import check_size, read_json
from companion.core.fields import (
    Fields,
    ListOf,
    Omittable,
    Reader,
    Whole,
    exact_text,
    mapping,
    quoted,
    read_at,
    read_field,
    read_fields,
)
from companion.core.names import caseless, read_name
from companion.core.record import MAX_RECORD_BYTES, Record, parse_record
from companion.core.refusals import Malformed, TooLarge
from companion.core.sheet import refuse_backup
from companion.core.text import _
from companion.games import GAMES
from companion.groups.limits import MAX_TABLES, MAX_UNPACKED_BYTES, too_many_tables
from companion.tables.summary import Summary

FORMAT = 2  # A file with no table that is taken out is written in format 1.
INDEX = "group.json"
_ENTRY = b"PK\x01\x02"  # begins each entry in a ZIP's list of files
_read_spelling = exact_text(1000)  # Folding can make a name many times as long.
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError)


@dataclass(frozen=True)
class Archive:
    name: str
    spellings: Mapping[str, str]
    dates: Mapping[str, str]  # by the name of each record's file
    taken_out: Mapping[str, str]  # likewise
    files: zipfile.ZipFile

    def each_record(self, take: Callable[[Record, bool], object]) -> None:
        """One at a time, so that the group is never in memory as a whole."""
        for name, date in {**self.dates, **self.taken_out}.items():
            with _blaming(name):
                record = parse_record(_unpack(self.files, name), GAMES)
                setup = replace(record.setup, date=record.setup.date or date)
                take(Record(setup, record.actions), name in self.dates)


def pack(
    name: str,
    spellings: Mapping[str, str],
    tables: Mapping[str, Summary],
    taken_out: Mapping[str, Summary],
    record_text: Callable[[str], str],
) -> bytes:
    def listed(summaries: Mapping[str, Summary]) -> list[dict[str, str]]:
        """An old table's record does not hold its date."""
        return [{"file": f"{code}.json", "date": each.date} for code, each in summaries.items()]

    index = {"format": 1, "name": name, "spellings": spellings, "tables": listed(tables)}
    if taken_out:
        index |= {"format": FORMAT, "taken_out": listed(taken_out)}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as files:
        files.writestr(INDEX, json.dumps(index, ensure_ascii=False, indent=1))
        for code in (*tables, *taken_out):
            files.writestr(f"{code}.json", record_text(code))
    return packed.getvalue()


def unpack(data: bytes) -> Archive:
    if data.count(_ENTRY) > 2 * MAX_TABLES:
        raise too_many_tables()
    files, folder = _open(data)
    check_size(sum(each.file_size for each in files.infolist()), MAX_UNPACKED_BYTES)
    with _blaming(INDEX):
        index = mapping(read_json(_unpack(files, folder + INDEX)))
        if (version := read_field(index, "format", Whole(1, 999))) > FORMAT:
            text = _(
                "This file has format %(format)s. Update Companion to open it.", format=version
            )
            raise Malformed(text)
        del index["format"]
        if isinstance(listed := index.get("tables"), list) and len(listed) > MAX_TABLES:
            raise too_many_tables()
        table = Fields({"file": exact_text(100), "date": read_date})
        readers: dict[str, Reader[object]] = {
            "name": read_name,
            "spellings": _spellings,
            "tables": ListOf(table, 0, MAX_TABLES),
            "taken_out": Omittable(ListOf(table, 0, MAX_TABLES)),
        }
        fields = read_fields(index, readers)
    dates, taken_out = (
        {folder + each["file"]: each["date"] for each in fields.get(part, ())}
        for part in ("tables", "taken_out")
    )
    return Archive(fields["name"], fields["spellings"], dates, taken_out, files)


def _open(data: bytes) -> tuple[zipfile.ZipFile, str]:
    """With the folder that holds the files: somebody may have unpacked and zipped them again."""
    refuse_backup(data)
    try:
        files = zipfile.ZipFile(io.BytesIO(data))
    except _UNREADABLE:
        if data.startswith(b"PK"):
            raise Malformed(_("This file is cut off or damaged. Download it again.")) from None
        raise Malformed(_("This is not a group's file, which ends in .companion.")) from None
    for name in files.namelist():
        if name.replace("\\", "/").rpartition("/")[2] == INDEX:  # Some of Windows' tools write \.
            return files, name.removesuffix(INDEX)
    raise Malformed(_("This ZIP is not a group's file. If it has one inside, unpack it first."))


def _spellings(value: object) -> dict[str, str]:
    """Each person's own name stands for them too."""
    given = {
        caseless(_read_spelling(spelling)): read_at(quoted(spelling), read_name, person)
        for spelling, person in mapping(value).items()
    }
    people = {caseless(person): person for person in given.values()}
    return {key: people[caseless(person)] for key, person in given.items()} | people


def _unpack(files: zipfile.ZipFile, name: str) -> bytes:
    try:
        entry = files.getinfo(name)
        check_size(entry.file_size, MAX_RECORD_BYTES)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile  # The others cannot be unpacked a little at a time.
        with files.open(entry) as file:
            return file.read(entry.file_size + 1)
    except KeyError:
        raise Malformed(_("This is missing.")) from None
    except _UNREADABLE:
        raise Malformed(_("This part of the file is damaged.")) from None


@contextmanager
def _blaming(file: str) -> Iterator[None]:
    try:
        yield
    except (Malformed, TooLarge) as refusal:
        raise type(refusal)(refusal.text, file) from None
