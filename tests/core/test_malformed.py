"""Whatever is thrown at the parsers is either played or refused with a sentence."""

import copy
import json
import re
from contextlib import contextmanager

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.fields import Fields
from companion.core.log import Log
from companion.core.record import parse_record, read_setup
from companion.core.refusals import Refusal
from companion.drawing.language import ENGLISH
from companion.games import GAMES
from companion.web import forms
from tests.games.random_play import TABLES, random_script
from tests.support.junk import short_text
from tests.support.records import as_plain_state, replay

RECORDS = [random_script(table, seed=0, taps=25).record for table in TABLES]
WORDS = ["", " ", "a1", "true", "7", "-", "6,5", "ks", "red", "C", "undo", "\0", "\ud800", "%s"]

records = st.sampled_from(RECORDS)
texts = st.sampled_from(WORDS) | short_text
junk = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 13) | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=5,
)


@contextmanager
def played_or_refused():
    try:
        yield
    except Refusal as refusal:
        # A value that is written from right to left comes between two marks that isolate it.
        assert re.sub("\u2068(.*?)\u2069", r"\1", ENGLISH.say(refusal.text)).isprintable()


def places(document):
    """Every container in a document, with each of its keys."""
    for key in document if isinstance(document, dict) else range(len(document)):
        yield document, key
        if isinstance(document[key], dict | list):
            yield from places(document[key])


def try_action(record, sent):
    log = replay(record)
    with played_or_refused():
        log.append(log.check(log.position.setup.read_action(sent | {"id": "x", "t": 10**9})))
        assert as_plain_state(log.position)["seq"] == len(record["actions"]) + 1


@settings(max_examples=200)
@given(records, st.data())
def test_a_record_with_one_part_replaced_or_missing(record, data):
    record = copy.deepcopy(record)
    container, key = data.draw(st.sampled_from(list(places(record))))
    if data.draw(st.booleans()):
        container[key] = data.draw(junk)
    else:
        del container[key]
    with played_or_refused():
        assert as_plain_state(replay(record).position)["seq"] == len(record["actions"])


@given(records, st.sampled_from(["utf-8", "utf-16"]), st.integers(0, 600), st.binary(max_size=4))
def test_a_record_with_damaged_bytes(record, encoding, at, damage):
    data = json.dumps(record).encode(encoding)
    with played_or_refused():
        assert Log.replay(parse_record(data[:at] + damage + data[at + 2 :], GAMES)).position.seq


@settings(max_examples=200)
@given(records, st.data())
def test_an_action_with_junk_in_its_fields(record, data):
    moves = GAMES[record["game"]].moves
    kind = data.draw(st.sampled_from(list(moves)))
    try_action(record, {"type": kind} | {name: data.draw(junk) for name in moves[kind].fields})


@settings(max_examples=200)
@given(records, st.data())
def test_a_set_up_form_with_junk_for_options(record, data):
    option = st.sampled_from([f"options.{name}" for name in GAMES[record["game"]].options])
    names = st.builds(str.__add__, option, st.sampled_from(["", "[]", ".C", ".C[]"]))
    pairs = [("game", record["game"]), *(("players[]", name) for name in record["players"])]
    pairs += data.draw(st.lists(st.tuples(names, texts), max_size=3))
    with played_or_refused():
        form = forms.plain(forms.nested(pairs), {"options": Fields(GAMES[record["game"]].options)})
        assert as_plain_state(Log(read_setup(form, GAMES)).position)["seq"] == 0
