// Times the npm package beside its peers in Node.js, and prints the tables. `scripts/bench web` runs it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import EasyStar from "easystarjs";
import init, { generate, Level, PathMap } from "gridwise";
import initAlone, { PathMap as Alone } from "gridwise/path";
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";
import wfc from "wavefunctioncollapse";
import { fetchedBytes } from "./fetched.js";

const DATA = process.env.GRIDWISE_DATA ?? "../shared";
const MAPS = ["arena", "den520d", "Berlin_0_256", "AR0011SR", "16room_000"];
/** So many queries are taken evenly from a scenario: few for the slow peers, and more for the quick. */
const [FEW, MANY] = [30, 500];

const read = (name) => Level.read(name, { [name]: readFileSync(join(DATA, name)) });
const mean = (ratios) =>
  Math.exp(ratios.reduce((sum, it) => sum + Math.log(it), 0) / ratios.length);
const row = (...cells) =>
  console.log(
    `| ${cells.map((it) => (typeof it === "number" ? +it.toPrecision(3) : it)).join(" | ")} |`,
  );

function heading(...titles) {
  console.log();
  row(...titles);
  row("---", ...titles.slice(1).map(() => "--:"));
}

/** The least microseconds an item over some passes. What `setUp` takes is not counted. */
function time(items, work, passes, setUp) {
  let least = Infinity;
  for (let pass = 0; pass < passes; pass++) {
    let [spent, start] = [0, performance.now()];
    for (const item of items) {
      if (!setUp) {
        work(item);
        continue;
      }
      const made = setUp();
      start = performance.now();
      work(item, made);
      spent += performance.now() - start;
    }
    least = Math.min(least, setUp ? spent : performance.now() - start);
  }
  return (least * 1000) / items.length;
}

function load(name, count) {
  const level = read(`movingai/${name}.map`);
  const lines = readFileSync(join(DATA, `movingai/${name}.map.scen`), "utf8")
    .trim()
    .split("\n")
    .slice(1);
  const queries = Array.from({ length: count }, (_, index) => {
    const [x, y, toX, toY, cost] = lines[Math.floor(((index + 0.5) * lines.length) / count)]
      .split(/\s+/)
      .slice(4)
      .map(Number);
    return { from: [x, y], to: [toX, toY], cost };
  });
  return { level, queries, walls: Array.from(level.costs(), (cost) => +(cost === Infinity)) };
}

/** The level's map in `gridwise`, and in `gridwise/path`. */
const bothMaps = (level, options) => [
  PathMap.fromLevel(level, options),
  Alone.fromCosts(level.width, level.height, level.costs(), options),
];

function eightNeighbours() {
  const peers = ["`pathfinding`", "`easystarjs`", "The slower of ours, times as fast", ""];
  heading("Microseconds a query", "`gridwise`", "`gridwise/path`", ...peers);
  const ratios = MAPS.map((name) => {
    const { level, queries, walls } = load(name, FEW);
    const rows = Array.from({ length: level.height }, (_, y) =>
      walls.slice(y * level.width, (y + 1) * level.width),
    );
    const both = bothMaps(level).map((map) => {
      for (const { from, to, cost } of queries)
        assert.ok(Math.abs(map.find(from, to).cost - cost) < 0.01);
      return time(queries, ({ from, to }) => map.find(from, to), 200);
    });
    const ours = Math.max(...both);

    const diagonalMovement = PF.DiagonalMovement.OnlyWhenNoObstacles;
    const [finder, grid] = [new PF.AStarFinder({ diagonalMovement }), new PF.Grid(rows)];
    const first = time(
      queries,
      ({ from, to }, clone) => finder.findPath(...from, ...to, clone),
      2,
      () => grid.clone(),
    );

    const star = new EasyStar.js();
    star.setGrid(rows);
    star.setAcceptableTiles([0]);
    star.enableDiagonals();
    star.disableCornerCutting();
    star.enableSync();
    const ask = ({ from, to }) => {
      star.findPath(...from, ...to, assert.ok);
      star.calculate();
    };
    const second = time(queries, ask, 2);
    row(name, ...both, first, second, first / ours, second / ours);
    return [first / ours, second / ours];
  });
  const least = [0, 1].map((peer) => Math.min(...ratios.slice(1).map((pair) => pair[peer])));
  row("The least of the four larger; the target is 50", "", "", "", "", ...least);
}

