"""Templates, set up once for each language. They need no request, so streams can use them too."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import Any

import jinja2

from companion import language as languages
from companion.core import text
from companion.core.ledger import REASONS
from companion.core.rulebook import SOURCES
from companion.games import GAMES
from companion.language import Language
from companion.web import assets
from companion.web.naming import shortened


def render(language: Language, template: str, /, **values: object) -> str:
    return _environment(language).get_template(template).render(values)


@lru_cache(maxsize=4096)
def _remembered(macro: Callable[..., str], *arguments: Hashable) -> str:
    """`{{ macro|remembered(...) }}`, for the parts of a board that most taps leave as they are."""
    return macro(*arguments)


class _Environment(jinja2.Environment):
    def make_globals(self, _own: object) -> dict[str, Any]:
        # Jinja's chain of maps is searched at every import, which takes a tenth of a board's time.
        return dict(self.globals)


@cache
def _environment(language: Language) -> jinja2.Environment:
    say = language.say

    @cache
    def fixed(message: str) -> str:
        return say(text.Text(message, {}))

    def translate(message: str, /, **values: object) -> str:
        return say(text.Text(message, values)) if values else fixed(message)

    def translate_plural(singular: str, plural: str, count: int, /, **values: object) -> str:
        return say(text.ngettext(singular, plural, count, **values))

    environment = _Environment(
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
        "shortened": shortened,
        "language": language.code,
        "languages": languages.NAMES,
        "games": GAMES,
        "reasons": REASONS,
        "sources": SOURCES,
    }
    environment.globals = {"range": range, **shared}
    environment.filters |= {"say": say, "remembered": _remembered}
    return environment
