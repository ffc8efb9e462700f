"""Processor time and peak memory of each command at its usual size, and at ten times that.

Usage: python3 bench/scale.py GRIDWISE [WORD]...

It prints a Markdown table, of the jobs whose names hold any of the words. It needs Linux.
"""

import math
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

Run = Callable[[str], tuple[float, float]]


def side(usual: int, scale: int) -> int:
    """The side of a square with `scale` times the cells, as a multiple of 4."""
    return round(usual * math.sqrt(scale) / 4) * 4


def square(usual: int, scale: int) -> str:
    return f"{side(usual, scale)}x{side(usual, scale)}"


def write_inputs(folder: Path, scale: int, run: Run) -> None:
    chance = random.Random(1)
    for name, usual, symbols in [("walls", 512, "....#"), ("costs", 512, "..239#")]:
        length = side(usual, scale)
        rows = [chance.choices(symbols, k=length) for _ in range(length)]
        for at in range(4):
            rows[at][:4] = rows[-1 - at][-4:] = "...."
        (folder / f"{name}.txt").write_text("".join("".join(row) + "\n" for row in rows))
    for ending in ["csv", "png", "npy", "tmx", "tmj"]:
        run(f"grid convert costs.txt --out costs.{ending}")

    nodes = 20_000 * scale
    edges = (f"n{at} n{chance.randrange(at)} 2\nn{at} n{at - 1} 1\n" for at in range(1, nodes))
    (folder / "graph.edges").write_text("".join(edges))
    tiles = (
        f'[[tile]]\nname = "t{at}"\ntags = ["any"]\nsockets = "s{at}"\nneighbors = ["any"]\n'
        for at in range(400 * scale)
    )
    (folder / "rules.toml").write_text("format = 1\n" + "".join(tiles))
    run(f"halite play -s 1 --size 32x32 --turn-limit {400 * scale} --out game.hlt greedy greedy")


def jobs(scale: int) -> dict[str, str]:
    """Each job's name, which gives its usual size, and its command."""
    far = side(512, scale) - 1
    ends = f"--from 0,0 --to {far},{far}"
    level = f"--seed 1 --out level.txt --size {square(96, scale)}"
    play = "halite play -s 1 --no-replay"
    return {
        **{
            f"Convert .{ending}, 512x512": f"grid convert costs.{ending} --out copy.{ending}"
            for ending in ["txt", "csv", "png", "npy", "tmx", "tmj"]
        },
        "Draw a map, 512x512": "grid show costs.txt --out picture.png",
        "Print a map as JSON, 512x512": "grid show costs.txt --json",
        "Route among walls, 512x512": f"path find walls.txt {ends} --json",
        "Route among costs, 512x512": f"path find costs.txt {ends} --json",
        "Route with an index, 512x512": f"path find walls.txt {ends} --algorithm index --json",
        "Flow field, 512x512": "path field costs.txt --to 0,0 --out field.npy",
        "Route in a graph, 20,000 nodes": "path find graph.edges --from n0 --to n19999 --json",
        "Generate from a sample, 96x96": f"wfc generate crypt {level}",
        "Generate from tiles, 96x96": f"wfc generate coast {level}",
        "Generate a connected level, 96x96": f"wfc generate dungeon {level}",
        "Generate chunks, 4": f"wfc generate coast --seed 1 --size 32x32 --out level.txt "
        f"--chunk 0,0:{4 * scale - 1},0",
        "Load rules, 400 tiles": "wfc generate rules.toml --seed 1 --size 2x2 --out level.csv",
        "Exact odds, 8x8": f"battleship odds --size {square(8, scale)} --json",
        "Sampled odds, 10,000 trials": f"battleship odds --method sample --seed 1 "
        f"--trials {10_000 * scale} --json",
        "Halite, 32x32": f"{play} --turn-limit 400 --size {square(32, scale)} captain greedy",
        "Halite, 400 turns": f"{play} --turn-limit {400 * scale} --size 32x32 captain greedy",
        "Verify a replay, 400 turns": "halite verify game.hlt",
        "Make a dataset, 400 turns": "halite dataset game.hlt --out data",
    }


def measure(program: Path, scale: int, words: list[str]) -> dict[str, tuple[float, float]]:
    with tempfile.TemporaryDirectory() as folder:

        def run(line: str) -> tuple[float, float]:
            """The seconds and the megabytes that a command takes."""
            # A child of this process would count our memory as its own, so `time` stands between.
            command = ["time", "--format", "%M", str(program), *line.split()]
            before = os.times()
            done = subprocess.run(
                command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False
            )
            if done.returncode != 0:
                sys.exit(f"{line}: {done.stderr.decode()}")
            seconds = sum(os.times()[2:4]) - sum(before[2:4])
            return seconds, int(done.stderr.split()[-1]) / 1024

        write_inputs(Path(folder), scale, run)
        return {
            name: run(line)
            for name, line in jobs(scale).items()
            if not words or any(word in name for word in words)
        }


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    usual, tenfold = (measure(Path(sys.argv[1]).resolve(), n, sys.argv[2:]) for n in (1, 10))
    print("| Job, at its usual size | Seconds | At ten times | Peak MB | At ten times |")
    print("| --- | --- | --- | --- | --- |")
    for name, (seconds, memory) in usual.items():
        more_seconds, more_memory = tenfold[name]
        print(f"| {name} | {seconds:.2f} | {more_seconds:.2f} | {memory:.0f} | {more_memory:.0f} |")


if __name__ == "__main__":
    main()
