// The Generate view with decorated samples and guides.

import assert from "node:assert/strict";
import { it } from "node:test";

/** @typedef {import("./studio.js").Visit} Visit */

/** The boards of a style, in order. */
const [SAMPLE, GUIDE, LEVEL] = [0, 1, 2];
const SMALL = { width: 24, height: 20, layout: "square" };
const SMALL_GUIDE = { width: 16, height: 14, layout: "square" };

/** The tile ids of each layer of the result. @param {Visit} visit @returns {Promise<number[][]>} */
async function layers(visit) {
  const { layers } = JSON.parse(`${await visit.download("tmj")}`);
  return layers.map((/** @type {{data: number[]}} */ layer) => layer.data);
}

/** The files of a new island, to drop on the page. @param {Visit} visit @param {string} size */
async function island(visit, size) {
  await visit.set("Size", size);
  await visit.runCommand();
  return { "map.tmx": visit.read("map.tmx"), "map.image.png": visit.read("map.image.png") };
}

/** @param {import("./studio.js").Open} open */
export function styles(open) {
  it("follows a painted guide, which is undone, kept, cleared, and in its command", () =>
    open("generate", async (visit) => {
      assert.match(await visit.caption(SAMPLE), /^Sample 52x40 · 5 kinds of ground/);
      await visit.set("Size", "24x20");
      const middle = async () => {
        visit.shape = SMALL;
        const [red, green, blue] = (await visit.pixel([12, 10], 0, LEVEL)).split(",").map(Number);
        visit.shape = SMALL_GUIDE;
        return blue > green && green > red ? "water" : "land";
      };
      assert.equal(await middle(), "land");
      await visit.press("Paint Sea");
      for (const row of [6, 7, 8]) await visit.drag([5, row], [10, row], GUIDE);
      assert.equal(await middle(), "water");
      await visit.press("Paint (anything)");
      await visit.drag([5, 6], [5, 6], GUIDE);
      await visit.runCommand("--out again.csv");
      assert.equal(`${visit.read("guide.txt")}`.split("\n")[6], "??????sssss?????");
      assert.deepEqual(visit.read("again.csv"), await visit.download("csv"));

      await visit.press("Clear the guide");
      assert.equal(await middle(), "land");
      await visit.press("Undo");
      await visit.reload();
      assert.deepEqual(await visit.download("csv"), visit.read("again.csv"));
    }));

  it("guides tile rules too, at their own size", () =>
    open("generate", async (visit) => {
      await visit.set("Rules", "coast");
      await visit.press("Paint a guide");
      for (const ground of ["sea", "wood"]) {
        visit.shape = { width: 16, height: 11, layout: "square" };
        await visit.press(`Paint ${ground}`);
        for (const row of [4, 5, 6]) await visit.drag([6, row], [9, row]);
        assert.match(await visit.caption(1), /^coast 44x30/);
        visit.shape = { width: 44, height: 30, layout: "square" };
        await visit.hover([22, 15], 1);
        assert.match(await visit.text(".tip"), new RegExp(`^22,15 · ${ground}`));
      }
      await visit.set("Rules", "town");
      assert.ok(!(await visit.view.getByText("Paint a guide").isVisible()));
    }));

  it("learns a dropped map's style, pins its objects, and offers only what works", () =>
    open("generate", async (visit) => {
      const files = await island(visit, "24x20");
      const sample = await layers(visit);
      await visit.drop(files);
      assert.match(await visit.caption(SAMPLE), /^Sample 24x20/);
      assert.notDeepEqual(await layers(visit), sample);
      assert.ok(!(await visit.view.getByLabel("Pattern size").isVisible()));
      assert.ok((await visit.choices("Connect")).includes("All Grass"));

      visit.shape = SMALL;
      await visit.press("Pin palm");
      await visit.drag([12, 10], [12, 10], LEVEL);
      const pinned = await layers(visit);
      assert.notEqual(pinned[1][10 * 24 + 12], 0);
      await visit.press("Erase and refill");
      await visit.drag([0, 0], [23, 6], LEVEL);
      const refilled = await layers(visit);
      assert.deepEqual(refilled[0].slice(8 * 24), pinned[0].slice(8 * 24));
      assert.notDeepEqual(refilled[0], pinned[0]);

      await visit.set("Learn", "patterns");
      assert.ok(await visit.view.getByLabel("Pattern size").isVisible());
      assert.match(await visit.caption(1), /^map\.tmx 24x24/);
    }));

  it("draws an isometric map slanted, and copies the patterns of one that is too small", () =>
    open("generate", async (visit) => {
      const files = await island(visit, "24x20");
      const slanted = `${files["map.tmx"]}`
        .replace("orthogonal", "isometric")
        .replace('tilewidth="16"', 'tilewidth="32"');
      await visit.drop({ ...files, "map.tmx": slanted });
      visit.shape = { ...SMALL, layout: "isometric", aspect: 0.5 };
      await visit.hover([20, 3], LEVEL);
      assert.match(await visit.text(".tip"), /^20,3 /);

      await visit.set("Rules", "isle");
      await visit.drop(await island(visit, "24x7"));
      visit.forgiveRefusals();
      assert.match(await visit.text("[role=note]"), /too poor to learn a style/);
      assert.equal(await visit.view.getByLabel("Learn").inputValue(), "patterns");
    }));

  it("opens work that version 1 saved from a Tiled map, with its patterns and pins", () =>
    open("generate", async (visit) => {
      const files = Object.entries(await island(visit, "24x20")).map(([name, bytes]) => ({
        name,
        data: bytes.toString("base64"),
      }));
      const sea = `${(await layers(visit))[0][0]}`;
      const saved = {
        ...{ source: "(dropped)", files, size: "10x8", seed: 3, wrap: "none", ownControls: true },
        ...{ pins: { "1,1": sea }, fill: null, pattern: "", symmetry: "", connect: "" },
        sample: {
          width: 1,
          height: 1,
          layout: "square",
          legend: [{ name: ".", cost: 1 }],
          cells: [0],
        },
      };
      await visit.restore("generate", saved);
      assert.match(await visit.caption(1), /^map\.tmx 10x8 · seed 3/);
      assert.equal(await visit.view.getByLabel("Learn").inputValue(), "patterns");
      assert.equal(`${(await layers(visit))[0][11]}`, sea);
    }));
}
