// The crowd of the Navigate view.

import assert from "node:assert/strict";
import { it } from "node:test";

/** @typedef {import("./studio.js").Visit} Visit */

const CLEAR = "0,0,0,0";
const [IDLE, ARRIVED] = ["176,88,154,255", "0,138,100,255"];

/** Shows a crowd with no units yet. @param {Visit} visit @param {string[]} rows */
async function begin(visit, rows) {
  visit.shape = { width: rows[0].length, height: rows.length, layout: "square" };
  await visit.drop({ "map.txt": `${rows.join("\n")}\n` });
  await visit.set("Show", "crowd");
}

/** How many units there are, and what they are doing. @param {Visit} visit */
async function status(visit) {
  const counts = await visit.view.locator(".key > span").allInnerTexts();
  const doing = counts.filter((count) => !count.startsWith("0 "));
  return `${await visit.text("figcaption strong")} ${doing.join(" · ")}`;
}

/** Waits until the crowd has come to rest. @param {Visit} visit */
async function rest(visit) {
  await visit.view.getByRole("button", { name: "Play" }).waitFor();
  await visit.settle();
  return status(visit);
}

/** Uses a tool. @param {Visit} visit @param {string} tool @param {import("./studio.js").Xy} from */
async function use(visit, tool, from, to = from) {
  await visit.press(tool);
  await visit.drag(from, to);
}

/** @param {import("./studio.js").Open} open */
export function crowd(open) {
  it("places hundreds of units, and sends those that are selected", () =>
    open("navigate", async (visit) => {
      await begin(visit, ["#".padEnd(30, "."), ...Array(19).fill(".".repeat(30))]);
      await visit.drag([0, 0], [9, 19]);
      assert.equal(await status(visit), "199 units, 199 selected 199 idle");
      await use(visit, "Select", [7, 0], [12, 9]);
      await visit.set("Speed", 4);
      await use(visit, "Send", [24, 10]);
      assert.equal(await rest(visit), "199 units, 30 selected 169 idle · 30 arrived");
      await use(visit, "Select", [15, 19]);
      const pixels = async () => [
        await visit.pixel([8, 2], 1),
        await visit.pixel([2, 15], 1),
        await visit.pixel([24, 10], 1),
      ];
      assert.deepEqual(await pixels(), [CLEAR, IDLE, ARRIVED]);
      await visit.reload();
      assert.deepEqual(await pixels(), [CLEAR, IDLE, ARRIVED]);

      await visit.set("Units to scatter", 101);
      await visit.press("Scatter");
      assert.match(await rest(visit), /^300 units, 101 selected/);
      await visit.press("Remove");
      assert.match(await rest(visit), /^199 units 169 idle/);
      await visit.press("Remove");
      assert.match(await status(visit), /^No units/);
      await visit.press("Undo");
      assert.deepEqual(await pixels(), [CLEAR, IDLE, ARRIVED]);
    }));

  it("is cut off by a wall that is painted while it moves, and goes on through a gap", () =>
    open("navigate", async (visit) => {
      await begin(visit, Array(3).fill(".".repeat(40)));
      await visit.set("Their pace", "0.25");
      await visit.drag([0, 0], [0, 2]);
      // At this speed the wall is three minutes away.
      await visit.set("Speed", 0.1);
      await use(visit, "Send", [38, 1]);
      await visit.view.getByText(/^Tick [1-9]/).waitFor();
      assert.match(await status(visit), / 3 moving$/);
      await use(visit, "Wall", [35, 0], [35, 2]);
      await visit.set("Speed", 4);
      assert.match(await rest(visit), / 3 cut off$/);
      await visit.drag([35, 2]);
      assert.match(await rest(visit), / 3 arrived$/);
      await visit.hover([38, 1]);
      assert.match(await visit.text(".tip"), /unit \d: arrived, sent to 38,1/);
      await visit.press("Undo");
      assert.match(await status(visit), / 3 cut off$/);
    }));

  it("takes an order at the tick on show, and a unit that holds bars the way", () =>
    open("navigate", async (visit) => {
      await begin(visit, ["............"]);
      await visit.drag([0, 0]);
      await visit.set("Speed", 4);
      await use(visit, "Send", [11, 0]);
      await rest(visit);
      await visit.set("Scrub", 5);
      assert.equal(await visit.text("output"), "Tick 5");
      await visit.press("Hold");
      await visit.hover([5, 0]);
      assert.match(await visit.text(".tip"), /unit 0: holding$/);
      await use(visit, "Place", [2, 0]);
      await use(visit, "Send", [9, 0]);
      assert.match(await rest(visit), /1 idle · 1 cut off$/);
      await visit.set("Wrap", "x");
      assert.match(await rest(visit), /1 idle · 1 arrived$/);
      await visit.set("Show", "route");
      assert.match(await visit.caption(), /^A\*: cost 1 /);
      await visit.set("Show", "crowd");
      assert.equal(await status(visit), "2 units 1 idle · 1 arrived");
      assert.equal(`${await visit.download("txt")}`, "............\n");
    }));

  it("draws a large unit on all its cells, and says where none has room", () =>
    open("navigate", async (visit) => {
      await begin(visit, ["...#.", "...#.", "...#."]);
      await visit.set("Size of new units", 3);
      await visit.drag([4, 0]);
      assert.match(await visit.text("[role=note]"), /No unit of this size has room/);
      await visit.drag([0, 0]);
      assert.deepEqual([await visit.pixel([1, 2], 1), await visit.pixel([4, 2], 1)], [IDLE, CLEAR]);
      await use(visit, "Select", [4, 2]);
      assert.match(await status(visit), /^1 unit 1 idle/);
      await visit.drag([2, 1]);
      assert.match(await status(visit), /^1 unit, 1 selected/);
    }));
}
