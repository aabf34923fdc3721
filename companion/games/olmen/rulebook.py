"""Olmen's rules in our words, for the app and for docs/rules.md."""

from companion.core.rulebook import AUTHOR, OURS, READING, Chapter, Rulebook
from companion.core.text import _

# fmt: off
# ruff: noqa: E501
MEANINGS = {
    4: _("Four, by our house rule: nobody referees. Put the phone in the middle, and tap your own card. Second and third share the loss."),
    5: _("Five is the author's game: the dealer referees, and third place loses."),
    6: _("Six, by our house rule: the dealer referees, the next four play, and one rests. Third and fourth share the loss."),
    7: _("Seven, by our house rule: the dealer referees, the next four play, and two rest. Fourth place loses."),
}
RULEBOOK = Rulebook(
    _("Olmen is a German trick game, published by its author on the blog ruelfig.blogspot.com in 2005."),
    (
        _("Aim very high or very low. After the last deal, only the middle total loses. Two middle places, or level totals, share the loss."),
        _("Take the kings and jokers out of a deck. The ace counts 1, the jack 11, the queen 12. Suits do not matter."),
        _("The dealer gives twelve cards to each of the next four, and referees. The job moves on with each deal. By our house rule, six or seven take turns to rest, and four need no referee."),
        _("The player to the dealer's right leads, and play goes to the right. Each lays one card, and any card will do."),
        _("Each trick has a new trump number, which beats all. The board shows how the rest rank, and whether the first or the last of two equal cards wins."),
        _("The best card takes the trick, scores the sum of all four, and leads the next."),
        _("Each second over the stopwatch is a penalty point, and so is grumbling. They are usually added to your total."),
        _("A deal usually has 15 minutes. If they run out, the cards still in your hand are subtracted."),
        _("Dealt three or four jacks, you may ask for a redeal or a duel. Two players with two each may be partners. Duels and partners change no total."),
        _("An alliance is only a promise to help each other, and may be broken."),
    ),
    (
        Chapter(_("The table"), {
            "O1": [
                (AUTHOR, _("It takes five. In every round one of them sits out to referee, keep time and keep score.")),
                (READING, _("A round, the author's “Runde”, is one deal.")),
                *((OURS, MEANINGS[seats]) for seats in (4, 6, 7)),
                (OURS, _("With four, anyone gives and waives penalties, and there is no appeal or ballot. With six or seven, the four who hold cards can appeal, and all who are there vote.")),
            ],
            "O2": [
                (AUTHOR, _("The deck has the numbers 1 to 12 four times over. Each card is worth its number, which makes 312. Everyone who plays gets twelve cards.")),
                (READING, _("Suits do not matter, so you may play any card.")),
                (OURS, _("Take the kings out of an ordinary deck. The ace is 1, the jack 11 and the queen 12.")),
            ],
            "O3": [(AUTHOR, _("The player to the dealer's right begins, and the turn passes counter-clockwise."))],
            "O4": [
                (OURS, _("The referee deals, and passes the job one seat on after each deal. Whoever takes a trick leads to the next. Everyone deals once in an evening, but you may stop sooner or go round again.")),
                (OURS, _("Between deals someone may arrive, leave or come back. At least four are present, and at most seven take part. A deal that you miss gives you its average: 312 divided by the number present, so 78, 62, 52 or 45. Everyone who took part is ranked, so whoever leaves can still lose.")),
                (OURS, _("A latecomer adds a deal, and a leaver who has not dealt takes theirs away. Nobody deals twice before everyone has once, and hands are shared as evenly as the remaining deals allow.")),
            ],
        }),
        Chapter(_("Tricks"), {
            "O5": [
                (AUTHOR, _("The trumps come in this order: 12, 1, 10, 3, 8, 5, 6, 7, 4, 9, 2, 11.")),
                (READING, _("Twelve trumps fit twelve tricks, so each trick has its own and each deal starts again at 12. A table may instead keep one trump, order and tie-break for a whole deal.")),
            ],
            "O6": [
                (AUTHOR, _("The best card takes the trick. If it is there more than once, the first of them wins an odd-numbered trick and the last an even-numbered one.")),
                (READING, _("A trick is worth the sum of its cards.")),
            ],
            "O7": [
                (AUTHOR, _("The rank of the other cards changes too: downwards for evens and upwards for odds.")),
                (READING, _("That can be read in four ways. We take the list of trumps as a ladder, because it makes the 11 the worst card, and the author treats it as a poor one. On the ladder, though, only the trump moves. A table may choose another reading.")),
            ],
        }),
        Chapter(_("Jacks"), {
            "O8": [(AUTHOR, _("Dealt three or four jacks (11s), you may ask for a redeal or challenge any player to a duel. You win it by taking more points than they do; level is lost."))],
            "O9": [(AUTHOR, _("Two players who hold two jacks each may become partners. They aim to take fewer points together than the other two; level is won."))],
            "O10": [
                (READING, _("Only the trick points of that deal count here, or slow play could win a duel. No stake is named, so the result is noted and no total changes.")),
                (OURS, _("A duel or partnership can be declared until the first card is down.")),
            ],
            "O11": [(OURS, _("After a redeal the referee and the number of the deal are the same. Its cards, overtime and any duel or partnership are gone, but penalties for conduct remain."))],
        }),
        Chapter(_("Time"), {
            "O12": [
                (AUTHOR, _("You have 15 seconds for a card. Every second beyond that costs a penalty point.")),
                (READING, _("Only full seconds count: 15.9 is free and 16 costs one. Your time starts with the card before yours, or with the deal.")),
                (OURS, _("Time in which the referee could not tap your card is not counted. A table may play without the stopwatch.")),
            ],
            "O13": [
                (AUTHOR, _("After 15 minutes play stops, and the cards still in hand are debited.")),
                (READING, _("The limit is for each deal, and debited means subtracted. A table may add them instead.")),
                (OURS, _("The horn stops both clocks. Cards that were already down may still be entered; those of an unfinished trick return to their owners. The player on turn pays for overtime up to the horn.")),
            ],
            "O14": [(OURS, _("A pause holds both clocks, and the next card ends it."))],
            "O15": [(AUTHOR, _("A referee without a stopwatch has to tick aloud. With sound on, the app does the ticking."))],
        }),
        Chapter(_("The referee"), {
            "O16": [
                (AUTHOR, _("The referee gives a penalty point for grumbling, for too much cheering, for sorting too long and for whining over a broken alliance.")),
                (READING, _("Penalty points are added to the total. A table may subtract them instead.")),
            ],
            "O17": [
                (AUTHOR, _("Make alliances before play if you like, and break them when you like.")),
                (OURS, _("The app keeps no account of them.")),
            ],
            "O18": [(AUTHOR, _("It takes all four other players to overturn a decision of the referee."))],
            "O19": [
                (AUTHOR, _("At the end the best referee is elected in secret and has 10 points taken off. If the lead is shared, nobody does.")),
                (READING, _("There is one ballot, after the last deal.")),
                (OURS, _("Everyone votes or abstains. Anyone who has refereed can be chosen, and you may choose yourself.")),
            ],
        }),
        Chapter(_("The result"), {
            "O20": [
                (AUTHOR, _("Go high or go low: among five, only third place loses, and the others do equally well.")),
                (OURS, _("A total is made of tricks, leftovers, penalties, missed deals, the award, points carried over and any adjustments that the table agrees. The loser is named after the ballot.")),
            ],
            "O21": [
                (AUTHOR, _("Ties are split evenly, which can give half points.")),
                (READING, _("It is the one loss that is split, among all who have the middle total: a half each for two, a third each for three.")),
                (OURS, _("With four or six, each middle place is half a loss, split among all who are level on it.")),
            ],
            "O22": [
                (AUTHOR, _("Minus points may be taken along to the next evening.")),
                (READING, _("Whoever finishes below zero may start the next evening on that total.")),
            ],
        }),
    ),
)
