"""Velg regler: a climbing game in which the players make the ranking as they go."""

from importlib.resources import files

from companion.core.game import PENALTIES, Game
from companion.core.text import _
from companion.games.velg_regler import match, moves, options, seating
from companion.games.velg_regler.rulebook import RULEBOOK
from companion.games.velg_regler.views import board, guide, panels, report, story

GAME = Game(
    id="velg-regler",
    title="Velg regler",
    pitch=_("Beat the top card, bring in rules as you need them, and beware of Revers."),
    seats=range(seating.FEWEST_PLAYERS, seating.MOST_PLAYERS + 1),
    rulebook=RULEBOOK,
    practice=files(__name__) / "practice.json",
    options=options.READERS,
    defaults=vars(options.Options()),
    start=match.start,
    moves=moves.MOVES,
    next_options=lambda state: {**vars(state.options), "judged": state.judged},
    summary=report.summary,
    sheet=report.sheet,
    board=board.view,
    story=story.view,
    panels=panels.PANELS,
    pages={"setup": guide.view, "rules": guide.view, "cards": guide.view},
    feats={"penalties": PENALTIES},
    takes=_("A few minutes a game."),
)
