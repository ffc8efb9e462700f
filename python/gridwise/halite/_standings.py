"""What a tournament says about its bots."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class GameResult:
    """How one game ended. The tuples are by seat, and `faults` say why a bot was eliminated."""

    seed: int
    size: tuple[int, int]
    bots: tuple[str, ...]
    ranks: tuple[int, ...]
    scores: tuple[int, ...]
    faults: tuple[str | None, ...]


@dataclass(frozen=True)
class Standing:
    """One bot's rating and record.

    Attributes:
        bot: Its name or command, by which games and the results file know it.
        name: What it is shown as.
        rating: Its Weng-Lin rating, which starts at 25.
        uncertainty: The standard deviation of that.
        games: The games in which it had a seat.
        wins: Those that it won.
        mean_rank: Its mean place, over all its seats.
        mean_score: Its mean score, likewise.
        eliminations: The seats from which it was eliminated.
    """

    bot: str
    name: str
    rating: float
    uncertainty: float
    games: int
    wins: int
    mean_rank: float
    mean_score: float
    eliminations: int


@dataclass(frozen=True)
class Meeting:
    """How two bots did in the games that both played.

    Attributes:
        bots: The two, the higher rated first.
        ahead: The games in which each finished ahead of the other.
        interval: Wilson's 95% interval for the first one's `share`.
    """

    bots: tuple[str, str]
    ahead: tuple[int, int]
    interval: tuple[float, float]

    @property
    def share(self) -> float:
        """The share of the games in which the first was ahead."""
        return self.ahead[0] / sum(self.ahead)


@dataclass(frozen=True, repr=False)
class Tournament:
    """The result of `tournament`. It prints, and shows in a notebook, as two tables.

    Attributes:
        seed: The first round's seed.
        games: Every game.
        standings: The bots, best first.
        meetings: Each pair of bots that met.
    """

    seed: int
    games: tuple[GameResult, ...]
    standings: tuple[Standing, ...]
    meetings: tuple[Meeting, ...]
    _text: str = field(compare=False)
    _html: str = field(compare=False)

    def _repr_html_(self) -> str:
        return self._html

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        order = ", ".join(it.name for it in self.standings)
        return f"<halite.Tournament of {len(self.games):,} games from seed {self.seed}: {order}>"
