"""Battleship: the exact odds of a ship on every square, and the best shot, under any house rules.

>>> from gridwise import battleship
>>> odds = battleship.odds(shots=["A1 hit", "A2 miss"])
>>> odds.best
(B1,)

A square is a row letter and a column number, or a cell: `"B7"` is `(6, 1)`, and `array[1, 6]`.
"""

from gridwise.battleship._arena import SHOOTERS, Scores, Standings, arena
from gridwise.battleship._diagnosis import Change, Diagnosis, ImpossibleError
from gridwise.battleship._game import Duel, Game
from gridwise.battleship._hiding import Hiding, Rating, hide
from gridwise.battleship._memory import Memory
from gridwise.battleship._odds import Advice, Odds, advise, odds
from gridwise.battleship._position import Position
from gridwise.battleship._rules import Rules
from gridwise.battleship._squares import Mark, Shot, Square

__all__ = [
    "SHOOTERS",
    "Advice",
    "Change",
    "Diagnosis",
    "Duel",
    "Game",
    "Hiding",
    "ImpossibleError",
    "Mark",
    "Memory",
    "Odds",
    "Position",
    "Rating",
    "Rules",
    "Scores",
    "Shot",
    "Square",
    "Standings",
    "advise",
    "arena",
    "hide",
    "odds",
]
