"""Halite III: games, bots, replays, observations, datasets and tournaments.

>>> from gridwise import halite
>>> replay = halite.play("captain", "greedy", seed=1, size=(32, 32))
>>> replay.ranks
(1, 2)
"""

from gridwise.halite._bots import Bot, BotLike, ask
from gridwise.halite._dataset import Batch, Dataset, DatasetGame
from gridwise.halite._game import Game
from gridwise.halite._making import make_dataset
from gridwise.halite._orders import Move, Moves, Orders
from gridwise.halite._play import Answer, feed, play, scores
from gridwise.halite._replay import Replay, Report, Statistics, Verdict, load, verify
from gridwise.halite._serve import serve
from gridwise.halite._setup import CONSTANTS, PRESETS
from gridwise.halite._standings import GameResult, Meeting, Standing, Tournament
from gridwise.halite._state import Player, Ship, State
from gridwise.halite._tournament import tournament

__all__ = [
    "CONSTANTS",
    "PRESETS",
    "Answer",
    "Batch",
    "Bot",
    "BotLike",
    "Dataset",
    "DatasetGame",
    "Game",
    "GameResult",
    "Meeting",
    "Move",
    "Moves",
    "Orders",
    "Player",
    "Replay",
    "Report",
    "Ship",
    "Standing",
    "State",
    "Statistics",
    "Tournament",
    "Verdict",
    "ask",
    "feed",
    "load",
    "make_dataset",
    "play",
    "scores",
    "serve",
    "tournament",
    "verify",
]
