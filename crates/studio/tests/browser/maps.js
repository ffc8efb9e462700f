// The Navigate view with a designer's maps.

import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";

/** @typedef {import("./studio.js").Visit} Visit */

const EXAMPLES = join(process.env.GRIDWISE_DATA ?? "../shared", "tiled/tiled-examples");
const WITH_DATA = {
  skip: !existsSync(EXAMPLES) && !process.env.GRIDWISE_REQUIRE_ALL && "no Tiled examples",
};

/** Drops example files, and puts them where commands run. @param {Visit} visit @param {string[]} names */
async function dropExamples(visit, ...names) {
  const files = names.map((name) => ({ name, bytes: readFileSync(join(EXAMPLES, name)) }));
  for (const { name, bytes } of files) writeFileSync(join(visit.folder, name), bytes);
  await visit.drop(Object.fromEntries(files.map(({ name, bytes }) => [name, bytes])));
}

/** How many pixels of a PNG have each colour. @param {Visit} visit @param {Buffer} png */
const colorsOf = (visit, png) =>
  visit.page.evaluate(async (data) => {
    const bytes = Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
    const bitmap = await createImageBitmap(new Blob([bytes]));
    const { width, height } = bitmap;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context?.drawImage(bitmap, 0, 0);
    const pixels = context?.getImageData(0, 0, width, height).data ?? new Uint8ClampedArray();
    /** @type {Record<string, number>} */
    const counts = {};
    for (let at = 0; at < pixels.length; at += 4) {
      const color = `${pixels[at]},${pixels[at + 1]},${pixels[at + 2]},${pixels[at + 3]}`;
      counts[color] = (counts[color] ?? 0) + 1;
    }
    return counts;
  }, png.toString("base64"));

/** How much redder than green a colour is. @param {string} color */
function redness(color) {
  const [red, green] = color.split(",").map(Number);
  return red - green;
}

/** @param {Visit} visit @param {string} file */
function asJson(visit, file) {
  visit.run(`gridwise grid convert ${file} --out converted.tmj`);
  return JSON.parse(`${visit.read("converted.tmj")}`);
}

/** @param {Visit} visit */
async function assertCommandAgrees(visit) {
  const { cost } = JSON.parse(await visit.runCommand("--json"));
  assert.match(await visit.caption(), new RegExp(`cost ${Number(cost.toFixed(2))} `));
}

/** The name of a Tiled map's first picture. @param {string | Buffer} map */
const pictureOf = (map) => `${map}`.match(/source="(.*?\.png)"/)?.[1];

/** A Tiled map of 300 tiles in a row, which has no pictures. */
const STRIP = `<map orientation="orthogonal" width="300" height="1" tilewidth="8" tileheight="8">
  <tileset firstgid="1" name="all" tilewidth="8" tileheight="8" tilecount="300" columns="300"/>
  <layer name="Ground" width="300" height="1">
    <data encoding="csv">${Array.from({ length: 300 }, (_, at) => at + 1)}</data>
  </layer>
</map>`;

