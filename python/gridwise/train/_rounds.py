"""What the recipes share: rounds of playing and training, in a folder that they can resume from.

```text
recipe.json                 the settings, which a resumed run must share
round-1/                    its datasets, checkpoint.pt, and model.onnx as it stood then
round-2/ ...
model.onnx  history.json  curves.png
```

A step is done once its file is there, since every file appears whole or not at all.
"""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from tqdm.auto import tqdm

from gridwise import halite
from gridwise._errors import FormatError
from gridwise.train import _checkpoint
from gridwise.train._files import check_format, check_same_run, replacing, stamp
from gridwise.train._history import History
from gridwise.train._policy import Policy

_FORMAT = "gridwise-training-recipe"

FIRST_TRAINING_SEED = 1_000_000
FIRST_CURVE_SEED = 500_000
"""The curves are drawn from games that are neither trained on nor those of `score`'s default."""


@dataclass(frozen=True)
class Run:
    """What a recipe made.

    Attributes:
        model: The ONNX file, which plays wherever a bot can be named.
        policy: The trained network.
        history: Its learning curves.
    """

    model: Path
    policy: Policy
    history: History

    def _repr_png_(self) -> bytes:
        return self.history._repr_png_()


class Rounds:
    """The folder of a recipe's run."""

    def __init__(
        self, folder: Path, policy: Policy, settings: dict[str, Any], *, quiet: bool
    ) -> None:
        self.folder, self.policy, self.quiet = folder, policy, quiet
        self.history = History()
        self._seed: int = settings["seed"]
        self._claim(json.loads(json.dumps(settings | _checkpoint.describe(policy))))

    def _claim(self, settings: dict[str, Any]) -> None:
        path = self.folder / "recipe.json"
        # Settings that have led to nothing yet may have been a slip, and bind nobody.
        if not path.exists() or not any(file.is_file() for file in self.place(1).rglob("*")):
            with replacing(path) as file:
                file.write(json.dumps(stamp(_FORMAT) | settings, indent=1).encode())
            return
        try:
            check_format(stored := json.loads(path.read_bytes()), _FORMAT)
        except ValueError as error:
            raise FormatError(f"{path} is not a recipe's settings: {error}") from error
        check_same_run(self.folder, stored, settings)

    def place(self, number: int) -> Path:
        """The folder of a round."""
        return self.folder / f"round-{number}"

    def seeds(self, games: int, *place: int) -> range:
        """Seeds to train on, which follow from the run's seed and from a place in it."""
        dice = np.random.default_rng([self._seed, *place])
        first = int(dice.integers(FIRST_TRAINING_SEED, 2**32 - games))
        return range(first, first + games)

    def dataset(self, folder: Path, **options: Any) -> Path:
        """The dataset in `folder`, which `halite.make_dataset` makes if it is not there."""
        if not (folder / "dataset.json").exists():
            with self._bar(f"playing {folder.name}") as tell:
                halite.make_dataset(folder, channels=self.policy.channels, progress=tell, **options)
        return folder

    def compare_with(self, name: str, score: float) -> None:
        """Note what another player scores on the games of the curve."""
        self.history = replace(self.history, baselines=self.history.baselines | {name: score})
        self._say(f"{name}: {score:,.0f}")

    def play_round(
        self, number: int, train: Callable[[], History], judge: Callable[[], float] | None = None
    ) -> None:
        """Train and judge, or else take up what that gave before."""
        record = self.place(number) / "round.json"
        if is_old := record.exists():
            _checkpoint.restore(self.policy.module, _checkpoint.read(self.place(number)))
        else:
            *earlier, last = train().measurements
            History((*earlier, replace(last, score=judge()) if judge else last)).save(record)
        self.history = self.history._then(History.load(record))
        last = self.history.measurements[-1]
        if last.score is not None and not is_old:
            self.history._record(self.folder)
        accuracy = f", accuracy {last.accuracy['all']:.1%}" if last.accuracy else ""
        score = "" if last.score is None else f", score {last.score:,.0f}"
        self._say(f"round {number}: loss {last.loss:.3f}{accuracy}{score}")

    def finish(self, number: int) -> Run:
        """Make the model of this round the run's."""
        self.history._record(self.folder)
        model = self.folder / "model.onnx"
        with replacing(model) as file:
            file.write((self.place(number) / "model.onnx").read_bytes())
        return Run(model, self.policy, self.history)

    def _say(self, line: str) -> None:
        if not self.quiet:
            print(line, file=sys.stderr, flush=True)

    @contextmanager
    def _bar(self, title: str) -> Iterator[Callable[[int, int], None]]:
        with tqdm(desc=title, unit=" games", leave=False, disable=self.quiet or None) as bar:

            def tell(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            yield tell
