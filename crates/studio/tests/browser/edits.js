// The Generate view changes a part of a level, and keeps the rest.

import assert from "node:assert/strict";
import { it } from "node:test";
import { changes, decoded, png, tiledMap, WALLS } from "./pictures.js";

/** @typedef {import("./studio.js").Visit} Visit */

const COAST = { width: 44, height: 30, layout: "square" };

/** The name of the tile in each cell. @param {Visit} visit */
const cells = async (visit) =>
  `${await visit.download("csv")}`
    .replaceAll('"', "")
    .split(/\r?\n/)
    .filter((line) => line && !line.startsWith("#"))
    .flatMap((line) => line.split(","));

/** @param {[number, number][]} changed @param {(x: number, y: number) => boolean} mayChange */
function assertOnly(changed, mayChange) {
  assert.ok(changed.length > 0, "nothing has changed");
  assert.deepEqual(
    changed.filter(([x, y]) => !mayChange(x, y)),
    [],
  );
}

/** @param {number} x @param {number} y */
const isRefilled = (x, y) => Math.min(x, y) >= 2 && Math.max(x, y) <= 8;

/** @param {import("./studio.js").Open} open */
export function edits(open) {
  it("refills only a rectangle of a picture with a clear background, by the keyboard too", () =>
    open("generate", async (visit) => {
      const walls = await png(visit, WALLS, { a: "#a03020", b: "#e0d090" });
      await visit.drop({ "walls.png": walls });
      await visit.set("Size", "20x20");
      const pixels = async () => (await decoded(visit, await visit.download("png"))).pixels;
      const before = await pixels();
      assert.ok(before.includes(0));
      await visit.view.getByLabel("Generated level").focus();
      const step = ["ArrowRight", "ArrowDown"];
      const keys = ["ArrowRight", ...step, ...step, "Enter", ...Array(6).fill(step).flat()];
      for (const key of keys) await visit.page.keyboard.press(key);
      await visit.key("Enter");
      assert.match(await visit.text(".command code"), /--erase 2,2:8,8/);
      assertOnly(changes(before, await pixels(), 20), isRefilled);
      await visit.runCommand("--out again.png");
      assert.deepEqual(visit.read("again.png"), visit.read("map.png"));
    }));

  it("refills only a rectangle of a designer's Tiled map with empty cells", () =>
    open("generate", async (visit) => {
      await visit.drop(await tiledMap(visit, WALLS));
      visit.shape = { width: 14, height: 14, layout: "square" };
      await visit.drag([2, 2], [8, 8]);
      // The rectangle cuts two houses, which most seeds complete just as they were.
      await visit.set("Seed", 25);
      const [{ data }, { objects }] = JSON.parse(`${await visit.download("tmj")}`).layers;
      assert.equal(objects[0].name, "Spawn");
      const drawn = [...WALLS.join("")].map((symbol) => " ab".indexOf(symbol));
      assertOnly(changes(drawn, data, 14), isRefilled);
    }));

  it("keeps a refilled level through pins and a refused size", () =>
    open("generate", async (visit) => {
      await visit.set("Rules", "coast");
      visit.shape = COAST;
      await visit.drag([4, 4], [14, 14]);
      const refilled = await cells(visit);
      const isNear = (/** @type {number} */ x, /** @type {number} */ y) =>
        Math.max(Math.abs(x - 30), Math.abs(y - 15)) <= 8;
      const tile = refilled[15 * 44 + 30] === "grass" ? "tree" : "grass";
      await visit.press(`Pin ${tile}`);
      await visit.drag([30, 15]);
      const pinned = await cells(visit);
      assert.equal(pinned[15 * 44 + 30], tile);
      assertOnly(changes(refilled, pinned, 44), isNear);

      for (const size of ["wide", "9000x9000"]) {
        await visit.set("Size", size);
        assert.doesNotMatch(await visit.alert(), /--|`size`/);
        assert.match(await visit.text(".command code"), new RegExp(`--pin 30,15=${tile}`));
        assert.deepEqual(await cells(visit), pinned);
      }

      await visit.press("Unpin");
      await visit.drag([30, 15]);
      assert.doesNotMatch(await visit.text(".command code"), /--pin/);
      assert.ok(changes(pinned, await cells(visit), 44).every(([x, y]) => isNear(x, y)));
    }));

  it("still shows a level whose refill failed, and takes another rectangle", () =>
    open("generate", async (visit) => {
      await visit.drop(await tiledMap(visit, ["      ", " bbbb ", " aaaa ", " aaaa ", "      "]));
      visit.forgiveRefusals();
      visit.shape = { width: 6, height: 5, layout: "square" };
      await visit.drag([1, 2], [2, 3]);
      const wall = await visit.pixel([4, 2], 0, 1);
      // Nothing in the sample lies above its top wall.
      await visit.drag([1, 0], [4, 0], 1);
      assert.match(await visit.caption(1), /^No level can satisfy this/);
      assert.equal(await visit.pixel([4, 2], 0, 1), wall);
      await visit.drag([2, 2], [3, 3], 1);
      assert.match(await visit.caption(1), /^walls\.tmx 6x5/);
    }));

  it("makes the edges meet when a refilled level is wrapped", () =>
    open("generate", async (visit) => {
      // A tile is named by its west and east sockets.
      const tiles = ["taa", "tab", "tba", "tbb"].map(
        (name) => `[[tile]]\nname = "${name}"\nsockets = "x ${name[2]} x ${name[1]}"\n`,
      );
      await visit.drop({ "ends.toml": `format = 1\nsize = "12x12"\n${tiles.join("")}` });
      visit.shape = { width: 12, height: 12, layout: "square" };
      await visit.drag([4, 4], [7, 7]);
      const seams = (/** @type {string[]} */ level) =>
        level.filter((name, cell) => cell % 12 === 0 && name[1] !== level[cell + 11][2]).length;
      const before = await cells(visit);
      assert.ok(seams(before) > 0);
      await visit.set("Wrap", "x");
      const after = await cells(visit);
      assert.equal(seams(after), 0);
      assertOnly(changes(before, after, 12), (x) => x < 2 || x > 9);
    }));
}
