// Work is kept in the browser: for each tab, and from the first release.

import assert from "node:assert/strict";
import { it } from "node:test";

/** @typedef {import("./studio.js").Visit} Visit */

/** @param {import("./studio.js").Open} open */
export function kept(open) {
  it("keeps the work of two tabs apart, and starts a new tab from the latest", () =>
    open("battleship", async (first) => {
      const fleet = (/** @type {Visit} */ tab) => tab.view.getByLabel("Ship lengths").inputValue();
      await first.set("Ship lengths", "3,2");
      await first.inAnotherTab(async (second) => {
        assert.equal(await fleet(second), "3,2");
        await second.set("Ship lengths", "4,3");
        await first.reload();
        assert.equal(await fleet(first), "3,2");
        await second.reload();
        assert.equal(await fleet(second), "4,3");
      });
    }));

  it("opens the marks and the game that the first release saved", () =>
    open("battleship", async (visit) => {
      await visit.restore("battleship", {
        ...{ mode: "odds", preset: "classic", width: 5, height: 4, fleet: "3,2", method: "auto" },
        ...{ touching: "allowed", sinkings: "length", shooter: "hunt", seed: 7, hints: true },
        marks: Object.entries({ 0: "#", 1: "#", 7: "-", 12: "+" }).map(([at, it]) => [+at, it]),
        shots: ["A1", "B2"],
      });
      assert.match(`${await visit.download("txt")}`, /\n##\.\.\.\n\.\.-\.\.\n\.\.\+\.\.\n\.{5}\n$/);
      await visit.set("Columns", 8);
      await visit.reload();
      await visit.set("Mode", "play");
      assert.match(await visit.caption(), /You: B2 /);
      assert.match(
        await visit.text(".command code"),
        /--shooter hunt --seed 7 --layouts uniform --size 5x4/,
      );
    }));

  it("opens a refill with pins, and a game of Halite, that the first release saved", () =>
    open("generate", async (visit) => {
      const rows = ["######", "#....#", "#.##.#", "#....#", "######"];
      const legend = [
        { name: "#", cost: null },
        { name: ".", cost: 1 },
      ];
      const cells = [...rows.join("")].map((symbol) => "#.".indexOf(symbol));
      await visit.restore("generate", {
        ...{ source: "(painted)", files: [], size: "6x5", seed: 3, wrap: "none", pattern: "1" },
        ...{ symmetry: "", connect: "", ownControls: true, pins: { "0,0": "." } },
        sample: { width: 6, height: 5, layout: "square", legend, cells },
        fill: { cells, size: "6x5", erase: "0,0:5,1" },
      });
      const level = `${await visit.download("txt")}`.split("\n");
      assert.deepEqual([level[0][0], ...level.slice(2, 5)], [".", ...rows.slice(2)]);

      await visit.page.getByRole("link", { name: "Halite" }).click();
      await visit.restore("halite", {
        ...{ players: "1", bot0: "greedy", bot1: "idle", bot2: "idle", bot3: "idle", file: null },
        ...{ size: "32x32", seed: 5, frame: 9, ship: 0, channel: "home" },
      });
      assert.match(
        await visit.text(".command code"),
        /--seed 5 .*--turn 10 --ship 0 --channel home/,
      );
    }));
}
