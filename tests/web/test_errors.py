"""However wrong a request is, the answer is a sentence and never a 500."""

import json
from contextlib import closing
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from werkzeug.datastructures import MultiDict

from companion.games import GAMES
from tests.support.clients import HTML
from tests.support.effort import EFFORT
from tests.support.groups import Club
from tests.support.junk import short_text
from tests.support.records import NAMES, Script, velg
from tests.support.servers import HOST_KEY

JSON = "application/json"
OLMEN = {"game": "olmen", "players": NAMES}
VELG = {"game": "velg-regler", "players": NAMES[:2]}
PLAYING = Script().do("start_deal").cards(1, 2, 3, 4).do("penalty", player=0, reason="other")
VOTING = Script(deals=1).deal()
# For each route that takes a POST: the table that it goes to, and a body that it would accept.
POSTS = [
    ("/tables", PLAYING, {**OLMEN, "options": {"deals": 2, "carried": [0, 0, 0, 0, -1]}}),
    ("/tables", PLAYING, {**VELG, "options": {"pairs_off": ["A"], "own_pairs": {"C": ["a", "b"]}}}),
    ("/tables/import", PLAYING, PLAYING.record),
    ("/practice/<game_id>", PLAYING, {"once": "a"}),
    ("/language", PLAYING, {"language": "de"}),
    ("/t/<code>/again", PLAYING, OLMEN),
    ("/t/<code>/actions", PLAYING, {"id": "x", "t": 0, "seq": 6, "type": "card", "value": 7}),
    ("/t/<code>/actions", PLAYING, {"id": "x", "type": "appeal", "target": "a6", "against": [1]}),
    ("/t/<code>/actions", velg(), {"id": "x", "type": "play", "card": "ks"}),
    ("/t/<code>/ballot", VOTING, {"voter": 0, "choice": 0}),
    ("/t/<code>/ballot/begin", VOTING, {"a": 1}),
    ("/t/<code>/ballot/reveal", VOTING, {"a": 1}),
    ("/t/<code>/seats", PLAYING, {"player": 1}),
    ("/t/<code>/seats/free", PLAYING, {"player": 1}),
    ("/t/<code>/objection", PLAYING, {"target": "a6", "objects": True}),
    ("/t/<code>/whistle", PLAYING, {"player": 1}),
    ("/t/<code>/whistle/answer", PLAYING, {"request": "a", "agree": True}),
    ("/t/<code>/whistle/withdraw", PLAYING, {"a": 1}),
    ("/t/<code>/pad", PLAYING, {"phone": "p", "seq": 6, "t": 0, "ready": 0, "usable": True}),
    ("/host/tables/<code>/take", PLAYING, {"a": 1}),
    ("/host/tables/<code>/delete", PLAYING, {"a": 1}),
    ("/groups", PLAYING, {"name": "Thursdays"}),
    ("/groups/import", PLAYING, {"a": 1}),
    ("/t/<code>/keep-as-group", PLAYING, {"name": "Thursdays", "new": True}),
    ("/t/<code>/add-to-group", PLAYING, {"group": "A", "key": "a"}),
]
# Likewise for a group that has a table.
GROUP_POSTS = [
    ("/g/<code>/tonight", OLMEN),
    ("/g/<code>/paper", {**OLMEN, "date": "1999-01-31", "totals": [1, 2, 3, 4, -5]}),
    ("/g/<code>/rename", {"name": "Fridays"}),
    ("/g/<code>/people/rename", {"name": "Ada", "to": "Adele"}),
    ("/g/<code>/people/merge", {"name": "Ada", "into": "Ben"}),
    ("/g/<code>/people/separate", {"name": "Ada"}),
    ("/g/<code>/remove", {"table": "CDFHJ"}),
    ("/g/<code>/put-back", {"table": "CDFHJ"}),
    ("/g/<code>/delete", {"a": 1}),
    ("/g/<code>/card", {"a": 1}),
    ("/host/groups/<code>/take", {"a": 1}),
    ("/host/groups/<code>/put-back", {"a": 1}),
    ("/host/groups/<code>/delete", {"a": 1}),
]

# Their bodies are not read, or are no list of fields.
WITHOUT_FIELDS = [{"a": 1}, {"once": "a"}]
FITS_NOWHERE = [[{"junk": None}]]

