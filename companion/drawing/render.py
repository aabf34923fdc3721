"""Templates, set up once for each language. They need no request, so streams can use them too."""

from functools import cache
from typing import Any

import jinja2

from companion.core import text
from companion.core.ledger import REASONS
from companion.core.rulebook import SOURCES
from companion.drawing import addresses, assets
from companion.drawing import language as languages
from companion.drawing.language import Language
from companion.drawing.naming import people, shortened
from companion.games import GAMES
from companion.tables.keys import in_fours


def render(language: Language, template: str, /, **values: object) -> str:
    return _environment(language).get_template(template).render(values)


def follow_edits() -> None:
    """For development: from now on a template is read again when its file has changed."""
    for code in languages.NAMES:
        _environment(languages.language(code)).auto_reload = True


@cache
def _environment(language: Language) -> jinja2.Environment:
    say = language.say

    def translate(message: str, /, **values: object) -> str:
        return say(text.Text(message, values))

    def translate_plural(singular: str, plural: str, count: int, /, **values: object) -> str:
        return say(text.ngettext(singular, plural, count, **values))

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(assets.folder("templates")),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
        finalize=lambda value: say(value) if type(value) is text.Text else value,
    )
    shared: dict[str, Any] = {
        "_": translate,
        "ngettext": translate_plural,
        "static": assets.url,
        "url": addresses,
        "named": people,
        "shortened": shortened,
        "language": language.code,
        "languages": languages.NAMES,
        "games": GAMES,
        "reasons": REASONS,
        "sources": SOURCES,
    }
    environment.globals = {"range": range, **shared}
    environment.filters |= {"say": say, "in_fours": in_fours}
    return environment
