// A generated level in Phaser, with units that are ordered about.

import init, { generateAsync, PathMap, pairs } from "gridwise";
import * as Phaser from "phaser";

const [COLUMNS, ROWS, UNITS] = [40, 26, 24];
const [CELL, TICK_MS] = [24, 40];
const CAMP = [4, 4];
const [CHOSEN, OTHER, WALL] = [0xffd23f, 0x3fa7ff, 0xd9534f];

await init();
const seed = Number(new URLSearchParams(location.search).get("seed") ?? Date.now() % 1e6);
const level = await generateAsync("dungeon", {
  size: [COLUMNS, ROWS],
  seed,
  pin: [`${CAMP}=floor`],
});
const map = PathMap.fromLevel(level);
const crowd = map.crowd();

// The units start on the cells that are nearest to the camp.
const costs = map.field({ to: CAMP }).costs();
const nearest = [...costs.keys()].filter((cell) => costs[cell] < Infinity);
for (const cell of nearest.sort((a, b) => costs[a] - costs[b]).slice(0, UNITS)) {
  crowd.add([cell % COLUMNS, Math.floor(cell / COLUMNS)], { speed: 0.5 });
}

const cellAt = (x, y) => [Math.floor(x / CELL), Math.floor(y / CELL)];
const middle = (coordinate) => (coordinate + 0.5) * CELL;

class Skirmish extends Phaser.Scene {
  chosen = new Set(crowd.members().map((unit) => unit.id));
  built = new Map();

  preload() {
    // `.json` is a Tiled map as Phaser needs it, and the pictures of its tiles come with it.
    const files = level.toFiles("level.json");
    const tiled = JSON.parse(new TextDecoder().decode(files["level.json"]));
    this.load.tilemapTiledJSON("level", tiled);
    for (const { name, image } of tiled.tilesets) {
      this.load.image(name, URL.createObjectURL(new Blob([files[image]], { type: "image/png" })));
    }
  }

  create() {
    const tiles = this.make.tilemap({ key: "level" });
    const tilesets = tiles.tilesets.map(({ name }) => tiles.addTilesetImage(name));
    tiles.createLayer(0, tilesets).setScale(CELL / tiles.tileWidth);
    this.pen = this.add.graphics();
    this.input.on("pointerup", (pointer) => this.order(pointer));
    this.time.addEvent({ delay: TICK_MS, loop: true, callback: () => crowd.step() });
  }

  order({ downX, downY, x, y, event }) {
    const cell = cellAt(x, y);
    if (Math.hypot(x - downX, y - downY) > CELL / 2) {
      const box = Phaser.Geom.Rectangle.FromXY(downX, downY, x, y);
      const inside = crowd.members().filter(({ at }) => box.contains(...at.map(middle)));
      this.chosen = new Set(inside.map((unit) => unit.id));
    } else if (event.shiftKey) {
      this.toggleWall(cell);
    } else if (map.cost(cell) < Infinity && this.chosen.size > 0) {
      crowd.send(this.chosen, cell);
    }
  }

  toggleWall(cell) {
    if (this.built.delete(`${cell}`)) return map.setWall(cell, false);
    const isTaken = crowd
      .members()
      .some(({ at, from }) => [`${at}`, `${from}`].includes(`${cell}`));
    if (isTaken || map.cost(cell) === Infinity) return;
    map.setWall(cell);
    this.built.set(`${cell}`, cell);
  }

  update() {
    const units = crowd.members();
    const fill = ([x, y]) => this.pen.fillRect(x * CELL, y * CELL, CELL, CELL);
    const leader = units.find((unit) => this.chosen.has(unit.id));
    this.pen.clear().fillStyle(0xffffff, 0.15);
    if (leader) pairs(map.view(leader.at, { radius: 7 })).forEach(fill);
    this.pen.fillStyle(WALL);
    this.built.forEach(fill);
    for (const { id, at, from, progress } of units) {
      const [x, y] = [0, 1].map((axis) =>
        middle(Phaser.Math.Linear(from[axis], at[axis], progress)),
      );
      this.pen.fillStyle(this.chosen.has(id) ? CHOSEN : OTHER).fillCircle(x, y, CELL * 0.35);
    }
    const arrived = units.filter((unit) => unit.state === "arrived").length;
    document.querySelector("[role=status]").textContent =
      `Seed ${seed}: ${this.chosen.size} chosen, ${arrived} arrived.`;
  }
}

const size = { width: COLUMNS * CELL, height: ROWS * CELL };
new Phaser.Game({
  ...size,
  parent: "game",
  pixelArt: true,
  banner: false,
  audio: { noAudio: true },
  scene: Skirmish,
});

// For the browser's console.
Object.assign(window, { map, crowd });
