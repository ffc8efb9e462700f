import assert from "node:assert/strict";
import { it } from "node:test";

/** @param {import("./studio.js").Visit} visit */
const rows = async (visit) => `${await visit.download("txt")}`.trim().split("\n");

/** @param {import("./studio.js").Open} open */
export function generate(open) {
  it("plays the collapse by itself, and lists a cell's candidates", () =>
    open(
      "generate",
      async (visit) => {
        await visit.set("Rules", "coast");
        await visit.set("Size", "36x22");
        await visit.view.getByText(/^Step [1-9]/).waitFor();
        await visit.set("Scrub", 0);
        visit.shape = { width: 36, height: 22, layout: "square" };
        await visit.hover([22, 12]);
        assert.match(await visit.text(".tip"), /^22,12 · \d\d+ candidates[\s\S]*\d+%/);
        await visit.hover([0, 12]);
        assert.match(await visit.text(".tip"), /^0,12 · 1 candidate\s+deep\s+100%/);
      },
      { reducedMotion: "no-preference" },
    ));

  it("pins and refills, as its command does", () =>
    open("generate", async (visit) => {
      await visit.set("Rules", "crypt");
      await visit.set("Size", "24x20");
      visit.shape = { width: 24, height: 20, layout: "square" };
      await visit.press("Pin .");
      await visit.drag([8, 16], [12, 16], 1);
      const pinned = await rows(visit);
      assert.equal(pinned[16].slice(8, 13), ".....");

      await visit.press("Erase and refill");
      await visit.drag([0, 0], [23, 12], 1);
      const refilled = await rows(visit);
      assert.deepEqual(refilled.slice(13), pinned.slice(13));
      assert.notDeepEqual(refilled, pinned);
      await visit.runCommand("--out again.txt");
      assert.deepEqual(visit.read("again.txt"), visit.read("map.txt"));

      await visit.press("Pin");
      await visit.drag([0, 0], [0, 0], 1);
      assert.match(await visit.caption(1), /No level can satisfy this.*cell/);
    }));

  it("learns from a painted sample, connects it, and sends it to Navigate", () =>
    open("generate", async (visit) => {
      await visit.set("Rules", "(painted)");
      await visit.set("Size", "14x12");
      visit.shape = { width: 14, height: 14, layout: "square" };
      await visit.drag([1, 9], [4, 9]);
      await visit.set("Connect", "walkable");
      await visit.runCommand("--out again.txt");
      assert.equal(`${visit.read("sample.txt")}`.split("\n")[9], ".####.........");
      const level = await visit.download("txt");
      assert.deepEqual(visit.read("again.txt"), level);

      await visit.press("Send to Navigate");
      await visit.page.waitForURL(/#navigate/);
      await visit.settle();
      await visit.set("Diagonals", "never");
      assert.match(await visit.caption(), /^A\*: cost/);
      assert.deepEqual(await visit.download("txt"), level);
    }));

  it("keeps a dungeon's walls between cells in a refill and in Navigate", () =>
    open("generate", async (visit) => {
      await visit.set("Rules", "dungeon");
      visit.shape = { width: 32, height: 22, layout: "square" };
      await visit.drag([4, 4], [14, 14]);
      await visit.runCommand("--out again.csv");
      assert.deepEqual(visit.read("again.csv"), await visit.download("csv"));

      await visit.press("Send to Navigate");
      await visit.page.waitForURL(/#navigate/);
      await visit.settle();
      const { cost } = JSON.parse(await visit.runCommand("--json"));
      assert.match(await visit.caption(), new RegExp(`cost ${Number(cost.toFixed(2))} `));
      assert.match(`${visit.read("map.tmx")}`, /open_sides/);
      assert.match(`${await visit.download("csv")}`, /# cell \d+,\d+=open /);
    }));

  it("takes a dropped file, whose names stay text", () =>
    open("generate", async (visit) => {
      const name = "<img src=x onerror=alert(1)>";
      await visit.drop({
        [`${name}.toml`]: `format = 1\nsize = "4x4"\n[[tile]]\nname = "${name}"\nsockets = "a"\n`,
      });
      visit.shape = { width: 4, height: 4, layout: "square" };
      await visit.hover([1, 1]);
      assert.ok((await visit.text(".tip")).includes(name));
      assert.ok((await visit.caption()).includes(`${name}.toml`));
      assert.equal(await visit.page.locator("img[src=x]").count(), 0);

      await visit.drop({ "bad.toml": "format = 9" });
      assert.match(await visit.alert(), /^bad\.toml: .*format 1, not 9/);
      assert.ok((await visit.caption()).includes(name));
    }));
}
