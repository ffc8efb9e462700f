"""Battleship odds by simulation and exactly. Writes battleship_odds.png."""

import matplotlib.pyplot as plt
import numpy as np

from gridwise import battleship

position = battleship.Position(shots=["E5 miss", "C3 miss", "G7 miss", "H2 miss", "B8 miss"])
exact = battleship.odds(position, method="exact")
trials = [100, 300, 1_000, 3_000, 10_000, 30_000, 100_000]
samples = [battleship.odds(position, method="sample", trials=count, seed=1) for count in trials]
errors = [np.abs(sample.chances - exact.chances).max() for sample in samples]
print(exact)
print(f"{trials[-1]:,} trials are within {errors[-1]:.2%} of that on every square")

figure, (*boards, curve) = plt.subplots(1, 4, figsize=(15, 3.8), layout="constrained")
for axes, odds in zip(boards, [samples[0], samples[4], exact], strict=True):
    heat = axes.imshow(100 * odds.chances, vmin=0, vmax=30, cmap="magma")
    axes.set_title(f"{odds.method.capitalize()}: {odds.layouts:,} layouts")
    axes.set_xticks(range(10), [str(column) for column in range(1, 11)])
    axes.set_yticks(range(10), list("ABCDEFGHIJ"))
    # A square is (x, y), which is also the order that matplotlib plots in.
    axes.plot(*np.transpose(odds.best), "c*", markersize=12, label="likeliest")
figure.colorbar(heat, ax=boards, label="chance of a ship, %", extend="max")
boards[0].legend(loc="lower left")
curve.loglog(trials, 100 * np.array(errors), "o-")
curve.set(title="The worst square's error", xlabel="layouts sampled", ylabel="percentage points")
figure.savefig("battleship_odds.png")
