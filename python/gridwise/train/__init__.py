"""Train a network that plays Halite. It needs the extra: `pip install "gridwise[train]"`.

A recipe does it all: `from_nothing`, `imitate` or `self_play`. The steps are `halite.make_dataset`,
then `fit`, `export` and `score`. `python -m gridwise.train` has each as a command.
"""

# ruff: noqa: E402
from gridwise import _extras

_extras.require(__name__, "train", "torch", "onnx", "onnxscript", "matplotlib", "tqdm")

from gridwise.train._export import export
from gridwise.train._fit import fit
from gridwise.train._from_nothing import from_nothing
from gridwise.train._history import History, Measurement
from gridwise.train._imitate import imitate
from gridwise.train._load import load
from gridwise.train._policy import Policy
from gridwise.train._rounds import Run
from gridwise.train._score import Score, score
from gridwise.train._self_play import self_play

__all__ = [
    "History",
    "Measurement",
    "Policy",
    "Run",
    "Score",
    "export",
    "fit",
    "from_nothing",
    "imitate",
    "load",
    "score",
    "self_play",
]
