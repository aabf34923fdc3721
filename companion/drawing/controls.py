"""The attributes of the controls that change a table, or open one of its sheets."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from companion.core.log import Position
from companion.core.state import Move
from companion.drawing import addresses


@dataclass(frozen=True)
class Controls:
    code: str
    moves: Mapping[str, Move[Any]]

    def tap(self, kind: str, /, **fields: object) -> Markup:
        """A button for this action, or a form whose inputs give its other fields."""
        action = addresses.as_form({"type": kind, **fields})
        hands = self.moves[kind].hands
        return Markup('data-tap="{}"').format(action) + Markup(
            f' data-clock="{hands}"' if hands else ""
        )

    def opens(self, panel: str, /, **query: object) -> Markup:
        """A button that opens a sheet which is fetched from the server."""
        address = addresses.table(self.code, "panels", panel, **query)
        return Markup('type="button" hx-get="{}" hx-target="#panel-body"').format(address)

    def posts(self, route: str, /, **fields: object) -> Markup:
        """A button that tells the server something which is no action."""
        attributes = Markup('hx-post="{}" hx-vals="{}" hx-target="#panel-body"')
        return attributes.format(addresses.table(self.code, route), json.dumps(fields))


def offer(position: Position, kind: str, /, **fields: object) -> Markup:
    """A panel's button for this action, disabled if its move would refuse it."""
    button = Controls("", position.setup.moves).tap(kind, **fields)
    return button + Markup("" if position.allows(kind, **fields) else " disabled")
