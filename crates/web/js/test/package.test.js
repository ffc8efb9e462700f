// The package as a game in Node.js uses it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import init, { GridwiseError, generate, generateAsync, Level, PathMap, pairs } from "gridwise";
import initBattleship, { Duel, Fleet, Position } from "gridwise/battleship";
import initHalite, { Bot, Game, loadNetwork } from "gridwise/halite";

const refusal = (kind, message) => (error) => {
  assert.ok(error instanceof GridwiseError && error instanceof Error, error);
  assert.equal(error.kind, kind);
  assert.match(error.message, message);
  return true;
};
const open = (side) => PathMap.fromCosts(side, side, new Float32Array(side * side).fill(1));
const ROOM = "S.#..\n..#..\n....E\n";

test("nothing works before init", async () => {
  assert.throws(() => open(2), refusal("input", /await init/));
  await assert.rejects(init("no-such-file.wasm"));
  await Promise.all([init(), init(), initBattleship(), initHalite()]);
});

test("routes", () => {
  const small = PathMap.fromCosts(3, 2, new Float32Array([1, Infinity, 1, 1, 2, 1]));
  const { status, cost, path } = small.find([0, 0], [2, 0]);
  assert.deepEqual([status, cost, `${path}`], ["found", 5, "0,0,0,1,1,1,2,1,2,0"]);
  small.setWall([1, 1]);
  assert.deepEqual(small.find([0, 0], [2, 0]), {
    status: "unreachable",
    cost: Infinity,
    path: new Int32Array(),
  });
  assert.equal(small.find([0, 0], [2, 0], { closest: true }).status, "partial");
  small.setPortal([0, 0], [2, 0], 0.5);
  assert.equal(small.find([0, 0], [2, 0]).cost, 0.5);

  const room = PathMap.fromLevel(Level.fromText(ROOM), { diagonal: "never" });
  assert.equal(room.find("S", "E").cost, 6);
  assert.equal(
    room.find(
      [0, 0],
      [
        [4, 0],
        [1, 1],
      ],
    ).cost,
    2,
  );
  assert.equal(room.find([0, 0], [4, 2], room.routing({ turnCost: 10 })).cost, 16);
  assert.equal(room.find("S", "E", { turnCost: 10, waypoints: true }).path.join(), "0,0,0,2,4,2");
  assert.deepEqual(
    [room.wouldCut([2, 2], "S", "E"), room.wouldCut([1, 1], "S", "E")],
    [true, false],
  );
  assert.equal(open(9).find([0, 0], [8, 6], { smooth: true }).cost, 10);
});

test("a search and a field are sliced", () => {
  const map = open(100);
  const search = map.search([0, 0], [99, 50], { algorithm: "dijkstra" });
  assert.equal(search.advance(10), undefined);
  assert.ok(Math.abs(search.advance(1e6).cost - (49 + 50 * Math.SQRT2)) < 1e-9);

  const field = map.emptyField({ to: [0, 0] });
  assert.deepEqual([field.advance(10), field.cost([99, 0])], [false, Infinity]);
  assert.deepEqual([field.advance(1e6), field.cost([99, 0]), field.stale], [true, 99, false]);
});

test("a field follows edits, and outlives its map", () => {
  const map = PathMap.fromLevel(Level.fromText(ROOM), { diagonal: "never" });
  const field = map.field({ to: "E" });
  assert.deepEqual(
    [field.cost([0, 0]), field.next([1, 2]), field.next([4, 2])],
    [6, [2, 2], undefined],
  );
  map.setCost(Int32Array.of(2, 2), 5);
  map.free();
  assert.ok(field.stale);
  assert.equal(field.refresh().costs()[0], 10);
  assert.throws(() => map.cost([0, 0]), refusal("input", /PathMap has been freed/));
});

test("sight", () => {
  const map = PathMap.fromLevel(Level.fromText(ROOM));
  assert.ok(!map.lineOfSight([0, 0], [4, 0]));
  assert.deepEqual(pairs(map.view([0, 0], { radius: 1 })).sort(), [
    [0, 0],
    [0, 1],
    [1, 0],
  ]);
  map.setOpaque([2, 0], false);
  assert.ok(map.lineOfSight([0, 0], [4, 0]));
});

test("a crowd arrives, and no two share a cell", () => {
  const crowd = open(12).crowd();
  const units = Array.from({ length: 12 }, (_, y) => crowd.add([0, y], { speed: y % 2 ? 0.5 : 1 }));
  crowd.send(units, [9, 5]);
  for (let ticks = 0; crowd.step(); ticks++) {
    assert.equal(new Set(crowd.members().map((unit) => `${unit.at}`)).size, 12);
    assert.ok(ticks < 200);
  }
  assert.ok(crowd.members().every(({ at, state }) => state === "arrived" && at[0] > 5));
  assert.throws(() => crowd.remove(99), refusal("input", /99/));
});

test("a crowd is saved apart from its map", () => {
  const crowd = open(12).crowd();
  crowd.send([crowd.add([0, 0], { speed: 0.3 }), crowd.add([0, 5])], [9, 5]);
  crowd.step();
  const saved = crowd.toBytes();
  const twin = open(12).loadCrowd(saved);
  while (crowd.step() | twin.step()) assert.deepEqual(twin.members(), crowd.members());
  assert.throws(() => open(13).loadCrowd(saved), refusal("input", /map that it was made for/));
  assert.throws(() => open(12).loadCrowd(saved.slice(0, 99)), refusal("input", /cannot be read/));
  assert.throws(() => open(12).loadCrowd(saved.buffer), refusal("input", /Uint8Array/));
});