odd_text = st.sampled_from(["", " ", "\0", "\ud800", "%(x)s", "9" * 30, "-1", "٣", "nan", "A"])
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | short_text | odd_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(odd_text, inner, max_size=2),
    max_leaves=4,
)
fuzzed = settings(
    max_examples=20 * EFFORT, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


@st.composite
def spoiled(draw, value):
    """The value with one part, at any depth, replaced, dropped or added."""
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 5)) == 5:
        return draw(junk)
    copy = value.copy()
    place = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    harm = draw(st.sampled_from(["replace", "replace", "replace", "drop", "add"]))
    if harm == "drop":
        del copy[place]
    elif harm == "add" and isinstance(value, dict):
        copy[draw(odd_text)] = draw(junk)
    else:
        copy[place] = draw(spoiled(value[place]))
    return copy


def as_fields(value, name=""):
    if isinstance(value, dict):
        prefix = f"{name}." if name else ""
        return [field for key in value for field in as_fields(value[key], prefix + key)]
    if isinstance(value, list):
        return [field for entry in value for field in as_fields(entry, f"{name}[]")]
    return [tuple(text.encode(errors="replace").decode() for text in (name, str(value)))]


def bodies(good):
    return _bodies(json.dumps(good))


@cache  # Hypothesis takes longer to check a new strategy than to draw from it.
def _bodies(text):
    good = json.loads(text)
    as_json = spoiled(good).map(json.dumps)
    cut_short = st.integers(0, 80).map(lambda end: text[:end])
    labels = st.sampled_from(["application/json", "multipart/form-data; boundary=x", None])
    return st.one_of(
        st.fixed_dictionaries({"data": as_json, "content_type": st.just("application/json")}),
        st.fixed_dictionaries({"data": spoiled(good).map(as_fields).map(MultiDict)}),
        st.fixed_dictionaries({"data": cut_short | st.binary(), "content_type": labels}),
    )


def with_junk_in_each_place(value):
    yield FITS_NOWHERE
    if isinstance(value, dict):
        yield value | {"junk": 1}
        for name in value:
            yield from (value | {name: each} for each in with_junk_in_each_place(value[name]))
    elif isinstance(value, list) and value:
        yield from ([each, *value[1:]] for each in with_junk_in_each_place(value[0]))


def check_that_junk_is_refused(api, path, cookie, good, read_state):
    def status_of(body):
        headers = {"Accept": JSON, "Content-Type": JSON, "Cookie": cookie}
        return api.client.post(path, headers=headers, data=body).status_code

    before = read_state()
    for body in (json.dumps(good)[:-1], *map(json.dumps, with_junk_in_each_place(good))):
        assert status_of(body) == 400, body
    assert read_state() == before
    assert status_of(json.dumps(good)) != 400


def at_a_table(route, seat):
    """The route's path, and the cookie that it needs."""
    path = route.replace("<code>", seat.code).replace("<game_id>", "olmen")
    return path, f"key={'' if route.endswith('whistle') else seat.key}; host={HOST_KEY}"


def in_a_group(route, club):
    return route.replace("<code>", club.code), f"group-{club.code}={club.key}; host={HOST_KEY}"


def each_of(posts):
    return [pytest.param(*post, id=post[0]) for post in posts if post[-1] not in WITHOUT_FIELDS]


@pytest.mark.parametrize(("route", "script", "good"), each_of(POSTS))
def test_junk_in_any_place_is_refused(api, route, script, good):
    seat = api.open(script)
    check_that_junk_is_refused(api, *at_a_table(route, seat), good, seat.state)


@pytest.mark.parametrize(("route", "good"), each_of(GROUP_POSTS))
def test_junk_in_any_place_is_refused_by_a_group(api, untouched_group, route, good):
    club, _season = untouched_group()
    check_that_junk_is_refused(api, *in_a_group(route, club), good, club.season)


def test_every_route_that_takes_a_post_is_tried_here(app):
    routes = {rule.rule for rule in app.url_map.iter_rules() if "POST" in rule.methods}
    assert routes == {route for route, *_rest in POSTS + GROUP_POSTS} | {"/host/starter"}


# The next fixtures serve all examples of a test, until a request is not refused.


@pytest.fixture
def untouched_table(api, script):
    return cache(lambda: (seat := api.open(script), seat.state()))


@pytest.fixture
def untouched_group(api):
    def found():
        club = Club.found(api)
        club.open(velg().do("lose", player=0))
        return club, club.season()

    return cache(found)


