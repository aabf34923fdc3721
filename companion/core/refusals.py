"""The reasons for which a request changes nothing."""

from companion.core.text import Text


class Refusal(Exception):
    """`problem` is for people; `field` says where in the input it lies, as in "players.2"."""

    def __init__(self, problem: Text, field: str = "", **more: object) -> None:
        super().__init__(problem)
        self.problem = problem
        self.field = field
        self.more = more  # further fields of the answer

    def lies_in(self, parent: str | int) -> None:
        self.field = f"{parent}.{self.field}" if self.field else str(parent)

    @property
    def text(self) -> Text:
        if not self.field:
            return self.problem
        return Text("%(field)s: %(problem)s", {"field": self.field, "problem": self.problem})


class Malformed(Refusal):
    """The input cannot be read, whatever the state of the game."""


class Illegal(Refusal):
    """The move can be read, but the rules do not allow it now."""


class Conflict(Refusal):
    """The table is not in the state that the sender took it to be in."""


class Forbidden(Refusal):
    """The sender does not hold the key."""


class Missing(Refusal):
    """There is no such table or page."""


class TooLarge(Refusal):
    """Past a limit on size."""


class TooMany(Refusal):
    """Past a limit that lifts again in time."""


class NotSaved(Refusal):
    """The disk would not take it."""
