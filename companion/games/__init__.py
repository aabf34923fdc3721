"""The games. A new one adds its package, its templates and its name here."""

from companion.core.record import Games
from companion.games import olmen, velg_regler

GAMES: Games = {game.id: game for game in (olmen.GAME, velg_regler.GAME)}
