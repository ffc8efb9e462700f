import assert from "node:assert/strict";
import { it } from "node:test";

const HALL = "#########\n#...#...#\n#.......#\n#...#...#\n#########\n";

/** @param {import("./studio.js").Open} open */
export function levels(open) {
  it("sketches, dresses and furnishes what its command does", () =>
    open("levels", async (visit) => {
      await visit.set("Rooms", 7);
      await visit.set("Loops", 1);
      assert.match(await visit.caption(), /^7 rooms, 1 loop, 2 locks/);
      const objects = (/** @type {Buffer} */ file) => `${file}`.match(/<object .*/g);
      const saved = objects(await visit.download("tmx"));
      assert.equal(saved?.length, 16);
      await visit.runCommand();
      assert.deepEqual(objects(visit.read("ready.tmx")), saved);

      await visit.set("Rooms", 90);
      assert.match(await visit.alert(), /has space for \d+ rooms .* change “Rooms”/);
      await visit.key("Control+z");
      await visit.press("Send to Navigate");
      await visit.page.locator("nav [aria-current]", { hasText: "Navigate" }).waitFor();
    }));

  it("bars thick corridors with wide doors", () =>
    open("levels", async (visit) => {
      await visit.set("Dress in", "");
      await visit.set("Thickness", 2);
      assert.match(await visit.alert(), /a place for 0 locks.*“Door width”/);
      await visit.set("Door width", 2);
      assert.equal(`${await visit.download("txt")}`.match(/AA|A.{48}A/gs)?.length, 1);
    }));

  it("takes strokes, and tells when they leave no place for a lock", () =>
    open("levels", async (visit) => {
      visit.shape = { width: 21, height: 11, layout: "square" };
      await visit.set("Kind", "maze");
      await visit.set("Size", "21x11");
      await visit.press("Start");
      await visit.drag([1, 1]);
      assert.equal(`${await visit.download("txt")}`.split("\n")[1][1], "S");

      await visit.press("Floor");
      await visit.drag([1, 5], [19, 5]);
      await visit.reload();
      await visit.runCommand();
      assert.doesNotMatch(`${visit.read("ready.txt")}`.split("\n")[5].slice(1, -1), /#/);

      await visit.set("Locks", 99);
      assert.match(await visit.alert(), /a place for \d+ locks, not 99/);
      assert.match(await visit.caption(), /chokepoints/);
    }));

  it("inspects a dropped map, asks for its walls, and plays it through", () =>
    open("levels", async (visit) => {
      visit.shape = { width: 9, height: 5, layout: "square" };
      await visit.drop({ "hall.txt": HALL.replaceAll("#", "X") });
      assert.match(await visit.alert(), /“Walls”/);
      await visit.set("Walls", "X");
      await visit.set("Locks", 1);
      assert.match(await visit.caption(), /^2 rooms, 0 loops, 1 lock/);
      await visit.hover([4, 2]);
      assert.match(await visit.text(".tip"), /^4,2 · door1 · chokepoint/);

      const whole = await visit.pixel([4, 2], 1);
      await visit.key(",");
      assert.notEqual(await visit.pixel([4, 2], 1), whole, "the door has been opened");
      await visit.set("Show", "structure");
      assert.match(await visit.runCommand(), /2 rooms, 0 loops/);

      await visit.drop({ "broken.tmx": "<map" });
      assert.match(await visit.alert(), /broken.tmx/);
      assert.match(await visit.caption(), /^2 rooms/);
    }));
}
