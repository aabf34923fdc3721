"""Tables of Velg regler in each state that has a look of its own, as crowded as they get."""

from tests.support.records import velg

SIX_RULES = ("black", "diamonds", "spades", "pictures", "odd", "lower")
OWN = {"C": ["Sevens beat everything that is not seven", "Sevens lose"]}
ALIKE = {"D": [f"A card next to the top one in rank {end}" for end in ("wins", "loses")]}
ALL_OWN = {
    letter: [f"A {word} beats any card that is not one", f"Any other card beats a {word}"]
    for letter, word in zip(
        "ABCDEF", ("two", "three", "seven", "eight", "queen", "king"), strict=True
    )
}


def with_rules(script, *rules):
    for rule in rules:
        script.do("rule", rule=rule)
    return script


def after_losses(script, *losers):
    for seat in losers:
        script.do("lose", player=seat).do("next_game")
    return script


def velg_scenes(names, eight):
    extras = {"card_seconds": 20, "penalty_button": True}
    own_rules = [f"{letter}1" for letter in "abcdef"]

    def full(**options):
        script = after_losses(velg(eight, **extras, **options), 1, 1, 7)
        return script.do("penalty", player=1, reason="other")

    all_out = velg(eight, ending="last-standing")
    for seat in range(7):
        all_out.do("lose", player=seat)
    return {
        "velg-lobby": velg(names[:3]),
        "velg-dealing": after_losses(velg(names), 2, 2, 0),
        "velg-dealing-full": full(),
        "velg-rules": with_rules(after_losses(velg(names[:3]), 1), "higher", "red").do("revers"),
        "velg-three": with_rules(after_losses(velg(names), 2, 0), "lower", "odd", "black"),
        "velg-all-rules": with_rules(full(), *SIX_RULES).do("penalty", player=2, reason="other"),
        "velg-own-rules": with_rules(
            velg(names, own_pairs=OWN | ALIKE, pairs_off=["E"]), "c1", "red"
        ),
        "velg-five-full": with_rules(after_losses(velg(names, **extras), 4), *SIX_RULES),
        "velg-all-own": with_rules(full(own_pairs=ALL_OWN), *own_rules),
        "velg-overtime": with_rules(full(), *SIX_RULES[:3]).do("unknown_card", after=25_000),
        "velg-judged-lobby": velg(eight, judged=True, **extras),
        "velg-guests-tap": velg(eight, judged=True, everyone_taps=True, **extras),
        "velg-judged": velg(names[:3], judged=True)
        .do("play", card="5C")
        .do("play", card="7D", rule="higher")
        .do("play", card="8S")
        .do("play", card="5H", rule="red"),
        "velg-judged-full": with_rules(full(judged=True), *SIX_RULES).do("play", card="10H"),
        "velg-judged-hands": full(judged=True)
        .do("play", card="5C")
        .do("play", card="7D", rule="higher", after=25_000),
        "velg-judged-own": with_rules(full(judged=True, own_pairs=ALL_OWN), *own_rules),
        "velg-judged-five": after_losses(velg(names, judged=True, own_pairs=OWN | ALIKE), 3),
        "velg-over": with_rules(after_losses(velg(names[:3]), 0, 0), "red").do("lose", player=1),
        "velg-over-full": with_rules(full(), "red").do("lose", player=1),
        "velg-over-six-rules": with_rules(full(), *SIX_RULES).do("lose", player=1),
        "velg-over-for-seven": all_out,
        "velg-finished": after_losses(velg(names[:4]), 0, 2, 0, 3, 0, 2).do("end_evening"),
        "velg-finished-full": after_losses(full(), 7, 2, 2).do("end_evening"),
    }