@pytest.mark.parametrize(("route", "script", "good"), POSTS, ids=[post[0] for post in POSTS])
@fuzzed
@given(data=st.data(), accept=st.sampled_from([HTML, "application/json"]))
def test_a_spoiled_body_breaks_nothing_and_if_refused_changes_nothing(
    api, untouched_table, route, good, data, accept
):
    seat, before = untouched_table()
    path, cookie = at_a_table(route, seat)
    headers = {"Accept": accept, "Cookie": cookie}
    response = api.client.post(path, headers=headers, **data.draw(bodies(good)))
    assert response.status_code < 500
    if response.status_code >= 400:
        assert seat.state() == before
        assert accept == HTML or response.json["error"]
    elif "<code>" in route:
        untouched_table.cache_clear()


@pytest.mark.parametrize(("route", "good"), GROUP_POSTS, ids=[post[0] for post in GROUP_POSTS])
@settings(fuzzed, max_examples=10 * EFFORT)
@given(data=st.data(), accept=st.sampled_from([HTML, "application/json"]))
def test_a_spoiled_body_breaks_nothing_and_if_refused_changes_no_group(
    api, untouched_group, route, good, data, accept
):
    club, before = untouched_group()
    path, cookie = in_a_group(route, club)
    headers = {"Accept": accept, "Cookie": cookie}
    response = api.client.post(path, headers=headers, **data.draw(bodies(good)))
    assert response.status_code < 500
    if response.status_code >= 400:
        assert club.season() == before
    else:
        untouched_group.cache_clear()


@pytest.mark.parametrize("script", [PLAYING, velg()], ids=GAMES)
@fuzzed
@given(data=st.data())
def test_a_dialog_with_a_spoiled_query_breaks_nothing(api, untouched_table, script, data):
    seat, _state = untouched_table()
    panel = data.draw(st.sampled_from(["log", "booking", *GAMES[script.record["game"]].panels]))
    card = {"suit": "S", "rank": "K"}
    good = {"until": 1} if panel == "log" else {"deal": 1, "trick": 1, "target": "a6"}
    query = MultiDict(as_fields(data.draw(spoiled(good | {"card": card, "top": card}))))
    assert api.client.get(f"{seat.path}/panels/{panel}", query_string=query).status_code < 500


@pytest.mark.parametrize("name", ["a" * 5000, "[:::::]", "xn--", "a:99999999", "å"], ids=len)
def test_a_nonsensical_host_header_breaks_nothing(server, name):
    with closing(server.connect()) as connection:
        connection.request("GET", f"{server.open(velg()).path}/qr.svg", headers={"Host": name})
        assert connection.getresponse().status in (200, 400)


@pytest.mark.parametrize(
    "path", ["/nothing", "/t/NOPE", "/t/NOPE/events", "/new/skat", "/rules/olmen/setup", "/t/%00"]
)
def test_what_is_not_there_is_json_for_a_script_and_a_page_for_a_browser(api, browser, path):
    status, body = api.call("GET", path)
    assert status == browser.go(path).status == 404
    assert body["error"] in browser.text


def test_a_forms_field_is_named_to_a_script_but_not_to_a_person(api, browser, seat):
    form, headers = {"type": "pause"}, {"Accept": "application/json", "Cookie": f"key={seat.key}"}
    response = api.client.post(f"{seat.path}/actions", data=form, headers=headers)
    assert response.json == {"error": "id: This is missing."}
    shown = browser.hold(seat).post(f"{seat.path}/actions", form).text
    assert ("This is missing." in shown, "id:" in shown) == (True, False)


def test_a_wrong_method_says_which_is_right(api, seat):
    response = api.client.get(f"{seat.path}/actions")
    assert (response.status_code, "POST" in response.allow) == (405, True)
    assert response.json["error"]


def test_a_refusal_is_in_the_readers_language(api):
    english, german = (
        api.client.get("/t/NOPE/record.json", headers={"Accept-Language": tag}).json["error"]
        for tag in ("en", "de")
    )
    assert english != german


def test_a_refusal_for_a_dialog_is_only_its_content(api, seat):
    response = api.client.get(
        f"{seat.path}/panels/trick?deal=9&trick=1", headers={"HX-Request": "true"}
    )
    assert (response.status_code, response.text[:3]) == (422, "<h2")
