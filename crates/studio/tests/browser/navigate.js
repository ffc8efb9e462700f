import assert from "node:assert/strict";
import { it } from "node:test";
import { STATIC } from "./studio.js";

const OPEN_FIELD = `${".".repeat(8)}\n`.repeat(6);
const SHAPE = { width: 8, height: 6, layout: "square" };
const CLEAR = "0,0,0,0";

/** @param {import("./studio.js").Open} open */
export function navigate(open) {
  it("opens on a route that its command reproduces, and replays the search", () =>
    open("navigate", async (visit) => {
      const { cost, expanded } = JSON.parse(await visit.runCommand("--json"));
      assert.match(
        await visit.caption(),
        new RegExp(`cost ${Number(cost.toFixed(2))} .* ${expanded} expanded`),
      );

      visit.shape = { width: 40, height: 24, layout: "square" };
      const searched = await visit.pixel([9, 14], 0);
      await visit.set("Scrub", 0);
      assert.notEqual(await visit.pixel([9, 14], 0), searched);
      await visit.press("Step forward");
      assert.match(await visit.text("output"), /^Step 1 of/);
      await visit.set("Speed", 4);
      await visit.press("Play");
      await visit.view.getByText(/^Step (\d+) of \1$/).waitFor();
      await visit.settle();
      assert.equal(await visit.pixel([9, 14], 0), searched);
    }));

  it("follows painting and dragging, with undo, redo and a reload", () =>
    open("navigate", async (visit) => {
      visit.shape = SHAPE;
      await visit.drop({ "field.txt": OPEN_FIELD });
      await visit.set("Diagonals", "never");
      assert.match(await visit.caption(), /cost 12 /);
      await visit.drag([7, 5], [7, 0]);
      assert.match(await visit.caption(), /cost 7 /);
      await visit.drag([3, 0], [3, 4]);
      assert.match(await visit.caption(), /cost 17 /);
      await visit.key("t");
      await visit.drag([3, 5]);
      assert.match(await visit.caption(), /cost 25 /);
      await visit.key("Control+z");
      await visit.press("Undo");
      assert.match(await visit.caption(), /cost 7 /);
      await visit.key("Control+Shift+z");
      await visit.reload();
      assert.match(await visit.caption(), /cost 17 /);
      assert.equal(`${await visit.download("txt")}`, `${"...#....\n".repeat(5)}........\n`);
      await visit.drag([3, 5]);
      assert.match(await visit.caption(), /no route/);
      await visit.set("Wrap", "x");
      assert.match(await visit.caption(), /cost 1 /);
    }));

  it("highlights neighbours on squares and hexagons, across wrapped edges", () =>
    open("navigate", async (visit) => {
      visit.shape = SHAPE;
      await visit.drop({ "field.txt": OPEN_FIELD });
      await visit.set("Show", "range");
      await visit.hover([0, 2]);
      assert.match(await visit.text(".tip"), /^0,2 · cost 1 · 5 neighbours · distance 2$/);
      assert.equal(await visit.pixel([7, 1], 1), CLEAR);
      await visit.set("Wrap", "xy");
      await visit.set("Grid", "hex-odd-rows");
      visit.shape = { ...SHAPE, layout: "hex-odd-rows" };
      await visit.hover([0, 2]);
      assert.match(await visit.text(".tip"), /6 neighbours/);
      assert.notEqual(await visit.pixel([7, 1], 1), CLEAR);
      assert.equal(await visit.pixel([1, 1], 1), CLEAR);
      await visit.set("Range", 1);
      assert.match(await visit.caption(), / 7 cells reached/);
      assert.equal(JSON.parse(await visit.runCommand("--json")).reached, 7);
      await visit.set("Show", "flow");
      assert.match(await visit.caption(), / 48 cells reached/);
    }));

  it("asks which values of an unknown map are walls", () =>
    open("navigate", async (visit) => {
      await visit.drop({ "letters.txt": "aXa\n" });
      assert.match(await visit.text("[role=note]"), /which values are walls/);
      assert.match(await visit.caption(), /cost 2 /);
      await visit.view.getByText("Cost of each value").click();
      await visit.set("Cost of X", "");
      assert.match(await visit.caption(), /no route/);
    }));

  it("starts on a maze's marks, and prices turns and smoothed legs as the command does", () =>
    open("navigate", async (visit) => {
      await visit.drop({ "maze.txt": "E....\n.....\n.....\n....S\n.....\n" });
      assert.match(await visit.text("[role=note]"), /taken to cost 1/i);
      await visit.set("Diagonals", "never");
      await visit.set("Turn cost", 2);
      await visit.view.getByLabel("Smooth").check();
      await visit.settle();
      assert.match(await visit.caption(), /cost 9 5 smoothed/);
      const { path, smooth_cost: smoothCost } = JSON.parse(await visit.runCommand("--json"));
      assert.deepEqual([path[0], smoothCost], [[4, 3], 5]);
      await visit.set("Show", "flow");
      assert.match(await visit.caption(), / 25 cells reached/);
    }));

  it("asks which level of several is meant", () =>
    open("navigate", async (visit) => {
      visit.page.once("dialog", (dialog) => dialog.accept("2"));
      await visit.drop({ "two.xsb": "..\n..\n\nS   E\n#####\n" });
      assert.match(await visit.caption(), /cost 4 /);
      assert.match(await visit.text("[role=note]"), /Taken to cost 1: `S`, `E`/);
      // The first request was refused, which is what made the page ask. Only HTTP logs that.
      assert.match(`${visit.errors.splice(0)}`, STATIC ? /^$/ : /^[^,]*status of 400[^,]*$/);
    }));

  it("compares two methods, and offers only what suits the map", () =>
    open("navigate", async (visit) => {
      await visit.set("Compare with", "dijkstra");
      const [first, second] = [await visit.caption(0), await visit.caption(1)].map(
        (text) => text.match(/cost (\S+) .* (\d+) expanded/) ?? [],
      );
      assert.equal(first[1], second[1]);
      assert.ok(Number(first[2]) < Number(second[2]));
      assert.doesNotMatch(`${await visit.choices("Method")}`, /Jump|Breadth/);
      assert.doesNotMatch(`${await visit.choices("Format")}`, /Moving AI/);

      visit.shape = { ...SHAPE, height: 7 };
      await visit.drop({ "field.txt": `${OPEN_FIELD}........\n` });
      assert.match(`${await visit.choices("Format")}`, /Moving AI/);
      await visit.set("Method", "jps");
      await visit.key("r");
      await visit.drag([4, 1]);
      assert.match(await visit.caption(), /^A\*: cost .* Jump points cannot honour .*cost/);
      await visit.runCommand();
      await visit.press("Undo");
      assert.match(await visit.caption(), /^Jump points: cost/);
      await visit.set("Wrap", "xy");
      await visit.set("Grid", "hex-odd-rows");
      assert.deepEqual(await visit.choices("Wrap"), ["None", "Left to right"]);
    }));

  it("floods all that it can reach of a map whose goal is sealed", () =>
    open("navigate", async (visit) => {
      visit.shape = { width: 6, height: 3, layout: "square" };
      await visit.drop({ "sealed.txt": "S...#.\n....#E\n....#.\n" });
      assert.match(await visit.caption(), /no route 12 expanded .* all that S can reach/);
      const floor = await visit.pixel([5, 0], 0);
      assert.notEqual(await visit.pixel([0, 2], 0), floor);
      await visit.set("Scrub", 0);
      assert.equal(await visit.pixel([0, 2], 0), floor);
    }));

  it("tells the neighbours that can be entered from walls, and from ground behind a corner", () =>
    open("navigate", async (visit) => {
      visit.shape = { width: 5, height: 4, layout: "square" };
      await visit.drop({ "corner.txt": "S...E\n.....\n...#.\n.....\n" });
      await visit.hover([2, 2]);
      assert.match(await visit.text(".tip"), /8 neighbours: 5 can be entered, 1 wall, 2 barred/);
      assert.notEqual(await visit.pixel([1, 2], 1), CLEAR);
      assert.deepEqual(
        [await visit.pixel([3, 2], 1), await visit.pixel([3, 3], 1)],
        [CLEAR, CLEAR],
      );
    }));

  it("takes a large unit round by the wide gate, and moves an end where it does not fit", () =>
    open("navigate", async (visit) => {
      visit.shape = { width: 7, height: 5, layout: "square" };
      await visit.drop({ "gates.txt": "S.....E\n...#...\n...#...\n.......\n.......\n" });
      await visit.set("Diagonals", "never");
      await visit.set("Show", "route");
      assert.match(await visit.caption(), /cost 6 /);
      assert.equal(await visit.pixel([3, 4], 1), CLEAR);
      await visit.set("Unit size", 2);
      assert.match(await visit.caption(), /cost 11 /);
      assert.notEqual(await visit.pixel([3, 4], 1), CLEAR);
      const { path } = JSON.parse(await visit.runCommand("--json"));
      assert.deepEqual([path.length, path.at(-1)], [12, [5, 0]]);
    }));

  it("shows what is seen from the pointer", () =>
    open("navigate", async (visit) => {
      visit.shape = { width: 7, height: 3, layout: "square" };
      await visit.drop({ "rooms.txt": "S.#....\n..#....\n..#....\n" });
      await visit.set("Show", "view");
      assert.match(await visit.caption(), /^9 cells in view from 0,0/);
      assert.equal(JSON.parse(await visit.runCommand("--json")).visible.length, 9);
      const [light, shadow] = [await visit.pixel([1, 2], 1), await visit.pixel([4, 2], 1)];
      assert.notEqual(light, shadow);
      await visit.hover([6, 0]);
      assert.match(await visit.caption(), /^15 cells in view from 6,0/);
      assert.deepEqual(
        [await visit.pixel([1, 2], 1), await visit.pixel([4, 2], 1)],
        [shadow, light],
      );
      await visit.set("Radius", 1);
      assert.equal(await visit.pixel([4, 2], 1), shadow);
      assert.match(`${await visit.download("svg")}`, /in view/);
    }));

  it("flees from a threat, and past it if it dares", () =>
    open("navigate", async (visit) => {
      await visit.drop({ "corridor.txt": `....S..E${".".repeat(20)}\n` });
      await visit.set("Show", "flee");
      await visit.set("Daring", "1.05");
      assert.match(await visit.caption(), /^S flees 4 steps, to 0,0 /);
      await visit.set("Daring", "5");
      assert.match(await visit.caption(), /^S flees 23 steps, to 27,0 /);
      assert.deepEqual(JSON.parse(await visit.runCommand("--json")).next[0][4], [5, 0]);
    }));

  it("moves the route during a drag on a 512x512 map", () =>
    open("navigate", async (visit) => {
      await visit.set("Width", 512);
      await visit.set("Height", 512);
      await visit.press("New map");
      visit.shape = { width: 512, height: 512, layout: "square" };
      const before = await visit.caption();
      assert.match(before, /511 steps/);
      await visit.hover([509, 509]);
      await visit.page.mouse.down();
      await visit.hover([300, 100]);
      assert.match(await visit.caption(), /(299|300|301) steps/);
    }));
}
