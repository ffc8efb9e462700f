import assert from "node:assert/strict";
import { it } from "node:test";

/** @param {import("./studio.js").Open} open */
export function battleship(open) {
  it("gives the odds that its command does, and shows a conflict", () =>
    open("battleship", async (visit) => {
      visit.shape = { width: 10, height: 10, layout: "square" };
      await visit.drag([6, 2]);
      const { layouts, best } = JSON.parse(await visit.runCommand("--json"));
      assert.match(
        await visit.caption(),
        new RegExp(`^Best: ${best.join(", ")} at .* ${layouts.toLocaleString("en-US")} layouts`),
      );

      await visit.drop({ "board.txt": "....\n" });
      await visit.set("Ship lengths", "2");
      visit.shape = { width: 4, height: 1, layout: "square" };
      await visit.drag([3, 0]);
      assert.match(await visit.caption(), /^Best: A2 at 100% Exact · 2 layouts/);
      await visit.hover([0, 0]);
      assert.equal(await visit.text(".tip"), "A1 · 50.00%");
      await visit.press("Hit");
      await visit.drag([0, 0]);
      await visit.press("Miss");
      await visit.drag([1, 0]);
      assert.match(await visit.caption(), /These marks conflict/);
      assert.match(await visit.text(".mends"), /A2 from miss/);
      await visit.press("Step back");
      assert.match(await visit.caption(), /1 layout /);
      await visit.press("Sunk");
      await visit.drag([0, 0], [1, 0]);
      assert.match(await visit.caption(), /Every ship has been found/);
      await visit.set("Method", "density");
      assert.match(await visit.caption(), /Density/);
    }));

  it("names squares by the labels of the board that was opened, as its command does", () =>
    open("battleship", async (visit) => {
      await visit.drop({ "board.txt": "  А Б В Г Д\n1 . . O . .\n2 O X X . .\n3 . . . . .\n" });
      await visit.set("Ship lengths", "3,2");
      visit.shape = { width: 5, height: 3, layout: "square" };
      assert.match(await visit.caption(), /^Best: Г2 at/);
      assert.deepEqual(JSON.parse(await visit.runCommand("--json")).best, ["Г2"]);
      await visit.set("Mode", "play");
      await visit.drag([4, 0]);
      assert.match(await visit.caption(), /You: Д1 /);
    }));

  it("plays a whole game, the same as its command's", () =>
    open("battleship", async (visit) => {
      await visit.drop({ "board.txt": "...\n...\n" });
      await visit.set("Ship lengths", "2");
      await visit.set("Mode", "play");
      visit.shape = { width: 3, height: 2, layout: "square" };
      const fired = [];
      for (let cell = 0; !/win/.test(await visit.caption()); cell++) {
        assert.ok(cell < 6, "the game should be over");
        await visit.drag([cell % 3, Math.floor(cell / 3)]);
        fired.push(`${"AB"[Math.floor(cell / 3)]}${(cell % 3) + 1}\n`);
      }
      await visit.reload();
      const ending = (await visit.runCommand("", fired.join(""))).match(
        /(You win|The computer wins), in \d+ shots/,
      );
      assert.ok(ending && (await visit.caption()).startsWith(ending[0]));
    }));
}
