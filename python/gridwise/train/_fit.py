"""The training loop."""

import math
import os
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from tqdm.auto import tqdm

from gridwise import halite
from gridwise._errors import InputError
from gridwise._options import FilePath, integer
from gridwise.train import _checkpoint
from gridwise.train._checks import amount, device_named
from gridwise.train._data import BUILD, Batch, Examples
from gridwise.train._files import check_same_run
from gridwise.train._history import History, Measurement
from gridwise.train._networks import BoardNetwork
from gridwise.train._policy import Policy, check_policy, evaluating

Data = halite.Dataset | FilePath

WARM_UP = 0.03
"""The share of a run in which the learning rate climbs. It then falls to 0 in a straight line."""

VALIDATION_PAIRS = 20_000
SECONDS_BETWEEN_CHECKPOINTS = 60


def fit(
    policy: Policy,
    data: Data | Iterable[Data],
    out: FilePath,
    *,
    epochs: float = 1,
    batch: int = 256,
    learning_rate: float = 0.002,
    augment: bool = True,
    seed: int = 0,
    checks: int = 10,
    judge: Callable[[Policy], float] | None = None,
    device: str | None = None,
    memory: int = 2048,
    quiet: bool = False,
) -> History:
    """Train a policy, in place, to make the moves of a dataset.

    Args:
        policy: What to train.
        data: A dataset or its folder, or several. They need not fit in memory.
        out: The folder for `checkpoint.pt`, `history.json` and `curves.png`. If it holds a
            run with the same settings, that run carries on from its checkpoint.
        epochs: How many times each pair is seen. It may be a fraction.
        batch: About how many pairs make one step.
        learning_rate: AdamW's highest rate.
        augment: Turn and mirror each batch at random, with its moves.
        seed: For the order of the pairs, the augmentation and any dropout.
        checks: How many times the network is measured on the held-out games.
        judge: Gives a game score at each of those times.
        device: A PyTorch device. The default is a GPU if there is one, and otherwise the CPU.
        memory: About how many megabytes of the dataset are held, and shuffled, at once.
        quiet: Show no progress bar on standard error.
    """
    check_policy(policy)
    sets = [data] if isinstance(data, str | os.PathLike | halite.Dataset) else data
    folders = [each.folder if isinstance(each, halite.Dataset) else Path(each) for each in sets]
    memory, checks = integer(memory, "memory", 1), integer(checks, "checks", 1)
    examples = Examples(folders, "train", policy, memory)
    if not examples.pairs:
        raise InputError("the data has no pairs to train on")
    settings = {
        "pairs": examples.pairs,
        "epochs": amount(epochs, "epochs", zero=False),
        "batch": integer(batch, "batch", 1),
        "learning_rate": amount(learning_rate, "learning_rate", zero=False),
        "augment": bool(augment),
        "seed": integer(seed, "seed"),
        "memory": memory,
    }
    total = math.ceil(epochs * examples.pairs)
    trainer = _Trainer(policy, Path(out), settings, device_named(device))
    with torch.random.fork_rng(devices=[]):
        trainer.begin()
        if trainer.seen < total:
            held_out = _sample(Examples(folders, "validation", policy, memory // 2), batch, seed)
            stream = examples.stream(batch, seed, augment=augment, start=trainer.seen)
            bar = tqdm(
                desc="training",
                total=total,
                initial=trainer.seen,
                unit=" pairs",
                unit_scale=True,
                leave=False,
                disable=quiet or None,
            )
            with bar:
                while trainer.seen < total:
                    before = trainer.seen
                    middle = min(1, (before + batch / 2) / total)
                    share = min(middle / WARM_UP, 1.01 - middle)
                    loss = trainer.step(next(stream), learning_rate * share)
                    bar.set_postfix(loss=f"{loss:.3f}", refresh=False)
                    bar.update(min(trainer.seen, total) - before)
                    if trainer.seen * checks // total > before * checks // total:
                        trainer.measure(held_out, judge)
                    elif time.monotonic() > trainer.saved + SECONDS_BETWEEN_CHECKPOINTS:
                        trainer.save()
    trainer.history._record(trainer.folder)
    policy.module.cpu()
    return trainer.history


class _Trainer:
    """A run's state: all that its checkpoint holds."""

    def __init__(
        self, policy: Policy, folder: Path, settings: dict[str, Any], device: torch.device
    ) -> None:
        self.policy, self.folder, self.settings, self.device = policy, folder, settings, device
        self.module = policy.module.to(device).train()
        self.optimizer = torch.optim.AdamW(self.module.parameters(), betas=(0.9, 0.98), fused=True)
        # PyTorch's 16-bit gradients on the CPU can be garbage where a kernel overhangs a tiny map,
        # as it does deep in a window network. The board network has no such layer.
        halved = isinstance(self.module, BoardNetwork) and _has_bfloat16(device)
        self.precision = torch.autocast(device.type, torch.bfloat16, halved)
        self.seen = 0
        self.history = History()
        self.losses, self.counted = 0.0, 0
        self.saved = time.monotonic()

    def begin(self) -> None:
        """Start from the folder's checkpoint, if it has one."""
        torch.default_generator.manual_seed(self.settings["seed"])
        if not (self.folder / _checkpoint.NAME).exists():
            return
        stored = _checkpoint.read(self.folder)
        check_same_run(self.folder, stored["policy"], _checkpoint.describe(self.policy))
        check_same_run(self.folder, stored["settings"], self.settings)
        _checkpoint.restore(self.module, stored)
        self.optimizer.load_state_dict(stored["optimizer"])
        torch.set_rng_state(stored["dice"])
        self.seen, self.losses, self.counted = stored["progress"]
        self.history = History(tuple(Measurement(**entry) for entry in stored["measurements"]))

    def step(self, batch: Batch, rate: float) -> float:
        """Learn from a batch, and return the mean loss since the last measurement."""
        for group in self.optimizer.param_groups:
            group["lr"] = rate
        logits, moves = self._run(batch)
        loss = nn.functional.cross_entropy(logits, moves, ignore_index=BUILD, reduction="sum")
        if not math.isfinite(loss.item()):
            raise FloatingPointError(f"the loss became {loss.item()}: try a lower learning_rate")
        self.optimizer.zero_grad()
        (loss / len(moves)).backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(self.module.parameters(), 1.0)
        self.optimizer.step()
        self.seen += len(moves)
        self.losses += loss.item()
        self.counted += int((batch.moves != BUILD).sum())
        return self.losses / max(1, self.counted)

    def measure(self, held_out: list[Batch], judge: Callable[[Policy], float] | None) -> None:
        """Add a measurement to the history, and save."""
        point = Measurement(pairs=self.seen, loss=self.losses / max(1, self.counted))
        with evaluating(self.module):
            if held_out:
                logits, moves = map(torch.cat, zip(*map(self._run, held_out), strict=True))
                point = point._validated(logits[moves != BUILD], moves[moves != BUILD])
            if judge:
                point = replace(point, score=float(judge(self.policy)))
        self.history = History((*self.history.measurements, point))
        self.losses, self.counted = 0.0, 0
        self.save()
        self.history._record(self.folder)

    def save(self) -> None:
        state = {
            "settings": self.settings,
            "optimizer": self.optimizer.state_dict(),
            "dice": torch.get_rng_state(),
            "progress": (self.seen, self.losses, self.counted),
            "measurements": [vars(point) for point in self.history.measurements],
        }
        _checkpoint.write(self.folder, self.policy, state)
        self.saved = time.monotonic()

    def _run(self, batch: Batch) -> tuple[Tensor, Tensor]:
        with self.precision:
            return batch.logits(self.module), torch.from_numpy(batch.moves).to(self.device)


def _sample(examples: Examples, size: int, seed: int) -> list[Batch]:
    """The same few batches for every measurement."""
    batches, left = [], min(examples.pairs, VALIDATION_PAIRS)
    stream = examples.stream(size, seed, augment=False)
    while left > 0:
        batches.append(next(stream))
        left -= len(batches[-1].moves)
    return batches


def _has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware does 16-bit products itself, which about halves a step's time."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
