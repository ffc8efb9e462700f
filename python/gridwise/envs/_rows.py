"""What `HaliteGames` shows and tells: tables, with an array for each column."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Integers: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
Reals: TypeAlias = NDArray[np.float64]


class Group(NamedTuple):
    """The boards of one size, as a network takes them.

    Attributes:
        boards: `[board, y, x, channel]`, each from the side of one seat.
        ships: `[ship, 3]`: each ship's board in this group, its x and its y.
    """

    boards: NDArray[Any]
    ships: Integers


class Seats(NamedTuple):
    """A row for each seat that an agent plays.

    Attributes:
        game: The number of its game.
        seat: Which seat it is there.
        seed: The seed of the episode.
        players: The number of seats in it.
        turn: The turn that is about to be played, from 1.
        turns_left: The turns still to be played, that one included.
        bank: Its bank.
    """

    game: Integers
    seat: Integers
    seed: Integers
    players: Integers
    turn: Integers
    turns_left: Integers
    bank: Integers


class Ships(NamedTuple):
    """A row for each ship of those seats: by seat, and then by ascending id.

    Attributes:
        row: Its seat's row.
        id: Its number in its game.
        position: Its x and y.
        cargo: The halite aboard.
        action_mask: Whether each action is possible.
    """

    row: Integers
    id: Integers
    position: Integers
    cargo: Integers
    action_mask: Flags


class Sight(NamedTuple):
    """What the agents see before a turn.

    Attributes:
        groups: One for each size. End to end, their boards are the rows of `seats`, and their ships
            those of `ships`.
        seats: The seats.
        ships: Their ships, in the order in which `step` takes their actions.
    """

    groups: list[Group]
    seats: Seats
    ships: Ships


class SeatOutcomes(NamedTuple):
    """What a turn meant for each seat.

    Attributes:
        reward: The change in its bank, in thousands.
        bank: Its bank after the turn.
        rival_bank: The highest bank of the other players.
        rank: Its place from 1: so far, or for good once it has terminated.
        terminated: Whether the game has ended, or it is out of it.
        next: Its row in the new sight, or -1.
    """

    reward: Reals
    bank: Integers
    rival_bank: Integers
    rank: Integers
    terminated: Flags
    next: Integers


class Deeds(NamedTuple):
    """What each ship did in a turn. Its cargo changed by `mined - burned - banked - lost`.

    Attributes:
        game: The number of its game.
        seat: Its player.
        id: Its number.
        action: What it really did: a move, or 5 if it became a dropoff.
        destination: The x and y at which that ended.
        reward: `mined - burned - lost`, in thousands. Over its life, that is all that it banked.
        mined: The cargo that it gained, with any bonus.
        burned: What it paid to move.
        banked: The cargo that went to the bank: by unloading, building, or sinking at home.
        lost: The cargo that it sank with anywhere else, or still had when the game ended.
        sunk: Whether it sank.
        rammed: The number of other players' ships that sank with it.
        rammed_cargo: Their cargo.
        next: Its row in the new sight, or -1 if it is gone or is no agent's.
    """

    game: Integers
    seat: Integers
    id: Integers
    action: Integers
    destination: Integers
    reward: Reals
    mined: Integers
    burned: Integers
    banked: Integers
    lost: Integers
    sunk: Flags
    rammed: Integers
    rammed_cargo: Integers
    next: Integers


class Result(NamedTuple):
    """How an episode ended. If all agents went out early, it tells how the others then stood.

    Attributes:
        game: The number of its game.
        seed: Its seed.
        size: The `(width, height)` of its map.
        names: Who had each seat. An agent is `"self"`.
        scores: Each seat's score.
        ranks: Each seat's place, from 1.
    """

    game: int
    seed: int
    size: tuple[int, int]
    names: list[str]
    scores: list[int]
    ranks: list[int]


class Outcome(NamedTuple):
    """What a turn meant, in the rows of the sight before it.

    Attributes:
        seats: For each seat.
        ships: For each of their ships.
        all_ships: For every ship of every player, opponents too: game after game, by seat and id.
        finished: The episodes that ended, whose games have started anew.
    """

    seats: SeatOutcomes
    ships: Deeds
    all_ships: Deeds
    finished: list[Result]