/** @param {import("./studio.js").Open} open */
export function maps(open) {
  it("shows a Tiled map's tiles, and gives it back whole, with the edits", WITH_DATA, () =>
    open("navigate", async (visit) => {
      const name = "orthogonal-outside.tmx";
      visit.shape = { width: 45, height: 31, layout: "square" };
      await dropExamples(visit, name);
      assert.match(await visit.text("[role=note]"), /drop buch-outdoor.png here too/);
      await visit.set("Show", "route");
      await visit.drag([20, 22], [30, 22]);
      await dropExamples(visit, "buch-outdoor.png");
      const own = asJson(visit, name);
      visit.run(`gridwise grid convert ${name} --out own.png`);
      const counts = await colorsOf(visit, visit.read("own.png"));
      const [grass, water] = [await visit.pixel([3, 20], 0), await visit.pixel([25, 21], 0)];
      assert.ok(grass !== water && grass in counts && water in counts, `${grass} and ${water}`);
      assert.ok(redness(await visit.pixel([25, 22], 0)) > redness(water) + 50);

      const tree = await visit.pixel([12, 4], 0);
      await visit.set("Fringe is a wall", true);
      assert.ok(redness(await visit.pixel([12, 4], 0)) > redness(tree) + 30);
      await visit.set("Cost of Ground", 2);
      await visit.hover([12, 4]);
      assert.match(await visit.text(".tip"), / wall$/);
      await visit.set("Tint walls and costs", false);
      assert.equal(await visit.pixel([12, 4], 0), tree);
      await visit.press("Put the ends in one region");
      await visit.reload();
      await assertCommandAgrees(visit);

      const edited = asJson(visit, name);
      assert.deepEqual(edited.layers.slice(0, 3), own.layers);
      assert.equal(own.layers[2].objects.length, 29);
      assert.deepEqual(edited.tilesets, own.tilesets);
      assert.match(`${visit.read(name)}`, /layer:Ground=2(\n|&#10;)layer:Fringe=wall/);
      // A stroke is a few long objects, and leaves out what the rules make walls anyway.
      const painted = edited.layers[3].objects;
      assert.ok(painted.length <= 3 && painted.every((/** @type {any} */ it) => it.y === 22 * 16));
    }),
  );

  it("keeps the art of hexagonal and isometric maps, on the page and in files", WITH_DATA, () =>
    open("navigate", async (visit) => {
      const hexagons = { width: 20, height: 20, layout: "hex-odd-rows", aspect: 12 / 14 };
      const diamonds = { width: 25, height: 50, layout: "diamond-odd-rows", aspect: 0.5 };
      /** @type {[string, string, import("../../web/shared/types.js").Shape][]} */
      const cases = [
        ["hexagonal-mini.tmx", "hexmini.png", hexagons],
        ["isometric_staggered_grass_and_water.tmx", "isometric_grass_and_water.png", diamonds],
      ];
      await visit.set("Show", "route");
      for (const [name, picture, shape] of cases) {
        await dropExamples(visit, name, picture);
        visit.run(`gridwise grid convert ${name} --out own.png`);
        visit.shape = shape;
        await visit.drag([8, 8]);
        await visit.hover([8, 8]);
        assert.match(await visit.text(".tip"), /^8,8 · tile \d+ · wall · painted/);
        await assertCommandAgrees(visit);
        visit.run(`gridwise grid convert ${name} --out edited.png`);
        assert.deepEqual(visit.read("edited.png"), visit.read("own.png"));
        assert.equal(`${await visit.download("txt")}`.match(/^[.#]*#[.#]*$/gm)?.length, 1);
        assert.doesNotMatch(`${await visit.choices("Format")}`, /npy|Moving AI/);
      }
    }),
  );

  it("marks a tile by a click, and takes that back by another", WITH_DATA, () =>
    open("navigate", async (visit) => {
      await dropExamples(visit, "desert.tmx", "desert.tsx", "tmw_desert_spacing.png");
      assert.match(await visit.text("[role=note]"), /click a tile with “Mark tile”/);
      visit.shape = { width: 40, height: 40, layout: "square" };
      visit.run("gridwise grid convert desert.tmx --wall 30 --out walled.txt");
      await visit.key("m");
      await visit.drag([10, 2]);
      assert.equal(`${await visit.download("txt")}`, `${visit.read("walled.txt")}`);
      await visit.drag([10, 2]);
      assert.doesNotMatch(`${await visit.download("tmx")}`, /=wall|=1/);
    }),
  );

  it("lists every value, and keeps the focus in the list", () =>
    open("navigate", async (visit) => {
      await visit.drop({ "strip.tmx": STRIP });
      await visit.view.getByText("Cost of each value").click();
      await visit.view.getByLabel("Cost of 2", { exact: true }).fill("4");
      for (const key of ["Tab", "Tab", "3", "Enter", "2", "Enter"]) await visit.key(key);
      assert.match(await visit.caption(), new RegExp(`cost ${299 + 3 + 31} `));
      await visit.set("Find a value", "290");
      await visit.set("290 is a wall", true);
      assert.match(await visit.caption(), /no route/);
      await visit.press("Put the ends in one region");
      assert.match(await visit.caption(), / 288 steps/);
    }));

  it("takes a generated level with its wrap and its tiles, and draws paint in its picture", () =>
    open("generate", async (visit) => {
      const send = async () => {
        await visit.press("Send to Navigate");
        await visit.page.waitForURL(/#navigate/);
        await visit.settle();
        assert.match(await visit.caption(), /^A\*: cost [1-9]/);
      };
      await visit.set("Size", "24x20");
      await send();
      /** @type {string[]} */
      const saved = [];
      visit.page.on("download", (download) => saved.push(download.suggestedFilename()));
      await assertCommandAgrees(visit);
      const island = `${visit.read("map.tmx")}`;
      assert.ok(island.split("<layer ").length > 2);

      await visit.key("2");
      await visit.set("Rules", "coast");
      await visit.set("Wrap", "x");
      await send();
      assert.equal(await visit.view.getByLabel("Wrap").inputValue(), "x");
      await visit.set("Show", "route");
      visit.shape = { width: 44, height: 30, layout: "square" };
      const picture = async () => colorsOf(visit, await visit.download("png"));
      const before = await picture();
      await visit.drag([10, 15], [30, 15]);
      const after = await picture();
      const [wall, paper] = ["57,64,78,255", "255,255,255,255"];
      assert.ok(after[wall] > (before[wall] ?? 0) + 2000 && after[paper] < before[paper] + 2000);

      assert.deepEqual(saved.slice(0, 2), ["map.tmx", pictureOf(island)]);
      const first = pictureOf(await visit.download("tmx"));
      await visit.press("Marsh");
      assert.notEqual(pictureOf(await visit.download("tmx")), first);
    }));

  it("opens the work that the first release saved", () =>
    open("navigate", async (visit) => {
      const legend = [
        { name: "a", cost: 2, color: "#e69f00" },
        { name: "#", cost: null },
      ];
      await visit.restore("navigate", {
        level: { width: 3, height: 2, layout: "square", legend, cells: [0, 1, 0, 0, 0, 0] },
        ...{ layout: "square", from: 0, to: 2, wrap: "none", diagonal: "never" },
        ...{ method: "dijkstra", rival: "", show: "search", range: 14 },
      });
      assert.match(await visit.caption(), /^Dijkstra: cost 8 /);
      await visit.view.getByText("Cost of each value").click();
      await visit.set("Cost of a", 3);
      assert.match(await visit.caption(), /^Dijkstra: cost 12 /);
    }));
}
