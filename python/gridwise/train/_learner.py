"""Changing a policy's weights by what was played.

A lesson makes it score moves as its teacher does. Reinforcement makes a move likelier if it turned
out better than the critic expected, and only by so much in a round: proximal policy optimisation.
"""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from gridwise.train import _checkpoint
from gridwise.train._critic import Critic
from gridwise.train._data import Integers
from gridwise.train._experience import TEMPERATURE, Experience
from gridwise.train._muon import Muon
from gridwise.train._policy import Policy, seeded

LESSON_BATCH, BATCH = 1024, 2048

CLIP = 1.25
"""Nothing is gained by making a move more than this many times as likely, or as unlikely."""

FIRST_CRITIC_PASSES = 12
"""A new critic goes this often through its first games, before its word is taken."""

Figures = dict[str, float]
Loss = Callable[[int, Integers, Tensor], tuple[Tensor, dict[str, Tensor]]]
"""From a match's number, some of its rows and their logits, to a loss and figures for each row."""


class Learner:
    """A policy, its critic and their optimisers: all that a round's checkpoint holds."""

    def __init__(self, policy: Policy, seed: int, earlier: Path | None) -> None:
        self.policy, self.critic = policy, seeded(seed, Critic)
        self.optimizer = Muon(policy.module)
        if earlier:
            stored = _checkpoint.read(earlier)
            self.optimizer.load_state_dict(stored["optimizer"])
            self.critic.load_state_dict(stored["critic"])
            self.critic.optimizer.load_state_dict(stored["critic_optimizer"])

    def save(self, folder: Path) -> None:
        state = {
            "optimizer": self.optimizer.state_dict(),
            "critic": self.critic.state_dict(),
            "critic_optimizer": self.critic.optimizer.state_dict(),
        }
        _checkpoint.write(folder, self.policy, state)

    def take_lesson(
        self,
        played: Sequence[Experience],
        rate: Callable[[float], float],
        dice: np.random.Generator,
    ) -> Figures:
        """`rate` gives the learning rate for the share of the round that is done."""

        def loss(match: int, rows: Integers, logits: Tensor) -> tuple[Tensor, dict[str, Tensor]]:
            return _disagreement(logits, logits.new_tensor(played[match].advice[rows])), {}

        return self._go_through(played, loss, LESSON_BATCH, rate, dice)

    def reinforce(
        self,
        played: Sequence[Experience],
        rate: Callable[[float], float],
        dice: np.random.Generator,
        guidance: float,
    ) -> Figures:
        """`guidance` is the weight of the teacher's advice, beside that of the rewards."""
        trails = [match.trail for match in played if match.trail]
        for _ in range(0 if self.critic.optimizer.state else FIRST_CRITIC_PASSES):
            self.critic.learn(trails, dice)
        advantages = [trail.advantages(self.critic.values(trail)) for trail in trails]

        def loss(match: int, rows: Integers, logits: Tensor) -> tuple[Tensor, dict[str, Tensor]]:
            game, gain = played[match], logits.new_tensor(advantages[match][rows])
            gain = (gain - gain.mean()) / (gain.std(correction=0) + 1e-6)
            then = (logits.new_tensor(game.scores[rows]) / TEMPERATURE).log_softmax(1)
            now = (logits / TEMPERATURE).log_softmax(1)
            ratio = (now - then)[np.arange(len(rows)), game.moves[rows]].exp()
            earned = torch.minimum(ratio * gain, ratio.clamp(1 / CLIP, CLIP) * gain)
            figures = {
                "entropy": -(now.exp() * now).sum(1),
                "divergence": (then.exp() * (then - now)).sum(1),
            }
            strayed = _disagreement(logits, logits.new_tensor(game.advice[rows]))
            return guidance * strayed - earned, figures

        figures = self._go_through(played, loss, BATCH, rate, dice)
        return figures | {"critic_error": self.critic.learn(trails, dice)}

    def _go_through(
        self,
        played: Sequence[Experience],
        loss: Loss,
        batch: int,
        rate: Callable[[float], float],
        dice: np.random.Generator,
    ) -> Figures:
        """Take a step for each batch, and return the mean of each figure and the `pairs`."""
        # Dropout or a batch's statistics would make it another policy than the one that played.
        module = self.policy.module.eval()
        totals, pairs = {"loss": 0.0}, 0
        for done, match, rows, logits in self._batches(played, batch, dice):
            losses, figures = loss(match, rows, logits)
            if not losses.isfinite().all():
                raise FloatingPointError("the loss is no longer finite: try a lower learning_rate")
            module.zero_grad()
            losses.mean().backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(module.parameters(), 1.0)
            self.optimizer.step(rate(done))
            best = torch.from_numpy(played[match].advice[rows].argmax(1)).to(logits.device)
            figures["loss"] = nn.functional.cross_entropy(logits, best, reduction="none")
            for name, values in figures.items():
                totals[name] = totals.get(name, 0) + values.sum().item()
            pairs += len(rows)
        return {name: total / pairs for name, total in totals.items()} | {"pairs": pairs}

    def _batches(
        self, played: Sequence[Experience], size: int, dice: np.random.Generator
    ) -> Iterator[tuple[float, int, Integers, Tensor]]:
        stacks = {
            at: match.stack(self.policy) for at, match in enumerate(played) if match.free.any()
        }
        plan = [(at, pairs) for at, stack in stacks.items() for pairs in stack.deal(size, dice)]
        for done, place in enumerate(dice.permutation(len(plan))):
            match, pairs = plan[place]
            batch = stacks[match].batch(pairs)
            yield (done + 0.5) / len(plan), match, batch.moves, batch.logits(self.policy.module)


def _disagreement(logits: Tensor, advice: Tensor) -> Tensor:
    """The cross-entropy with the teacher's probabilities, plus the score that it would give up.

    The first alone hardly minds a rare move that loses a laden ship.
    """
    own = logits.log_softmax(1)
    regrets = ((advice.amax(1, keepdim=True) - advice) / 4).clamp(max=40)
    return (own.exp() * regrets - advice.softmax(1) * own).sum(1)
