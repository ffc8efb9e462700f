// `gridwise/path` has its own binding of the engine, which must agree with that of the other entry points.

import assert from "node:assert/strict";
import { test } from "node:test";
import initAll, * as all from "gridwise/navigation";
import init, { GridwiseError, PathMap } from "gridwise/path";
import { fetchedBytes } from "./fetched.js";

await Promise.all([init(), initAll()]);

const SIDE = 24;
const noise = (index) => Math.imul(index + 1, 2_654_435_761) >>> 8;
const cell = (index) => [noise(index) % SIDE, noise(index + 999) % SIDE];
const terrain = (kinds) =>
  Array.from({ length: SIDE * SIDE }, (_, at) =>
    noise(at * at) % 100 < 15 ? Infinity : 1 + (noise(at) % kinds) / 4,
  );

const GROUNDS = [
  {},
  { diagonal: "never" },
  { diagonal: "always", diagonalCost: 1.2 },
  { wrap: "xy" },
  { layout: "hex-even-columns" },
];
const ROUTINGS = [
  undefined,
  { closest: true },
  { waypoints: true, closest: undefined },
  { budget: 5 },
  { unitSize: 2 },
  { turnCost: 1.5 },
  { wallCost: 2, wallReach: 3 },
  { occupiedEnds: true },
  { alternatingDiagonals: true },
];

/** The route, or the message of its refusal. */
function answer(map, ...query) {
  try {
    return map.find(...query);
  } catch (error) {
    assert.ok(error instanceof GridwiseError, error);
    return error.message;
  }
}

test("it is at most 150 kB gzipped", () => {
  const bytes = fetchedBytes("gridwise/path");
  assert.ok(bytes > 100_000 && bytes <= 150_000, `${bytes} bytes`);
});

test("it gives the same routes with every option, after edits, and when prepared", () => {
  const statuses = new Set();
  const compare = (maps) => {
    for (const how of ROUTINGS) {
      for (let index = 0; index < 12; index++) {
        const goals = index % 3 ? cell(index + 50) : [cell(index + 50), cell(index + 90)];
        const [ours, theirs] = maps.map((map) =>
          answer(map, cell(index), goals, how && index % 2 ? map.routing(how) : how),
        );
        assert.deepEqual(ours, theirs, JSON.stringify(how));
        statuses.add(ours.status);
      }
    }
  };
  for (const ground of GROUNDS) {
    for (const kinds of [1, 7]) {
      const maps = [PathMap, all.PathMap].map((it) =>
        it.fromCosts(SIDE, SIDE, terrain(kinds), ground),
      );
      compare(maps);
      if (kinds === 1 && !ground.wrap && !ground.layout) compare(maps.map((map) => map.prepare()));
      for (const map of maps) {
        map.setWall(Array.from({ length: SIDE }, (_, y) => [12, y]));
        map.setCost([3, 3], 9);
        assert.deepEqual([map.cost([3, 3]), map.cost([12, 0])], [9, Infinity]);
      }
      compare(maps);
    }
  }
  for (const status of ["found", "partial", "unreachable", "gave-up"])
    assert.ok(statuses.has(status), status);
});

test("it refuses bad input, and says where to find what it lacks", () => {
  const map = PathMap.fromCosts(2, 1, [1, 2]);
  const refuses = (call, message) => assert.throws(call, { kind: "input", message });
  refuses(() => map.prepare(), /gridwise\/navigation/);
  refuses(() => map.find([0, 0], [1, 0], { smooth: true }), /^smooth: .*gridwise\/navigation/);
  refuses(() => map.find([0, 0], [1, 0], { unitSize: 1.5 }), /^unitSize: .*whole/);
  refuses(() => map.find([0, 0], [1, 0], { closest: 1 }), /^closest: /);
  refuses(() => map.find([0, 0], [2, 0]), /2,0 is off the map/);
  refuses(() => map.find([0, 0], "E"), /a cell is/);
  refuses(() => map.setCost([0, 0], -1), /-1 is not a valid cost/);
  refuses(() => PathMap.fromCosts(2, 1, [1, 1], { diagonal: "often" }), /^diagonal: .*often/);
  refuses(() => PathMap.fromCosts(2, 2, [1]), /1 costs were given for 4/);
  assert.equal(map.find([0, 0], [1, 0]).cost, 2);
});
