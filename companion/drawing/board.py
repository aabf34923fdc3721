"""The board: the part of a table's page that is pushed to every phone after a change.

Jinja draws its skeleton, with empty slots. The phone's scripts fill them from the contract.
"""

import zlib
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from companion.core.ballot import Ballot
from companion.core.game import Game, View
from companion.core.ledger import OVERTIME, REASONS
from companion.core.log import Position
from companion.core.text import Text, _
from companion.drawing.contract import BREAK_SECONDS, Fine, contract_of, fine_of
from companion.drawing.controls import Controls
from companion.drawing.language import Language
from companion.drawing.naming import people, shortened
from companion.drawing.render import render
from companion.tables.disputes import Dispute
from companion.tables.snapshot import Snapshot, WhistleRequest

_WORDS = {
    "overtaken": _("Not entered. Another phone was first: %(deed)s"),
    "needsServer": _("That needs the server, which cannot be reached."),
    "changed": _("The table has just changed. Look again."),
    "who": _("I am…"),
    "left": _("%(time)s left"),
    "horn": _("Time is up!"),
    "and": _("%(most)s and %(last)s"),
    "fine": _("%(name)s: %(reason)s"),
    "point": _("one penalty point"),
    "points": _("%(points)s penalty points"),
    "lapsed": _("The objections have lapsed."),
    "ofQuestions": _("%(number)s of %(count)s"),
    **{f"for.{reason}": text for reason, text in {**REASONS, OVERTIME: _("Overtime")}.items()},
}


@dataclass(frozen=True)
class Audience:
    """All that two phones at one table can differ in."""

    language: Language
    role: str
    base_url: str


@dataclass(frozen=True)
class Skeleton:
    """All that a board's template is given, so equal values mean equal markup."""

    audience: Audience
    code: str
    game: Game[Any]
    view: View  # the game's own part
    words: dict[str, Text]
    names: tuple[str, ...]
    colours: tuple[int, ...]
    may_tap: bool
    finished: bool
    practice: bool
    vacant: bool
    ballot: Ballot | None
    with_phones: list[int]
    disputes: list[Dispute]
    request: WhistleRequest | None
    declined: WhistleRequest | None
    next_code: str | None
    elsewhere: str | None
    group: str | None
    long_overtime: Fine | None  # perhaps a forgotten pause


def skeleton_of(snapshot: Snapshot, audience: Audience) -> Skeleton:
    position = snapshot.position
    return snapshot.once(
        audience,
        lambda: Skeleton(
            audience=audience,
            code=snapshot.code,
            game=snapshot.game,
            view=snapshot.brief.skeleton,
            words={**_WORDS, **snapshot.brief.words},
            names=position.state.names,
            colours=position.state.colours,
            may_tap=snapshot.may_tap(audience.role),
            finished=position.state.finished,
            practice=position.setup.practice,
            vacant=snapshot.vacant,
            ballot=snapshot.ballot,
            with_phones=snapshot.with_phones,
            disputes=snapshot.disputes,
            request=snapshot.request,
            declined=snapshot.declined,
            next_code=snapshot.leads_to,
            elsewhere=snapshot.elsewhere,
            group=snapshot.group,
            long_overtime=_long_overtime(position),
        ),
    )


def shorthands(board: Skeleton) -> dict[str, object]:
    """What every template about a table can use."""
    seated = people(board.names, board.colours)
    controls = Controls(board.code, board.game.moves)
    return {
        "board": board,
        "game": board.game,
        "code": board.code,
        "base_url": board.audience.base_url,
        "role": board.audience.role,
        "may_tap": board.may_tap,
        "people": seated,
        "short": shortened(seated),
        "tap": controls.tap,
        "opens": controls.opens,
        "posts": controls.posts,
    }


def markup(snapshot: Snapshot, audience: Audience) -> bytes:
    """The skeleton as one line of HTML."""

    def draw() -> bytes:
        board, language = skeleton_of(snapshot, audience), audience.language
        words = htmlsafe_json_dumps(board.words, default=language.pattern, ensure_ascii=False)
        template = f"{board.game.id}/board.html"
        html = render(language, template, view=board.view, words=words, **shorthands(board))
        return " ".join(map(str.strip, html.split("\n"))).encode()

    return snapshot.once((audience, "markup"), draw)


def edition(snapshot: Snapshot, audience: Audience) -> str:
    """A short name for the skeleton, so that a stream need not send one that is on screen."""
    return f"{zlib.crc32(markup(snapshot, audience)):x}"


def event(snapshot: Snapshot, audience: Audience, with_skeleton: bool) -> bytes:
    def draw() -> bytes:
        contract = contract_of(snapshot, audience.language, audience.role)
        head = f"event: board\nid: {snapshot.position.seq}\ndata: <div data-contract='{contract}'"
        return head.encode()

    rest = b">"
    if with_skeleton:
        rest = f" data-edition='{edition(snapshot, audience)}'>".encode() + markup(
            snapshot, audience
        )
    return snapshot.once((audience, "event"), draw) + rest + b"</div>\n\n"


def _long_overtime(position: Position) -> Fine | None:
    state, latest = position.state, position.latest and position.latest.action.id
    recent = takewhile(
        lambda each: each.round == state.round if state.clock else each.id == latest,
        reversed(state.ledger.bookings),
    )
    late = (each for each in recent if each.reason == OVERTIME and not each.struck)
    return next((fine_of(state, each) for each in late if each.points > BREAK_SECONDS), None)
