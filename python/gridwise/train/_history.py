"""What was measured during training, as JSON and as curves."""

import io
import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter
from torch import Tensor, nn

from gridwise._errors import FormatError
from gridwise._options import FilePath
from gridwise.train._files import check_format, replacing, stamp
from gridwise.train._networks import MOVES

_FORMAT = "gridwise-training-history"


@dataclass(frozen=True, kw_only=True)
class Measurement:
    """How a network did at one point of its training. What could not be measured is `None`."""

    pairs: int
    """How many pairs of an observation and a move it had been trained on."""
    loss: float | None = None
    """The mean cross-entropy on the training pairs since the last measurement."""
    validation_loss: float | None = None
    """The same on games that are held out."""
    accuracy: dict[str, float] = field(default_factory=dict)
    """The share of the held-out moves that it would choose too: `"all"`, and by their names."""
    score: float | None = None
    """How well it played."""

    def _validated(self, logits: Tensor, moves: Tensor) -> "Measurement":
        """With how well these logits foretell these held-out moves."""
        right = (logits.argmax(1) == moves).float()
        parts = {"all": right} | {name: right[moves == move] for move, name in enumerate(MOVES)}
        accuracy = {name: part.mean().item() for name, part in parts.items() if len(part)}
        loss = nn.functional.cross_entropy(logits, moves).item()
        return replace(self, validation_loss=loss, accuracy=accuracy)


@dataclass(frozen=True)
class History:
    """The measurements of a run. It draws its curves in a notebook."""

    measurements: tuple[Measurement, ...] = ()
    baselines: dict[str, float] = field(default_factory=dict)
    """Other players' scores on the same games, by name."""

    @classmethod
    def load(cls, path: FilePath) -> "History":
        """Read a `history.json`, or the one in a run's folder."""
        path = Path(path, "history.json") if Path(path).is_dir() else Path(path)
        try:
            stored = json.loads(path.read_bytes())
            check_format(stored, _FORMAT)
            measurements = tuple(Measurement(**entry) for entry in stored["measurements"])
            return cls(measurements, stored["baselines"])
        except (ValueError, KeyError, TypeError) as error:
            raise FormatError(f"{path} is not a history of training: {error}") from error

    def save(self, path: FilePath) -> None:
        """Write the numbers as `.json`, or the curves as `.png`, `.svg` or `.pdf`."""
        kind = Path(path).suffix.lower().lstrip(".")
        if kind not in ("json", "png", "svg", "pdf"):
            raise FormatError(f"{path}: the name must end in .json, .png, .svg or .pdf")
        with replacing(Path(path)) as file:
            if kind == "json":
                file.write(json.dumps(stamp(_FORMAT) | asdict(self), indent=1).encode())
            else:
                self.figure().savefig(file, format=kind)

    def figure(self) -> Figure:
        """The curves of loss, accuracy per move and game score, as a matplotlib figure."""
        points = self.measurements
        panels = {
            "Loss": {
                "training": [point.loss for point in points],
                "held-out games": [point.validation_loss for point in points],
            },
            "Accuracy on held-out games": {
                move: [point.accuracy.get(move) for point in points] for move in (*MOVES, "all")
            },
            "Game score": {"network": [point.score for point in points]},
        }
        figure = Figure(figsize=(12, 4), layout="constrained")
        for place, (title, curves) in enumerate(panels.items()):
            axes = figure.add_subplot(1, 3, place + 1, title=title, xlabel="pairs trained on")
            for label, values in curves.items():
                known = [(p.pairs, v) for p, v in zip(points, values, strict=True) if v is not None]
                if known:
                    color = "black" if label == "all" else None
                    axes.plot(*zip(*known, strict=True), ".-", label=label, color=color, ms=4, lw=1)
            if title == "Game score":
                for shade, (name, score) in enumerate(self.baselines.items(), 1):
                    axes.axhline(score, label=name, color=f"C{shade}", linestyle="--", lw=1)
            if axes.lines:
                axes.xaxis.set_major_formatter(EngFormatter(sep=""))
                axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=3, frameon=False)
                axes.grid(alpha=0.25)
            else:
                axes.text(0.5, 0.5, "not measured", ha="center", transform=axes.transAxes)
                axes.set(xticks=[], yticks=[])
        return figure

    def _then(self, later: "History") -> "History":
        """This history and another that carries on from it."""
        done = self.measurements[-1].pairs if self.measurements else 0
        moved = (replace(point, pairs=done + point.pairs) for point in later.measurements)
        return replace(self, measurements=(*self.measurements, *moved))

    def _record(self, folder: Path) -> None:
        self.save(folder / "history.json")
        self.save(folder / "curves.png")

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.figure().savefig(picture, format="png")
        return picture.getvalue()
