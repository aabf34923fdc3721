"""One small blueprint a file. None imports another."""

from companion.web.routes import (
    exports,
    groups,
    health,
    home,
    host,
    new_table,
    panels,
    paper,
    play,
    season,
    seats,
    static,
    tonight,
    whistle,
)

BLUEPRINTS = [
    *(each.routes for each in (health, home, host, static)),
    *(each.routes for each in (exports, new_table, panels, play, seats, whistle)),
    *(each.routes for each in (groups, paper, season, tonight)),
]
