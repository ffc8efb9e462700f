"""PettingZoo's interface to one game with several agents."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv  # type: ignore[import-untyped, unused-ignore]

from gridwise._errors import InputError
from gridwise._native.envs import Snapshot
from gridwise.envs import _batch
from gridwise.envs._batch import Batch, Frame, Info, Observation, OverBatch
from gridwise.halite._state import State


class HaliteParallelEnv(OverBatch, ParallelEnv[str, Observation, Any]):  # type: ignore[misc, unused-ignore]
    """A game of Halite in which every player is an agent. `halite_parallel_env` makes one."""

    metadata = _batch.metadata(20, "human") | {"name": "gridwise_halite_v0"}

    def __init__(
        self, batch: Batch, frame: tuple[int, int], keep_agents: bool, render_mode: str | None
    ) -> None:
        self.render_mode = _batch.render_mode(render_mode, self.metadata)
        self._batch, self._keeps_agents = batch, keep_agents
        self.channels = batch.channels.names
        (width, height), depth = frame, len(self.channels)
        board = (depth, height, width) if batch.channels.first else (height, width, depth)
        self.state_space = batch.channels.space((batch.rows, *board))
        self.possible_agents = [f"player_{seat}" for seat in range(batch.rows)]
        self.agents: list[str] = []
        self.observation_spaces = {name: batch.observation_space() for name in self.possible_agents}
        self.action_spaces = {name: batch.action_space() for name in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        """What an agent sees, which is the same for all."""
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """What an agent can do, which is the same for all."""
        return self.action_spaces[self._known(agent)]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        """Start the episode of `seed`, or without one the next.

        `options={"state": ...}` starts from what `get_state` gave, or from a `halite.State`.
        """
        # PettingZoo's own test of an environment passes {"options": 1}, which must be accepted.
        state = _batch.reset_options(options, "options").get("state")
        out = self._batch.buffer()
        self._batch.reset([_batch.seed(seed)], out, np.random.default_rng(), state=state)
        infos = self._batch.native.infos()
        self.agents = self._still_in(infos)
        return self._by_agent(out), self._by_agent(infos)

    def set_state(self, state: Snapshot) -> tuple[dict[str, Observation], dict[str, Info]]:
        """Go back to what `get_state` gave, here or in an environment with the same options."""
        return self.reset(options={"state": _batch.required(state)})

    def state(self) -> Observation:
        """The whole board from each agent's side, as `[agent, y, x, channel]`, for a critic."""
        return self._batch.native.overview()

    @property
    def game_state(self) -> State:
        """The game as its players see it now."""
        return State(self._batch.native.states()[0])

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[
        dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
    ]:
        """Play a turn, with an action for each of `agents`. A wrong one changes nothing."""
        native, out = self._batch.native, self._batch.buffer()
        if not self.agents and actions == {} and native.any_over():
            # PettingZoo's convention, without which SuperSuit's black death never ends an episode.
            return {}, {}, {}, {}, {}
        rewards, terminations, truncations = native.step(self._gather(actions), out)
        if self._keeps_agents and not native.any_over():
            terminations[:] = False
        infos = native.infos()
        results = (
            self._by_agent(out),
            self._by_agent(rewards.tolist()),
            self._by_agent(terminations.tolist()),
            self._by_agent(truncations.tolist()),
            self._by_agent(infos),
        )
        self.agents = self._still_in(infos)
        return results

    def action_masks(self) -> dict[str, NDArray[np.bool_]]:
        """Which actions of each agent would have an effect, flat."""
        return self._by_agent(self._batch.native.masks())

    def render(self) -> Frame | None:
        """A picture of the game, as `[row, column, red green blue]` bytes.

        In the mode `"human"` it prints the turn and the banks instead.
        """
        if self.render_mode == "human":
            infos = self._batch.native.infos()
            banks = (f"{name} {info['bank']}" for name, info in zip(self.possible_agents, infos))
            print(f"Turn {infos[0]['turn']}: {', '.join(banks)}")
            return None
        frames = self._batch.frames(self.render_mode)
        return None if frames is None else frames[0]

    def _known(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise InputError(f"there is no agent {agent!r}: they are {self.possible_agents}")
        return agent

    def _still_in(self, infos: list[Info]) -> list[str]:
        if self._batch.native.any_over():
            return []
        seats = zip(self.possible_agents, infos)
        return [name for name, info in seats if self._keeps_agents or not info["rank"]]

    def _by_agent(self, rows: Any) -> dict[str, Any]:
        return {name: row for name, row in zip(self.possible_agents, rows) if name in self.agents}

    def _gather(self, actions: Mapping[str, Any]) -> NDArray[Any]:
        """Everyone's action in one array. Those of agents that have left do not count."""
        if not isinstance(actions, Mapping):
            raise TypeError(f"actions must be a dict by agent, not {type(actions).__name__}")
        given, shape = set(map(self._known, actions)), self._batch.action_shape
        if missing := [name for name in self.agents if name not in given]:
            raise InputError(f"there is no action for {', '.join(missing)}")
        actions = dict.fromkeys(self.possible_agents, np.zeros(shape, np.int64)) | {
            name: actions[name] for name in self.agents
        }
        rows = [
            self._batch.actions(row, f"the action of {name}", shape)
            for name, row in actions.items()
        ]
        return np.stack(rows)
