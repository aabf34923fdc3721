import json
import tracemalloc

import pytest

from companion.core.documents import MAX_NESTING, check_size, read_json
from companion.core.refusals import Malformed, TooLarge
from tests.support.refusals import refused


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b'{\n"a": 1,\n"b" 2}', "line 3, column 5"),
        (b'{"a": 1, "a": 2}', '"a" is given twice'),
        (b"\x89PNG\x81\x8d", "save it as UTF-8"),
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
    ("start", "piece"),
    [("[", "[],"), ("[", "{},"), ("[", "0,"), ('"', "}"), ("{", '"a":0,'), ('["\\\\",', '"\\"",')],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_junk_is_refused_before_it_is_built(start, piece, encoding):
    junk = (start + piece * (2_000_000 // len(piece))).encode(encoding)
    tracemalloc.start()
    try:
        with refused("far more", TooLarge):
            read_json(junk)
        assert tracemalloc.get_traced_memory()[1] < len(junk)
    finally:
        tracemalloc.stop()


def test_marks_inside_text_are_not_counted():
    document = [{"id": '\\",[{:' * 20 + "\\" * (number % 3)} for number in range(20_000)]
    assert read_json(json.dumps(document).encode()) == document


def test_the_size_limit_itself_is_allowed():
    check_size(2048, 2048)
    with refused("2 KB", TooLarge):
        check_size(2049, 2048)
