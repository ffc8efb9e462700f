// What the Generate view offers for each kind of source, and what it says when that fails.

import assert from "node:assert/strict";
import { it } from "node:test";
import { decoded, png } from "./pictures.js";

/** Flowers on the ground, under the sky. */
const MEADOW = [
  "...............",
  "...............",
  "...............",
  "..f.......f....",
  "..s...f...s....",
  "..s...s...s....",
  "..s...s...s....",
  "ggggggggggggggg",
];

/** @param {import("./studio.js").Open} open */
export function offers(open) {
  it("shows what it found in a sample, and several levels to pick from", () =>
    open("generate", async (visit) => {
      assert.match(
        await visit.text("aside"),
        /Found in the sample: \d+ kinds of ground, and \d+ obj/,
      );
      await visit.press("Pin palm");
      assert.match(await visit.text("aside"), /“palm”: \d+x\d+ cells, on \w+, \d+ in the sample/);

      await visit.set("Size", "20x16");
      await visit.set("How many", 4);
      const shown = await visit.view
        .locator(".pictures img")
        .evaluateAll((all) => all.map((it) => it.getAttribute("src")?.split(",")[1] ?? ""));
      assert.equal(new Set(shown).size, 4);
      const sheet = await visit.download("picture");
      await visit.runCommand();
      assert.deepEqual(visit.read("sheet.png"), sheet);

      await visit.press("Pick seed 9");
      assert.match(await visit.caption(2), /^isle 20x16 · seed 9/);
      assert.deepEqual(
        await decoded(visit, await visit.download("png")),
        await decoded(visit, Buffer.from(shown[2], "base64")),
      );
    }));

  it("has a guide that is large enough to paint on a low screen", () =>
    open("generate", async (visit) => assert.ok(16 * (await visit.camera(1)).scale > 200), {
      viewport: { width: 1366, height: 625 },
    }));

  it("keeps the ground of a side view at the bottom, and polishes", () =>
    open("generate", async (visit) => {
      const colors = { ".": "#a0d0ff", f: "#ff0000", s: "#00a000", g: "#603000" };
      await visit.drop({ "meadow.png": await png(visit, MEADOW, colors) });
      assert.equal(await visit.view.getByLabel("Seen").inputValue(), "side");
      await visit.set("Size", "24x12");
      await visit.set("Polish, to match its frequencies", true);
      const { pixels } = await decoded(visit, await visit.download("png"));
      assert.equal(pixels.indexOf(0xff003060), 24 * 11);
      assert.equal(new Set(pixels.slice(24 * 11)).size, 1);
      assert.match(await visit.text(".command code"), /--ground.*--polish/);
      await visit.runCommand("--out again.png");
      assert.deepEqual(visit.read("again.png"), visit.read("map.png"));

      // No colour is a wall, and the first picture has more than a pixel for a cell.
      assert.ok(!(await visit.choices("Connect")).includes("All walkable"));
      assert.equal((await visit.choices("Format"))[0], "Picture (.png)");
      assert.ok((await decoded(visit, await visit.download("picture"))).width > 8 * 24);
    }));

  it("offers only patterns and formats that work", () =>
    open("generate", async (visit) => {
      await visit.drop({ "tiny.txt": "#..\n...\n..#\n" });
      assert.deepEqual(await visit.choices("Pattern size"), ["Usual", "1", "2", "3"]);
      for (const source of ["(dropped)", "realm", "town"]) {
        await visit.set("Rules", source);
        await visit.set("Size", source === "town" ? "5x5x4" : "9x9");
        for (const option of await visit.view.getByLabel("Format").locator("option").all()) {
          const format = `${await option.getAttribute("value")}`;
          // A GIF of pictured tiles takes a debug build many seconds.
          if (format === "gif" && source !== "(dropped)") continue;
          assert.ok((await visit.download(format)).length > 0);
        }
      }
    }));

  it("shows a level of cubes as its picture, beside one layer", () =>
    open("generate", async (visit) => {
      await visit.set("Rules", "town");
      const [whole, layer] = await Promise.all(
        [".sheet", ".board.minor"].map((it) => visit.view.locator(it).boundingBox()),
      );
      assert.ok(whole && layer && whole.x < layer.x && whole.width > layer.width);
      const shown = await visit.view.locator(".sheet img").getAttribute("src");
      assert.deepEqual(
        await decoded(visit, Buffer.from(`${shown}`.split(",")[1], "base64")),
        await decoded(visit, await visit.download("png")),
      );
    }));

  it("names its own controls when there is no level", () =>
    open("generate", async (visit) => {
      await visit.set("Rules", "crypt");
      await visit.set("Size", "16x16");
      visit.shape = { width: 16, height: 16, layout: "square" };
      await visit.press("Pin .");
      await visit.drag([0, 0], [0, 0], 1);
      assert.match(await visit.text("[role=note]"), /^Take a pin away, or /);

      // The real search, with next to no work allowed.
      await visit.meddle((route, options, send) => {
        if (route !== "wfc/generate") return undefined;
        const body = JSON.stringify({ ...JSON.parse(options.body), budget: 1 });
        return send(route, { ...options, body });
      });
      await visit.set("Rules", "coast");
      assert.equal(await visit.caption(), "No level was found The search took too long.");
      assert.match(await visit.text("[role=note]"), /^Press “New seed”, or /);
    }));
}
