import re

from companion.groups import limits
from tests.support.groups import evening
from tests.test_docs import named, read, section
from tests.tools.catalogues import marked_messages

MANUAL = read("docs/groups.md")


def test_the_buttons_that_it_names_exist():
    labels = {message.singular for message in marked_messages()}
    assert set(re.findall(r"\*\*(.+?)\*\*", MANUAL)) - labels == set()


def test_it_has_the_limits_and_the_seasons_fields(club):
    for most in (limits.MAX_TABLES, limits.MAX_PEOPLE, limits.MAX_UNPACKED_BYTES >> 20):
        assert re.search(rf" {most:,}\b", section(MANUAL, "## Limits"))
    club.open(evening())
    season, listed = club.season(), section(MANUAL, "### The season")
    assert named(listed) == set(season)
    assert "{" + ", ".join(season["evenings"][0]) + "}" in listed
