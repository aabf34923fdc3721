"""A referee's companion for card games played with a real deck."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__version__ = "2.0.0"


def create_app(data: str | None = None) -> "Flask":
    """For `flask --app companion run`. `data` is the folder that `companion --data` names."""
    from companion.startup import for_flask  # Not at the top: `companion replay` needs no Flask.

    return for_flask(data)
