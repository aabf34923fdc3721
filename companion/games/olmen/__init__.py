"""Olmen: four to seven people, a trump that changes each trick, and the middle loses."""

from importlib.resources import files

from companion.core.game import PENALTIES, Feat, Game
from companion.core.text import _
from companion.games.olmen import evening, moves, options
from companion.games.olmen.rulebook import RULEBOOK
from companion.games.olmen.views import board, guide, panels, report, story

GAME = Game(
    id="olmen",
    title="Olmen",
    pitch=_("A new trump every trick, 15 seconds a card, and the middle loses."),
    seats=options.SEATS,
    rulebook=RULEBOOK,
    practice=files(__name__) / "practice.json",
    options=options.READERS,
    defaults=vars(options.Options()),
    start=evening.start,
    moves=moves.MOVES,
    next_options=evening.next_options,
    summary=report.summary,
    sheet=report.sheet,
    board=board.view,
    story=story.view,
    panels=panels.PANELS,
    contestable=panels.contestable,
    pages={"setup": guide.view, "rules": guide.view, "sheet": guide.view},
    feats={
        "best_referee": Feat(_("Best referee"), _("Best referee")),
        "penalties": PENALTIES,
        "duels_won": Feat(_("Most duels won"), _("Duels won")),
    },
    carry_option="carried",
    opener_option="first_referee",
    by_number=options.by_number,
    takes=_("About an hour."),
)
