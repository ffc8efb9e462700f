// LDtk projects in Generate, Navigate and Levels.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { it } from "node:test";

/** @typedef {import("./studio.js").Visit} Visit */

const SAMPLES = join(process.env.GRIDWISE_DATA ?? "../shared", "ldtk");
const WITH_DATA = {
  skip: !existsSync(SAMPLES) && !process.env.GRIDWISE_REQUIRE_ALL && "no LDtk samples",
};
const PROJECT = "Typical_TopDown_example.ldtk";

/** Drops sample files, and answers which level is meant. @param {Visit} visit @param {string} level @param {string[]} paths */
function drop(visit, level, ...paths) {
  visit.page.once("dialog", (dialog) => dialog.accept(level));
  const files = paths.map((path) => [basename(path), readFileSync(join(SAMPLES, path))]);
  return visit.drop(Object.fromEntries(files)).then(() => visit.forgiveRefusals());
}

/** @param {Visit} visit @returns {Promise<any>} */
const download = async (visit) => JSON.parse(`${await visit.download("ldtk")}`);

/** @param {any} level @param {string} name */
const layer = (level, name) =>
  level.layerInstances.find((/** @type {any} */ it) => it.__identifier === name);

const sample = () => JSON.parse(`${readFileSync(join(SAMPLES, PROJECT))}`);

/** @param {import("./studio.js").Open} open */
export function ldtk(open) {
  it("adds a generated level to its project, and searches it", WITH_DATA, () =>
    open("generate", async (visit) => {
      await drop(visit, "World_Level_1", PROJECT, "atlas/TopDown_by_deepnight.png");
      await visit.set("Size", "32x16");
      const { levels } = await download(visit);
      assert.deepEqual(levels.slice(0, 3), sample().levels);
      assert.ok(layer(levels[3], "Collisions").autoLayerTiles.length > 0);
      const downloaded = visit.read("map.ldtk");
      await visit.runCommand();
      assert.deepEqual(visit.read("map.ldtk"), downloaded);

      await visit.press("Send to Navigate");
      await visit.page.waitForURL(/#navigate/);
      await visit.settle();
      assert.match(await visit.text(".command code"), /map.ldtk --level 4/);
      assert.deepEqual((await download(visit)).levels, levels);
    }),
  );

  it("makes a part of the sample again, which stays the same level", WITH_DATA, () =>
    open("generate", async (visit) => {
      await drop(visit, "2", PROJECT, "atlas/TopDown_by_deepnight.png");
      visit.shape = { width: 16, height: 16, layout: "square" };
      await visit.key("x");
      await visit.drag([0, 0], [15, 7]);
      const [before, after] = [sample().levels, (await download(visit)).levels];
      assert.equal(after.length, 3);
      assert.deepEqual(layer(after[1], "Entities"), layer(before[1], "Entities"));
      const [old, now] = [before, after].map((it) => layer(it[1], "Collisions").intGridCsv);
      assert.deepEqual(now.slice(128), old.slice(128));
      assert.notDeepEqual(now, old);
    }),
  );

  it("gives a project back with the walls and costs that were painted", WITH_DATA, () =>
    open("navigate", async (visit) => {
      await drop(visit, "2", PROJECT);
      assert.match(await visit.text("[role=note]"), /drop TopDown_by_deepnight.png here too/);
      await drop(visit, "", "atlas/TopDown_by_deepnight.png");
      assert.deepEqual(await visit.download("ldtk"), readFileSync(join(SAMPLES, PROJECT)));

      visit.shape = { width: 16, height: 16, layout: "square" };
      await visit.set("Show", "route");
      await visit.drag([5, 5]);
      await visit.key("r");
      await visit.drag([4, 8]);
      const [before, after] = [sample().levels, (await download(visit)).levels];
      const numbers = layer(before[1], "Collisions").intGridCsv;
      [numbers[5 * 16 + 5], numbers[8 * 16 + 4]] = [1, 2];
      assert.deepEqual(layer(after[1], "Collisions").intGridCsv, numbers);
      assert.notDeepEqual(layer(after[1], "Wall_tops"), layer(before[1], "Wall_tops"));
      assert.deepEqual([after[0], after[2]], [before[0], before[2]]);
      const { cost } = JSON.parse(await visit.runCommand("--json"));
      assert.match(await visit.caption(), new RegExp(`cost ${Number(cost.toFixed(2))} `));
      visit.run(`gridwise grid convert ${PROJECT} --level 2 --out edited.txt`);
      assert.equal(`${visit.read("edited.txt")}`.split("\n")[8][4], "3");
    }),
  );

  it("dresses a sketch in a project's tiles, and furnishes it with its entities", WITH_DATA, () =>
    open("levels", async (visit) => {
      const paths = [PROJECT, "atlas/TopDown_by_deepnight.png"].map((it) => join(SAMPLES, it));
      const chooser = visit.page.waitForEvent("filechooser");
      visit.page.once("dialog", (dialog) => dialog.accept("2"));
      await visit.press("Your tiles…");
      await (await chooser).setFiles(paths);
      await visit.view.getByText(/--dress Typical_TopDown/).waitFor();
      await visit.settle();
      visit.forgiveRefusals();

      const { levels } = await download(visit);
      assert.deepEqual(levels.slice(0, 3), sample().levels);
      assert.ok(layer(levels[3], "Collisions").autoLayerTiles.length > 0);
      assert.equal(layer(levels[3], "Entities").entityInstances[0].__identifier, "Player");
    }),
  );

  it("keeps the player of a level that it furnishes", WITH_DATA, () =>
    open("levels", async (visit) => {
      await drop(visit, "1", PROJECT, "atlas/TopDown_by_deepnight.png");
      const { entityInstances } = layer((await download(visit)).levels[0], "Entities");
      const names = entityInstances.map((/** @type {any} */ it) => it.__identifier).join(" ");
      assert.deepEqual(names.match(/Player|Start|Exit/g), ["Player", "Exit"]);
    }),
  );

  it("takes levels in files of their own, and gives one file back", WITH_DATA, () =>
    open("navigate", async (visit) => {
      const levels = [0, 1, 2].map((at) => `SeparateLevelFiles/World_Level_${at}.ldtkl`);
      await drop(visit, "3", "SeparateLevelFiles.ldtk", ...levels);
      const own = levels.map((path) => JSON.parse(`${readFileSync(join(SAMPLES, path))}`));
      const layers = (/** @type {any} */ level) => level.layerInstances;
      assert.deepEqual((await download(visit)).levels.map(layers), own.map(layers));
    }),
  );
}
