"""Whether one card beats another. The rules in force are asked from A to F (V3)."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.core.text import Text, _
from companion.games.velg_regler.cards import Card
from companion.games.velg_regler.rule_cards import Rule

Rules = tuple[Rule, ...]


@dataclass(frozen=True)
class Verdict:
    beats: bool | None  # None when it hangs on a rule in the table's own words
    reason: Text

    @property
    def text(self) -> Text:
        if self.beats is None:
            return _("The table decides: %(reason)s.", reason=self.reason)
        if self.beats:
            return _("Yes: %(reason)s.", reason=self.reason)
        return _("No: %(reason)s.", reason=self.reason)


def judge(card: Card, top: Card, rules: Rules, ace: str) -> Verdict:
    for rule in rules:
        measure = rule.pair.measure
        if measure is None:
            return Verdict(None, _("the app cannot judge “%(rule)s”", rule=rule.side.claim))
        own, other = measure(card, ace), measure(top, ace)
        if own is not None and other is not None and own != other:
            return Verdict((own > other) == rule.first, _reason(card, rule, rules))
    if not rules:
        return Verdict(False, _("no rule is in force yet"))
    return Verdict(False, _("no rule in force tells the two apart"))


def with_rule(rules: Iterable[Rule], rule: Rule) -> Rules:
    """The rules with this one in its place, in place of its opposite if need be."""
    others = (other for other in rules if other.pair is not rule.pair)
    return tuple(sorted((*others, rule), key=lambda each: each.pair.letter))


def turned(rules: Rules) -> Rules:
    return tuple(rule.opposite for rule in rules)


def _reason(card: Card, rule: Rule, rules: Rules) -> Text:
    claim = rule.side.claim
    colour_was_asked = rule is not rules[0] and rules[0].id in ("red", "black")
    if not colour_was_asked:
        return Text("%(claim)s", {"claim": claim})
    if card.red:
        return _("both are red, and %(claim)s", claim=claim)
    return _("both are black, and %(claim)s", claim=claim)
