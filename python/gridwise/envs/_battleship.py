"""Battleship, from the attacker's side."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from numpy.typing import DTypeLike

from gridwise._native import envs as _native
from gridwise._options import Keywords
from gridwise.battleship._rules import RuleChanges, Rules, rule_keywords
from gridwise.envs import _batch
from gridwise.envs._single import SingleEnv
from gridwise.envs._vector import NativeVectorEnv

if TYPE_CHECKING:
    from typing_extensions import Unpack


class BattleshipEnv(SingleEnv):
    """`Gridwise/Battleship-v0`: sink a hidden fleet in the fewest shots.

    An observation is the board, as `[y, x, channel]`. The action `y * width + x` fires at a square,
    and is wasted if that was fired at before: `info["action_mask"]` and `action_masks()` tell which
    are left. The episode terminates when the last ship sinks.

    Args:
        rules: `gridwise.battleship.Rules`, or a preset's name.
        layouts: How the hidden fleets are spread: `"uniform"`, `"edges"` or `"clustered"`.
        odds: Add a last channel, with the exact chance of a ship on each unknown square.
        reward: `"shots"` is -1 for each. `"hits"` is 1 for a hit, and -1 for a wasted shot.
        dtype: `"float32"`, or `"uint8"` for observations as bytes.
        channels_first: Observe `[channel, y, x]`.
        render_mode: `"rgb_array"`, for pictures that show the hidden ships too.
        **changes: The keywords of `Rules`, such as `size` and `fleet`.
    """

    metadata = _batch.metadata(render_fps=4)

    def __init__(
        self,
        *,
        rules: Rules | str = "classic",
        layouts: str = "uniform",
        odds: bool = False,
        reward: str = "shots",
        dtype: DTypeLike = "float32",
        channels_first: bool = False,
        render_mode: str | None = None,
        **changes: Unpack[RuleChanges],
    ) -> None:
        form = _batch.form(dtype, channels_first)
        recipe = partial(_games, Rules(rules, **changes), layouts, bool(odds), reward, form)
        super().__init__(recipe, render_mode)


class BattleshipVectorEnv(NativeVectorEnv):
    """Many games of `BattleshipEnv`, whose keywords it also takes."""

    _single = BattleshipEnv


def _games(
    rules: Rules, layouts: str, odds: bool, reward: str, form: Keywords, plan: _batch.Plan
) -> _native.Batch:
    return _native.battleship(plan, rule_keywords(rules, {}), layouts, odds, reward, form)
