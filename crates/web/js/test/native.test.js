// One seed gives the same level, route and crowd natively and in WebAssembly.
//
// GRIDWISE names the command, beside which is `examples/transcript`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import init, {
  builtIns,
  furnish,
  generate,
  inspect,
  Level,
  PathMap,
  Source,
  sketch,
} from "gridwise";
import initBattleship, { hide, Position } from "gridwise/battleship";
import initHalite, { Bot, Game } from "gridwise/halite";

await Promise.all([init(), initBattleship(), initHalite()]);

const BINARY = process.env.GRIDWISE;
const cwd = mkdtempSync(join(tmpdir(), "gridwise-"));
after(() => rmSync(cwd, { recursive: true }));

const hash = (bytes) => createHash("sha256").update(bytes).digest("hex");
const run = (line) => execFileSync(BINARY, line.split(" "), { cwd, stdio: "pipe" });

function written(line, name) {
  run(`${line} --out ${name}`);
  return readFileSync(join(cwd, name));
}

test("every built-in gives the command's level", () => {
  assert.ok(builtIns().length > 5);
  for (const name of builtIns()) {
    const level = generate(name, { seed: 7 });
    const file = level.depth > 1 ? "level.vox" : "level.csv";
    assert.equal(
      hash(level.toFiles(file)[file]),
      hash(written(`wfc generate ${name} --seed 7`, file)),
      name,
    );
  }
});

test("controls, guides and worlds give the command's level", () => {
  const pinned = generate("crypt", { size: [40, 20], seed: 1, pin: ["2,2=.", "37,17=."] });
  const flags = "--size 40x20 --seed 1 --pin 2,2=. --pin 37,17=.";
  assert.equal(pinned.toText(), `${written(`wfc generate crypt ${flags}`, "pinned.txt")}`);

  const guided = generate("crypt", { seed: 2n ** 60n, guide: Level.fromText(pinned.toText()) });
  const line = `wfc generate crypt --seed ${2n ** 60n} --guide pinned.txt`;
  assert.equal(guided.toText(), `${written(line, "guided.txt")}`);

  const chunks = Source.load("crypt")
    .world({ size: [16, 16], seed: 3 })
    .chunk([-1, 0], [0, 0]);
  const world = "wfc generate crypt --size 16x16 --seed 3 --chunk -1,0:0,0";
  assert.equal(chunks.toText(), `${written(world, "world.txt")}`);
});

test("sketches, their structure and their furniture are the command's", () => {
  for (const kind of ["caves", "islands", "maze", "rooms"]) {
    const level = sketch(kind, { size: [61, 41], seed: 4 });
    assert.equal(
      level.toText(),
      `${written(`level sketch ${kind} --size 61x41 --seed 4`, "sketch.txt")}`,
    );
    const [found, theirs] = [inspect(level), JSON.parse(run("level inspect sketch.txt --json"))];
    assert.deepEqual([found.rooms, found.deadEnds], [theirs.rooms, theirs.dead_ends]);
  }
  const { level, locks } = furnish(sketch("rooms", { size: [61, 41], seed: 4 }), {
    locks: 2,
    scatter: { coin: 5 },
    seed: 1,
  });
  const line = "level furnish sketch.txt --locks 2 --scatter coin=5 --seed 1";
  assert.equal(level.toText(), `${written(line, "furnished.txt")}`);
  assert.deepEqual(locks, JSON.parse(run(`${line} --json`)).locks);

  const dressed = sketch("rooms", { dress: Source.load("crypt"), seed: 2 });
  assert.equal(
    dressed.toText(),
    `${written("level sketch rooms --dress crypt --seed 2", "dressed.txt")}`,
  );
});

test("routes and a crowd are those of native code", () => {
  const costs = Float64Array.from({ length: 64 * 64 }, (_, index) => {
    const noise = Math.imul(index, 2_654_435_761) >>> 24;
    if (index < 64 || index >= 63 * 64) return 1;
    return noise < 50 ? Infinity : 1 + (noise % 7) / 4;
  });
  const [map, lines] = [PathMap.fromCosts(64, 64, costs), []];
  for (let pass = 0; pass < 2; pass++) {
    for (let x = 0; x < 64; x++) {
      const { cost, path } = map.find([x, 0], [(x * 7) % 64, 63]);
      lines.push(`${new BigUint64Array(Float64Array.of(cost).buffer)} ${path}\n`);
    }
    map.prepare();
  }
  let crowd = map.crowd();
  crowd.send(
    Array.from({ length: 64 }, (_, x) => crowd.add([x, 0])),
    [30, 63],
  );
  for (let tick = 0; tick < 150; tick++) {
    map.setWall([tick % 64, 40], tick < 50);
    crowd.step();
    lines.push(`${crowd.members().map((unit) => unit.at)}\n`);
    if (tick % 50 === 3) {
      lines.push(`${crowd.toBytes()}\n`);
      crowd = map.loadCrowd(crowd.toBytes());
    }
  }
  assert.ok(crowd.members().some((unit) => unit.at[1] > 50));
  assert.equal(
    hash(lines.join("")),
    hash(execFileSync(join(dirname(BINARY), "examples/transcript"))),
  );
});

test("Battleship's odds and a game of Halite are the command's", () => {
  const odds = JSON.parse(run("battleship odds --json"));
  assert.deepEqual(new Position().odds().cells, odds.cells);
  const { ships } = JSON.parse(run("battleship hide --games 1 --seed 3 --json"));
  assert.deepEqual(hide({ games: 1, seed: 3 }).ships, ships);
  const known = JSON.parse(run(`battleship odds --layouts people --seen ${ships} --json`));
  const believed = new Position().odds({ layouts: "people", seen: [ships.join()] });
  assert.deepEqual(believed.cells, known.cells);
  assert.equal(new Position({ preset: "salvo" }).adviseSalvo().length, 5);

  const [game, bots] = [
    new Game(2, { seed: 5, size: [32, 32], turnLimit: 80 }),
    [new Bot("captain"), new Bot("greedy")],
  ];
  while (!game.isOver) game.step(bots);
  const flags = "--seed 5 --size 32x32 --turn-limit 80 --no-replay --no-logs --json";
  const { stats } = JSON.parse(run(`halite play captain greedy ${flags}`));
  assert.deepEqual(game.standings(), Object.values(stats));
});