function fourNeighbours() {
  heading(
    "Four neighbours, prepared",
    "`gridwise`, waypoints",
    "Every cell",
    "`gridwise/path`, waypoints",
    "Every cell",
    "`l1-path-finder`",
    "The slower of ours, times as fast",
    "",
  );
  const ratios = MAPS.map((name) => {
    const { level, queries, walls } = load(name, MANY);
    const planner = createPlanner(ndarray(walls, [level.width, level.height], [1, level.width]));
    const ask = ({ from, to }) => planner.search(from[0], from[1], to[0], to[1], []);
    const both = bothMaps(level, { diagonal: "never" }).map((map) => {
      map.prepare();
      for (const query of queries) assert.equal(map.find(query.from, query.to).cost, ask(query));
      return [map.routing({ waypoints: true }), undefined].map((how) =>
        time(queries, ({ from, to }) => map.find(from, to, how), 40),
      );
    });
    const theirs = time(queries, ask, 40);
    const gains = [0, 1].map((it) => theirs / Math.max(both[0][it], both[1][it]));
    row(name, ...both.flat(), theirs, ...gains);
    return gains;
  });
  row(
    "Geometric mean; the target is 2",
    "",
    "",
    "",
    "",
    "",
    ...[0, 1].map((it) => mean(ratios.map((pair) => pair[it]))),
  );
}

function mixedCosts() {
  heading("Costs from 1 to 5, microseconds a query", "`gridwise`", "`gridwise/path`");
  const { level, queries, walls } = load("den520d", FEW);
  const costs = walls.map((wall, cell) =>
    wall ? Infinity : 1 + ((cell * 2654435761) >>> 24) / 64,
  );
  const maps = [PathMap, Alone].map((kind) => kind.fromCosts(level.width, level.height, costs));
  row("den520d", ...maps.map((map) => time(queries, ({ from, to }) => map.find(from, to), 20)));
}

function generation() {
  heading("Milliseconds at 48x48", "Gridwise", "`wavefunctioncollapse`", "Times as fast");
  const seeds = [1, 2, 3, 4, 5, 6, 7, 8];
  const ratios = [
    ["Flowers", 2],
    ["Rooms", 8],
    ["Town", 8],
  ].map(([name, symmetry]) => {
    const sample = read(`wfc/samples/${name}.png`);
    const { data, width, height } = sample.toPixels();
    const make = (seed) =>
      generate(sample, { pattern: 3, symmetry, size: [48, 48], wrap: "xy", seed });
    const ask = (seed) => {
      const random = () => {
        seed = (seed * 48271) % 2147483647;
        return seed / 2147483647;
      };
      const model = new wfc.OverlappingModel(data, width, height, 3, 48, 48, true, true, symmetry);
      while (!model.generate(random));
    };
    const [ours, theirs] = [time(seeds, make, 10) / 1000, time(seeds, ask, 2) / 1000];
    row(name, ours, theirs, theirs / ours);
    return theirs / ours;
  });
  row("Geometric mean; the target is 20", "", "", mean(ratios));
}

function sizes() {
  heading("Entry point; the target for paths is 150", "Gzipped, kB");
  for (const entry of ["", "/navigation", "/path", "/battleship", "/halite"])
    row(`gridwise${entry}`, fetchedBytes(`gridwise${entry}`) / 1000);
}

await Promise.all([init(), initAlone()]);
sizes();
eightNeighbours();
fourNeighbours();
mixedCosts();
generation();
