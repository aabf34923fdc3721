"""The state of a table of Velg regler: its people, the game in hand, and the games before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from companion.core.fields import quoted
from companion.core.refusals import Illegal
from companion.core.state import Action, Credit, State
from companion.core.text import Text, _
from companion.games.velg_regler.cards import DECK, Card
from companion.games.velg_regler.judge import Rules, Verdict, judge
from companion.games.velg_regler.options import Options
from companion.games.velg_regler.rule_cards import REVERS, Pair, Rule, rules_of

HAND = 10
_AFTER_THE_END = ("add_loss", "move_loss", "strike_loss", "rename", "waive", "move_penalty")


@dataclass(frozen=True, slots=True)
class Result:
    number: int
    players: tuple[int, ...]
    losers: frozenset[int]
    course: tuple[str, ...]  # the ids of its rules as they came in, and Revers among them


@dataclass(frozen=True)
class HalfCard:
    """The latest card has had one of its two possible taps: "Next card", or its rule."""

    has_rule: bool
    t: int


@dataclass(frozen=True, kw_only=True)
class Match(State):
    # What lasts from game to game. A seat is an index into `names`, and never changes.
    options: Options
    pairs: tuple[Pair, ...]
    judged: bool
    order: tuple[int, ...]  # every seat, in the order of play
    sitting_out: frozenset[int] = frozenset()
    earlier: tuple[Result, ...] = ()

    number: int = 1
    opener: int = 0
    dealt: tuple[int, ...] = ()  # the seats in this game, in the order of play
    over: bool = False
    rules: Rules = ()
    turned: frozenset[str] | None = None  # the pairs that Revers turned, once it is spent
    came: tuple[str, ...] = ()  # the letters of the pairs, and Revers, in the order of their coming
    top: Card | None = None
    played: frozenset[Card] = frozenset()
    out: frozenset[int] = frozenset()
    safe: frozenset[int] = frozenset()  # seen to play their last card
    # Whose card is due, and what each seat holds, if every card got a tap.
    due: int = 0
    held: tuple[int, ...] = ()
    all_entered: bool = True  # No card has gone by unseen, so those two are certain.
    half_card: HalfCard | None = None

    @property
    def round(self) -> int:
        return self.number

    @property
    def everyone_taps(self) -> bool:
        return self.options.everyone_taps

    @property
    def seated(self) -> tuple[int, ...]:
        """Who is dealt into a new game, in the order of play."""
        return tuple(seat for seat in self.order if seat not in self.sitting_out)

    @property
    def revers_used(self) -> bool:
        return self.turned is not None

    @property
    def hands(self) -> tuple[int, ...] | None:
        return self.held if self.all_entered else None

    @property
    def turn(self) -> int | None:
        return self.due if self.all_entered and not (self.over or self.finished) else None

    @property
    def at_first_card(self) -> bool:
        return self.all_entered and not self.played

    @property
    def untouched(self) -> bool:
        return self.at_first_card and not self.out

    @property
    def between_games(self) -> bool:
        return self.over or self.untouched

    @property
    def hand_size(self) -> int:
        return min(HAND, len(DECK) // len(self.seated))

    @property
    def in_play(self) -> list[int]:
        """The seats that have neither dropped out nor played their last card."""
        return [seat for seat in self.dealt if seat not in self.out | self.safe]

    @property
    def cards_left(self) -> bool:
        return any(self.held[seat] for seat in self.in_play)

    @property
    def unused(self) -> list[Rule]:
        taken = [rule.pair.letter for rule in self.rules]
        return rules_of([pair for pair in self.pairs if pair.letter not in taken])

    @property
    def results(self) -> tuple[Result, ...]:
        """The games that were played to their end, or that somebody lost."""
        if not (self.over or self.out):
            return self.earlier
        return (*self.earlier, Result(self.number, self.dealt, self.out, self.course))

    @property
    def games_over(self) -> tuple[Result, ...]:
        return self.results if self.over else self.earlier

    @property
    def course(self) -> tuple[str, ...]:
        """Worked back from the rules in force, so that it follows their corrections."""
        at_first = {
            rule.pair.letter: (
                rule.opposite if rule.pair.letter in (self.turned or ()) else rule
            ).id
            for rule in self.rules
        }
        return tuple(at_first.get(each, REVERS) for each in self.came)

    @property
    def on_clock(self) -> int | None:
        return self.due if self.clock and self.cards_left else None

    def losses(self) -> tuple[Fraction, ...]:
        losers = [seat for result in self.results for seat in result.losers]
        return tuple(Fraction(losers.count(seat)) for seat in range(len(self.names)))

    @property
    def losers(self) -> list[int]:
        """Whoever has lost the most games so far."""
        losses = self.losses()
        return [seat for seat, lost in enumerate(losses) if 0 < lost == max(losses)]

    def credits(self) -> tuple[Credit, ...]:
        """A game that is still going on has been played only by those who are out of it."""
        players = [seat for result in self.earlier for seat in result.players]
        players += self.dealt if self.over else self.out
        return tuple(
            Credit(name, players.count(seat), losses, {"penalties": self.penalties[seat]})
            for seat, (name, losses) in enumerate(zip(self.names, self.losses(), strict=True))
            if seat in players
        )

    def judge(self, card: Card, top: Card, rules: Rules) -> Verdict:
        return judge(card, top, rules, self.options.ace)

    def rule(self, rule_id: str) -> Rule:
        for rule in rules_of(self.pairs):
            if rule.id == rule_id:
                return rule
        raise Illegal(_("This table does not play with the rule %(rule)s.", rule=quoted(rule_id)))

    def title(self, rule_id: str) -> Text | str:
        return _("Revers") if rule_id == REVERS else self.rule(rule_id).side.title

    def rule_in_force(self, rule_id: str) -> Rule:
        rule = self.rule(rule_id)
        if rule not in self.rules:
            raise Illegal(_("That rule is not in force."))
        return rule

    def admit(self, action: Action) -> None:
        if self.finished and action.type not in _AFTER_THE_END:
            raise Illegal(_("The evening is over."))
        super().admit(action)

    def check_playing(self) -> None:
        if self.over:
            raise Illegal(_("This game is over. Start the next one."))

    def check_begun(self) -> None:
        if self.untouched:
            raise Illegal(_("Nothing has been entered in this game."))

    def check_in_play(self, seat: int) -> None:
        self.check_playing()
        name = self.names[seat]
        if seat not in self.dealt:
            raise Illegal(_("%(name)s is sitting out.", name=name))
        if seat in self.out:
            raise Illegal(_("%(name)s is out already.", name=name))
        if seat in self.safe:
            raise Illegal(_("%(name)s has played every card and is safe.", name=name))

    def check_unused(self, rule: Rule) -> None:
        for taken in self.rules:
            if taken.pair is rule.pair:
                raise Illegal(_("That pair is taken: %(rule)s.", rule=taken.side.claim))

    def after(self, seat: int, among: Sequence[int]) -> int:
        """The next of these seats round the table."""
        place = self.order.index(seat) + 1
        return next(each for each in self.order[place:] + self.order[:place] if each in among)

    def dealt_again(self) -> "Match":
        """This game from its start, with whoever is seated now."""
        seated = self.seated
        opener = self.opener if self.opener in seated else self.after(self.opener, seated)
        return Match(
            names=self.names,
            ledger=self.ledger,
            options=self.options,
            pairs=self.pairs,
            judged=self.judged,
            order=self.order,
            persons=self.persons,
            sitting_out=self.sitting_out,
            earlier=self.earlier,
            number=self.number,
            opener=opener,
            dealt=seated,
            due=opener,
            held=tuple(self.hand_size * (seat in seated) for seat in range(len(self.names))),
        )

    def with_next_game(self) -> "Match":
        opener = self.after(self.opener, self.seated)
        moved_on = replace(self, earlier=self.results, number=self.number + 1, opener=opener)
        return moved_on.dealt_again()

    def with_card_laid(self) -> "Match":
        """The seat on turn holds one card less, and the turn moves on."""
        held = tuple(max(0, cards - (seat == self.due)) for seat, cards in enumerate(self.held))
        safe = self.safe | {self.due} if self.all_entered and not held[self.due] else self.safe
        return replace(self, held=held, safe=safe).with_turn_passed()

    def with_turn_passed(self) -> "Match":
        if not self.in_play:
            return self.ended()
        return replace(self, due=self.after(self.due, self.in_play), half_card=None)

    def ended(self) -> "Match":
        return replace(self, over=True, clock=None)


def start(names: tuple[str, ...], chosen: Mapping[str, Any]) -> Match:
    options = Options(**chosen)
    order = tuple(range(len(names)))
    return Match(
        names=names,
        options=options,
        pairs=options.pairs(),
        judged=options.judged,
        order=order,
        persons=tuple(map(str, order)),
    ).dealt_again()
