"""PettingZoo's interface to one game with several agents."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import ParallelEnv  # type: ignore[import-untyped, unused-ignore]

from gridwise._errors import InputError
from gridwise.envs import _batch
from gridwise.envs._batch import Batch, Frame, Info, Observation


class HaliteParallelEnv(ParallelEnv[str, Observation, Any]):  # type: ignore[misc, unused-ignore]
    """A game of Halite in which every player is an agent. `halite_parallel_env` makes one."""

    metadata = _batch.metadata(20, "human") | {"name": "gridwise_halite_v0"}

    def __init__(self, batch: Batch, render_mode: str | None) -> None:
        self.render_mode = _batch.render_mode(render_mode, self.metadata)
        self._batch = batch
        self.channels = batch.channels()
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
        """Start the episode of `seed`, or without one the next."""
        # PettingZoo's own test of an environment passes {"options": 1}, which must be accepted.
        _batch.check_options(options, "options")
        out = self._batch.buffer()
        self._batch.reset([_batch.seed(seed)], out, np.random.default_rng())
        self.agents = self.possible_agents.copy()
        return self._by_agent(out), self._by_agent(self._batch.infos())

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[
        dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
    ]:
        """Play a turn, with an action for each of `agents`. A wrong one changes nothing."""
        out = self._batch.buffer()
        outcomes = self._batch.native.step(self._gather(actions), out)
        rewards, terminations, truncations = (self._by_agent(each.tolist()) for each in outcomes)
        observations, infos = self._by_agent(out), self._by_agent(self._batch.infos())
        self.agents = [
            name for name in self.agents if not (terminations[name] or truncations[name])
        ]
        return observations, rewards, terminations, truncations, infos

    def action_masks(self) -> dict[str, NDArray[np.bool_]]:
        """Which actions of each agent would have an effect, flat."""
        return self._by_agent(self._batch.native.masks())

    def render(self) -> Frame | None:
        """A picture of the game, as `[row, column, red green blue]` bytes.

        In the mode `"human"` it prints the turn and the banks instead.
        """
        if self.render_mode == "human":
            infos = self._batch.infos()
            banks = (f"{name} {info['bank']}" for name, info in zip(self.possible_agents, infos))
            print(f"Turn {infos[0]['turn']}: {', '.join(banks)}")
            return None
        frames = self._batch.frames(self.render_mode)
        return None if frames is None else frames[0]

    def _known(self, agent: str) -> str:
        if agent not in self.possible_agents:
            raise InputError(f"there is no agent {agent!r}: they are {self.possible_agents}")
        return agent

    def _by_agent(self, rows: Any) -> dict[str, Any]:
        return {name: row for name, row in zip(self.possible_agents, rows) if name in self.agents}

    def _gather(self, actions: Mapping[str, Any]) -> NDArray[np.int64]:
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
            _batch.actions(row, f"the action of {name}", shape) for name, row in actions.items()
        ]
        return np.concatenate(rows)
