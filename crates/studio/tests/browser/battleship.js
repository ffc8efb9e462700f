import assert from "node:assert/strict";
import { it } from "node:test";

/** @typedef {import("./studio.js").Visit} Visit */

const CLASSIC = { width: 10, height: 10, layout: "square" };

/** The rows of the board on show. @param {Visit} visit */
const rows = async (visit) => `${await visit.download("txt")}`.trim().split("\n").slice(1);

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

  it("lets the player place a fleet, remembers it, and forgets", () =>
    open("battleship", async (visit) => {
      await visit.set("Mode", "play");
      await visit.set("Ship lengths", "3");
      await visit.set("Columns", 3);
      await visit.set("Rows", 3);
      visit.shape = { width: 3, height: 3, layout: "square" };
      await visit.press("Hard to find");
      const ships = async () => (await visit.text(".command code")).match(/--ships (\S+)/)?.[1];
      const [start, end] = `${await ships()}`.split("-");
      /** @type {[number, number]} */
      const first = [Number(start[1]) - 1, "ABC".indexOf(start[0])];
      const home = (/** @type {[number, number]} */ from, to = from) => visit.drag(from, to, 1);
      if (start !== "A1") await home(first, [0, 0]);
      if (start[0] !== end[0]) await home([0, 0]);
      await home([1, 0], [1, 2]);
      assert.equal(await ships(), "C1-C3");

      for (let cell = 0; !/win/.test(await visit.caption()); cell++)
        await visit.drag([cell % 3, Math.floor(cell / 3)]);
      await visit.press("New game");
      await visit.reload();
      assert.match(
        await visit.view.locator("aside").innerText(),
        /remembers your fleets from 1 game/,
      );
      assert.equal(JSON.parse(await visit.runCommand("--json", "")).winner, null);
      assert.match(`${visit.read("memory.txt")}`, /\nC1-C3\n$/);
      await visit.press("Forget me");
      assert.doesNotMatch(await visit.text(".command code"), /--memory/);
    }));

  it("fires a salvo once all its squares are chosen", () =>
    open("battleship", async (visit) => {
      await visit.set("Mode", "play");
      await visit.set("Preset", "salvo");
      visit.shape = CLASSIC;
      for (const x of [0, 1, 2, 3, 3, 4]) await visit.drag([x, 0]);
      assert.match(await visit.caption(), /^Choose 1 square/);
      await visit.drag([5, 0]);
      const { player } = JSON.parse(await visit.runCommand("--json", "A1 A2 A3 A5 A6\n"));
      assert.ok((await visit.caption()).includes(`You: ${player.join(", ")}`));
    }));

  it("takes Sunk after two hits as that sinking, and opens its own log", () =>
    open("battleship", async (visit) => {
      visit.shape = CLASSIC;
      await visit.press("Hit");
      await visit.drag([3, 5], [4, 5]);
      await visit.press("Sunk");
      await visit.drag([5, 5]);
      assert.equal(await visit.pixel([3, 5], 0), await visit.pixel([1, 7], 0));
      const { layouts, best } = JSON.parse(await visit.runCommand("--json"));
      assert.match(`${visit.read("shots.log")}`, /F4 hit\nF5 hit\nF6 sunk 3\n$/);
      const odds = new RegExp(
        `^Best: ${best.join(", ")} .* ${layouts.toLocaleString("en-US")} lay`,
      );
      assert.match(await visit.caption(), odds);
      const files = { "board.txt": visit.read("board.txt"), "shots.log": visit.read("shots.log") };

      await visit.set("Last sinking", "sunk 2");
      assert.equal((await rows(visit))[5], "...+##..-.");
      await visit.set("Ship lengths", "5,4,3");
      assert.match(await visit.alert(), /^F6 is marked “sunk 2”.*change “Ship lengths”/);
      await visit.press("Clear board");
      await visit.drop(files);
      assert.match(await visit.caption(), odds);
    }));

  it("steps back only through boards that were, and keeps later marks", () =>
    open("battleship", async (visit) => {
      await visit.drop({ "board.txt": "-...\n...-\n" });
      await visit.set("Ship lengths", "2");
      visit.shape = { width: 4, height: 2, layout: "square" };
      const boards = [["....", "...."], await rows(visit)];
      for (const [tool, x] of Object.entries({ Miss: 1, Hit: 1, Unknown: 0 })) {
        await visit.press(tool);
        await visit.drag([x, 0]);
        boards.push(await rows(visit));
      }
      for (const board of boards.reverse().slice(1)) {
        await visit.press("Step back");
        assert.deepEqual(await rows(visit), board);
      }
      await visit.press("Miss");
      await visit.drag([0, 1]);
      assert.match(await visit.text("[role=note]"), /later steps are kept/);
      assert.deepEqual(await rows(visit), [".+..", "-..-"]);
    }));

  it("keeps each mode's game and rules, which its board names", () =>
    open("battleship", async (visit) => {
      const marked = await rows(visit);
      await visit.set("Mode", "play");
      await visit.set("Opponent", "hunt");
      await visit.set("Preset", "sea-battle-8");
      visit.shape = { width: 8, height: 8, layout: "square" };
      await visit.drag([2, 2]);
      const files = { "board.txt": await visit.download("txt") };
      await visit.set("Mode", "odds");
      assert.deepEqual(await rows(visit), marked);
      await visit.set("Columns", 6);
      await visit.set("Mode", "play");
      assert.match(await visit.caption(), /You: C3 /);
      await visit.drop(files);
      assert.equal(await visit.view.getByLabel("Preset").inputValue(), "sea-battle-8");
    }));

  it("hides fresh fleets, draws ships of one square, and goes on after a failed request", () =>
    open("battleship", async (visit) => {
      const seed = async () => (await visit.text(".command code")).match(/--seed (\d+)/)?.[1];
      await visit.set("Mode", "play");
      const first = await seed();
      await visit.page.evaluate(() => {
        Math.random = () => 0.1234565;
      });
      await visit.set("Opponent", "hunt");
      assert.deepEqual([first === "0", await seed()], [false, "123456"]);

      await visit.set("Columns", 2);
      await visit.set("Rows", 1);
      await visit.set("Ship lengths", "1");
      visit.forgiveRefusals();
      visit.shape = { width: 2, height: 1, layout: "square" };
      assert.notEqual(await visit.pixel([0, 0], 0, 1), await visit.pixel([1, 0], 0, 1));

      await visit.meddle(() => {
        Object.assign(globalThis, { meddle: undefined });
        return Promise.reject(new TypeError("Failed to fetch"));
      });
      await visit.drag([0, 0]);
      assert.match(await visit.alert(), /does not answer|did not load/);
      await visit.drag([1, 0]);
      assert.match(await visit.caption(), /You: A2 /);
    }));

  it("leaves room between the chances of neighbouring squares", () =>
    open("battleship", async (visit) => {
      await visit.press("Clear board");
      for (const mode of ["odds", "play"]) {
        await visit.page.evaluate(() => {
          const { fillText } = CanvasRenderingContext2D.prototype;
          document.body.dataset.widest = "0";
          CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
            const { dataset } = document.body;
            dataset.widest = `${Math.max(Number(dataset.widest), this.measureText(text).width)}`;
            fillText.call(this, text, x, y);
          };
        });
        await visit.set("Mode", mode);
        await visit.set("Ship lengths", "5,5,4,4");
        const widest = Number(await visit.page.locator("body").getAttribute("data-widest"));
        assert.ok(widest > 15 && widest < 0.8 * (await visit.camera()).scale, `${widest}`);
      }
    }));
}