test("a level's cells, files and picture", () => {
  const level = Level.fromText(ROOM);
  assert.deepEqual(
    [level.width, level.height, level.at([2, 0]), level.costs()[2]],
    [5, 3, "#", Infinity],
  );
  assert.equal(level.legend[level.cells()[14]], "E");
  const files = level.toFiles("room.tmx");
  assert.deepEqual(Level.read("room.tmx", files).costs(), level.costs());
  const { width, height, data } = level.toPixels();
  assert.equal(data.length, width * height * 4);
  assert.equal(generate(level, { pattern: 2, size: [8, 6], seed: 1 }).width, 8);
  assert.equal(
    generate("room.txt", { files: { "room.txt": ROOM }, pattern: 2, size: "8x6" }).height,
    6,
  );
  const made = generate("crypt");
  assert.equal(generate("crypt", { seed: made.seed }).toText(), made.toText());
});

test("bad input is an error with a kind", () => {
  const map = open(4);
  assert.throws(() => map.find([0, 0], [4, 0]), refusal("input", /4,0 is off the map/));
  assert.throws(() => map.find([0.5, 0], [1, 1]), refusal("input", /whole numbers/));
  assert.throws(() => map.find([0, 0], [1, 1], { turnCots: 1 }), refusal("input", /turnCots/));
  assert.throws(() => map.find([0, 0], [1, 1], { unitSize: "2" }), refusal("input", /^unitSize: /));
  assert.throws(() => PathMap.fromCosts(2, 2, [1, 1, 1]), refusal("input", /3/));
  assert.throws(() => PathMap.fromCosts(1, 1, [NaN]), refusal("input", /NaN/));
  assert.throws(() => generate("crypt", { sise: [9, 9] }), refusal("input", /sise/));
  assert.throws(() => generate("crypt", { pin: ["2,2=.", "2,2=#"] }), refusal("no-answer", /2,2/));
  assert.throws(
    () => generate("crypt", { size: [200, 200], timeLimit: 0 }),
    refusal("gave-up", /`timeLimit`/),
  );
  assert.throws(() => generate("crypt", { size: [9000, 9000] }), refusal("too-large", /cells/));
  assert.throws(() => Level.read("a.tmx", {}), refusal("input", /a\.tmx/));
});

test("generation is watched, and cancelled", async () => {
  const large = { size: [400, 400], seed: 1 };
  const stop = new AbortController();
  const watching = { signal: stop.signal, onProgress: () => stop.abort() };
  assert.throws(() => generate("coast", { ...large, ...watching }), { name: "AbortError" });

  const again = new AbortController();
  const running = generateAsync("coast", { ...large, signal: again.signal });
  again.abort();
  await assert.rejects(running, { name: "AbortError" });
  await assert.rejects(generateAsync("crypt", { sise: 1 }), refusal("input", /sise/));

  const request = { seed: 4, guide: generate("crypt", { seed: 1 }) };
  assert.equal(
    (await generateAsync("crypt", request)).toText(),
    generate("crypt", request).toText(),
  );
});

test("dropped objects give their memory back", async () => {
  const { default: start } = await import(new URL("wasm/main.js", import.meta.resolve("gridwise")));
  const { memory } = await start();
  const round = async () => {
    for (let index = 0; index < 10; index++) {
      const map = open(300);
      map.field({ to: [0, 0] });
      map.crowd().add([1, 1]);
      map.search([0, 0], [9, 9]).advance(1);
      assert.throws(() => map.find([0, 0], [-1, 0], { turnCost: 1 }));
    }
    for (let pass = 0; pass < 3; pass++) await gc({ execution: "async" });
    await new Promise((resolve) => setTimeout(resolve, 10));
    return memory.buffer.byteLength;
  };
  const first = await round();
  let last;
  for (let index = 0; index < 15; index++) last = await round();
  assert.ok(last < 3 * first, `${first} bytes grew to ${last}`);
});

test("gridwise/navigation works alone", () => {
  const script = `import init, { PathMap } from "gridwise/navigation"; await init();
    const map = PathMap.fromCosts(2, 1, [1, 1]);
    console.log(map.crowd().add([0, 0]), map.field({ to: [0, 0] }).cost([1, 0]), map.view([0, 0]).length);`;
  const line = ["--input-type=module", "--eval", script];
  assert.equal(`${execFileSync(process.execPath, line)}`.trim(), "0 1 4");
});

test("Battleship", () => {
  const rules = { size: [5, 5], fleet: "3,2" };
  const [fleet, position] = [new Fleet({ ...rules, seed: 1 }), new Position(rules)];
  while (!fleet.isOver) position.record(fleet.fire(position.advise({ seed: 1 })));
  assert.ok(position.isOver);
  assert.equal(fleet.ships.length, 2);
  assert.equal(new Position({ size: [3, 1], fleet: "2", log: "A1 miss" }).odds().layouts, 1);
  assert.equal(new Duel({ seed: 1 }).fire("B2").computer.length, 1);
  assert.throws(() => position.record("Z99 miss"), refusal("input", /Z99/));
});

test("Halite, whose network loads only when it is asked for", async () => {
  const game = new Game(2, { seed: 1, size: [32, 32], turnLimit: 6 });
  game.step(["g", ""]);
  const [ship] = game.state().players[0].ships;
  game.step([`m ${ship.id} e`, ""]);
  assert.equal(game.state().players[0].ships[0].position[0], ship.position[0] + 1);
  assert.deepEqual(game.observe({ player: 0, radius: 2 }).shape, [1, 5, 5, 3]);
  assert.throws(() => game.step(["x", ""]), refusal("input", /player 0/));

  assert.throws(() => new Bot("cnn"), refusal("input", /loadNetwork/));
  await loadNetwork();
  const players = [new Bot("cnn"), new Bot("idle")];
  while (!game.isOver) game.step(players);
  assert.ok(game.replay(["cnn", "idle"]).length > 100);
});
