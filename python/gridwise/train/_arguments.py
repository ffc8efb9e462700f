"""The commands' flags. One that is left out takes the default of its function."""

import argparse
import inspect
import re
from collections.abc import Callable
from typing import Any

from gridwise import train

_PROGRAM = "python -m gridwise.train"

_EXAMPLES = {
    "from-nothing": ["--out run", "--rounds 3 --channels halite,ships,structures,turns-left"],
    "imitate": ["--out student", "--replays games --winners --out copycat"],
    "self-play": [
        "--out champion",
        "--network student/model.onnx --league captain cnn --rounds 20",
    ],
    "fit": ["data --network board --out fitted", "data more-data --network mine.py:make"],
    "export": ["fitted --out mine.onnx", "--network board --out untrained.onnx"],
    "score": ["mine.onnx greedy --against idle"],
    "plot": ["run --out curves.svg"],
}


def _examples(*commands: str) -> str:
    lines = (f"  {_PROGRAM} {name} {flags}" for name in commands for flags in _EXAMPLES[name])
    return "\n".join(["examples:", *lines])


def _size(text: str) -> tuple[int, int]:
    if not (sides := re.fullmatch(r"\s*(\d+)[xX](\d+)\s*", text)):
        raise argparse.ArgumentTypeError(f"a size is WxH, such as 32x32, not {text!r}")
    return int(sides[1]), int(sides[2])


# Each flag once, so that the same idea has the same name and help in every command.
_FLAGS: dict[str, tuple[Callable[[str], object], str, str]] = {
    "network": (
        str,
        "NAME",
        "an untrained window, board or fleet; FILE.py:FUNCTION, which returns your own Policy; "
        "or cnn, a model or a run's folder, to train on",
    ),
    "preset": (str, "NAME", "the channels that the network takes: basic or full"),
    "channels": (str, "A,B", "those channels one by one"),
    "radius": (int, "N", "how far a window reaches from its ship"),
    "rounds": (int, "N", "how many times to play and train"),
    "lessons": (int, "N", "rounds before those, which only copy the teacher"),
    "guidance": (float, "WEIGHT", "how strongly to hold to the teacher's advice; 0 for not at all"),
    "players": (int, "N", "the seats of a game (default: 2, and 4 in a fifth of them)"),
    "games": (int, "N", "how many games to play, in each round if there are rounds"),
    "epochs": (float, "N", "how many times to go through the data"),
    "batch": (int, "N", "about how many pairs make one step"),
    "learning_rate": (float, "RATE", "the optimiser's highest rate"),
    "checks": (int, "N", "how many times to measure the network"),
    "memory": (int, "MB", "about how much of the data to hold at once"),
    "teacher": (str, "BOT", "the bot to copy"),
    "against": (str, "BOT", "the opponent"),
    "size": (_size, "WxH", "the maps' size (default: each seed picks a side from 32 to 64)"),
    "turn_limit": (int, "N", "the games' last turn"),
    "constants": (str, "FILE", "a JSON file of the game's constants to change"),
    "temperature": (float, "T", "0 plays the likeliest moves; 1 draws them by their probabilities"),
    "ships": (int, "N", "keep a fleet of this size, and build no dropoffs"),
    "seed": (int, "N", "the seed"),
    "threads": (int, "N", "how many games to play at once (default: one for each core)"),
    "device": (str, "NAME", "a PyTorch device (default: a GPU if there is one)"),
}

# As `gridwise halite` spells it, where that is not the keyword's name.
_SPELLINGS = {"constants": "--constants-file"}

NETWORK_FLAGS = ("network", "preset", "channels", "radius")


def parser() -> argparse.ArgumentParser:
    """The parser of all commands."""
    root = argparse.ArgumentParser(
        prog=_PROGRAM,
        description="Train a network that plays Halite. Run a command again to resume it.\n"
        "Without a command, it is from-nothing.",
        epilog=_examples(*_EXAMPLES),
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(
        name: str, summary: str, function: Callable[..., Any], *flags: str
    ) -> argparse.ArgumentParser:
        own = commands.add_parser(
            name,
            help=summary,
            description=summary,
            argument_default=argparse.SUPPRESS,
            allow_abbrev=False,
        )
        own.formatter_class = argparse.RawDescriptionHelpFormatter
        own.epilog = _examples(name)
        keywords = inspect.signature(function).parameters
        for flag in (*flags, *(keyword for keyword in keywords if keyword in _FLAGS)):
            kind, metavar, text = _FLAGS[flag]
            default = keywords[flag].default if flag in keywords else None
            text += "" if default is None else f" (default: {default})"
            spelling = _SPELLINGS.get(flag, f"--{flag.replace('_', '-')}")
            own.add_argument(spelling, dest=flag, type=kind, metavar=metavar, help=text)
        own.add_argument("--json", action="store_true", help="print one JSON object instead")
        return own

    summary = "teach one ship to bank halite, from its own games alone"
    first = command("from-nothing", summary, train.from_nothing, *NETWORK_FLAGS)

    summary = "teach a network to steer a fleet as another bot does"
    imitate = command("imitate", summary, train.imitate, *NETWORK_FLAGS)
    imitate.add_argument("--replays", nargs="+", metavar="PATH", help="files or folders to copy")
    imitate.add_argument("--winners", action="store_true", help="copy only the replays' winners")
    imitate.description = f"{summary}\nThe teacher is captain, unless there are --replays."

    summary = "improve a network by reinforcement, against the built-in bots and its past selves"
    league = command("self-play", summary, train.self_play, *NETWORK_FLAGS)
    league.add_argument(
        "--league", nargs="+", metavar="BOT", help="built-in bots or models to meet"
    )
    league.add_argument("--ray", metavar="ADDRESS", help="play on this Ray cluster, such as auto")
    league.description = f"{summary}\nIt starts from cnn, unless there is a --network."

    summary = "train on datasets that `gridwise halite dataset` made"
    fit = command("fit", summary, train.fit, *NETWORK_FLAGS, "games", "size", "turn_limit")
    fit.add_argument("data", nargs="+", metavar="DATA", help="a dataset's folder")
    fit.add_argument(
        "--no-augment", dest="augment", action="store_false", help="do not turn and mirror the data"
    )
    fit.description = f"{summary}\nWith --games, it plays that many against idle at each check."

    for each in (first, imitate, league, fit):
        each.add_argument("--out", metavar="DIR", default="run", help="the folder (default: run)")

    export = command("export", "write a network as an ONNX model", train.export, *NETWORK_FLAGS)
    export.add_argument(
        "run", nargs="?", metavar="DIR", help="a checkpoint's folder; without it, it is untrained"
    )
    export.add_argument("--out", metavar="FILE", required=True, help="the .onnx file")

    score = command("score", "measure what bots bank against an opponent", train.score)
    score.add_argument("bots", nargs="+", metavar="BOT", help="a model, a built-in or a command")

    plot = command("plot", "draw a run's learning curves", train.History.load)
    plot.add_argument("run", metavar="DIR", help="the run's folder, or its history.json")
    plot.add_argument("--out", metavar="FILE", required=True, help="a .png, .svg or .pdf file")
    return root
