from urllib.parse import parse_qsl

import pytest

from companion.core.documents import MAX_NESTING, check_size, read_form, read_json
from companion.core.refusals import Malformed, TooLarge
from tests.support.refusals import refused


def form(query):
    return read_form(parse_qsl(query, keep_blank_values=True))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b'{\n"a": 1,\n"b" 2}', "line 3, column 5"),
        (b'{"a": 1, "a": 2}', '"a" is given twice'),
        (b"\x89PNG\x81\x8d", "not text"),
        (b"9" * 5000, "too long"),
        (b"[" * (MAX_NESTING + 2) + b"]" * (MAX_NESTING + 2), "nested"),
        (b"[" * 100_000, "nested"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_broken_json_is_refused_with_its_cause(data, cause):
    with refused(cause, Malformed):
        read_json(data)


@pytest.mark.parametrize(
    ("query", "document"),
    [
        ("options.ace=low&options.own.C[]=x", {"options": {"ace": "low", "own": {"C": ["x"]}}}),
        ("players[]=Ada&players[]=", {"players": ["Ada", ""]}),
        ("points=-&points=6,5", {"points": "-6,5"}),
    ],
)
def test_a_form_nests_lists_and_joins(query, document):
    assert form(query) == document


@pytest.mark.parametrize("query", ["a=1&a.b=2", "a.b=2&a=1", "a[]=1&a=2", "a=1&a[]=2"])
def test_a_form_may_use_a_name_in_one_way_only(query):
    with refused("given twice", Malformed):
        form(query)


def test_a_form_may_not_nest_without_end():
    with refused("nested", Malformed):
        form("a." * 1000 + "a=1")


def test_the_size_limit_itself_is_allowed():
    check_size(2048, 2048)
    with refused("2 KB", TooLarge):
        check_size(2049, 2048)
