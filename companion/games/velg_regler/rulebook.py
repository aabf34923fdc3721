"""Velg regler's rules in our words, for the app and for docs/rules.md."""

from companion.core.rulebook import AUTHOR, OURS, READING, Chapter, Rulebook
from companion.core.text import _

# fmt: off
# ruff: noqa: E501
RULEBOOK = Rulebook(
    _("Velg regler (“choose rules”) is a Norwegian climbing game by Kjetil Hope."),
    (
        _("Velg regler means “choose rules”: you decide what beats what as you play. Whoever cannot beat the top card loses."),
        _("Use all 52 cards, no jokers. Deal ten each (fewer for six or more players), and put the rest away. The rule cards are on the screen."),
        _("The screen says who opens, with any card. Then take turns round the table, and lay one card that beats the top one. Nobody draws or passes."),
        _("At first no rule is in force. If your card does not win, choose one unused rule that makes it win. It stays in force, and nobody may choose its opposite. If your card wins already, no new rule."),
        _("Compare by the 1st rule on the screen, then the 2nd, and so on, no matter when each was chosen. The first that tells the two cards apart decides. If none does, your card fails."),
        _("A rule compares only with its opposite: Spades beat clubs, and no other suit. The jack is 11, the queen 12, the king 13, and the ace usually 14."),
        _("The table has one Revers for each game. It comes with a card, in place of a new rule. Every rule in force turns into its opposite, and that card must then win."),
        _("If none of your cards wins, even with a new rule or Revers, you have lost, which usually ends the game. With no cards left you are safe."),
    ),
    (
        Chapter(_("Rule cards"), {
            "V1": [(AUTHOR, _("There are 13 rule cards: six pairs of opposites, and Revers. Once one side of a pair is in force, only Revers can replace it with the other."))],
            "V2": [
                (AUTHOR, _("Three pairs are red or black, hearts or diamonds, and higher or lower.")),
                (OURS, _("We did not have the author's sheet of rule cards, so pairs C, D and E are ours: spades or clubs, pictures or numbers, even or odd. So are the letters, and what exactly each pair tells apart. A table may switch any pair off or put it in its own words.")),
                (OURS, _("A pair of suits compares those two suits only. Pictures are the jack (11), queen (12) and king (13). The ace is 14, or 1 if the table prefers.")),
            ],
            "V3": [
                (AUTHOR, _("Suit counts before number: if black and higher are in force, ♠7 beats ♥K.")),
                (READING, _("Ask the rules in force from A to F, no matter which came first. The first one that sees a difference between the two cards settles it, either way. If none does, the new card fails. Three cards can beat each other in a circle, so there is no one ranking.")),
            ],
        }),
        Chapter(_("Play"), {
            "V4": [(AUTHOR, _("Any card may open, and it brings no rule. With nothing in force, the second player has to bring one in."))],
            "V5": [(AUTHOR, _("From then on each card has to beat the one on top. You may bring in one new rule to help; it applies straight away and for the rest of the game."))],
            "V6": [(AUTHOR, _("If your card wins as things stand, you may not bring in a rule."))],
            "V7": [
                (AUTHOR, _("Revers can be played once in a game, along with a card. It turns every rule in force into its opposite.")),
                (READING, _("It counts as your new rule, and some rule must be in force. It does not touch unused pairs, the order of asking or the order of play.")),
            ],
            "V8": [
                (AUTHOR, _("If you cannot beat the top card, you lose.")),
                (OURS, _("That ends the game and counts as one loss. A table may instead play on without the loser until one player is left. With no cards left you are safe, and if everyone gets that far, nobody loses.")),
            ],
            "V9": [
                (READING, _("Everyone gets ten cards, as in the author's example.")),
                (OURS, _("Two to eight can play, with fewer cards if the deck runs short. The opening moves one seat on with each game, and each game starts with all 13 rule cards unused.")),
                (OURS, _("Between games people may join, sit out or change places, and they keep their losses. After a misdeal the same game is dealt again, and nobody has lost it.")),
            ],
            "V10": [(OURS, _("The author has neither a clock nor penalties. A table may switch on both; the points are shown next to the losses and do not change them."))],
            "V11": [(OURS, _("Between games the table may end the evening. Whoever has lost the most games loses it, and people who are level share that."))],
        }),
    ),
)
