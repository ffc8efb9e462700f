// Prints the seconds that each of rot.js's generators of a kind takes: `node peer.js KIND W H`.

import ROT from "rot-js";

const [kind, width, height] = [process.argv[2], Number(process.argv[3]), Number(process.argv[4])];
const SPEND_MS = 300;

const cells = new Uint8Array(width * height);
/** @type {(x: number, y: number, value: number) => void} */
const store = (x, y, value) => {
  cells[y * width + x] = value;
};

/** Its manual's recipe: half of the cells alive, four generations, and one region. */
function cellular() {
  const map = new ROT.Map.Cellular(width, height).randomize(0.5);
  for (let generation = 0; generation < 4; generation++) map.create();
  map.connect(store, 1);
}

/** It has no islands, so this is three octaves of its noise over a level, with nothing joined. */
function simplex() {
  const noise = new ROT.Noise.Simplex();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [u, v] = [x / 20, y / 20];
      const sum = noise.get(u, v) + 0.4 * noise.get(2 * u, 2 * v) + 0.2 * noise.get(4 * u, 4 * v);
      store(x, y, Number(sum > 0.2));
    }
  }
}

/** @type {Record<string, Record<string, () => unknown>>} */
const GENERATORS = {
  rooms: {
    Digger: () => new ROT.Map.Digger(width, height).create(store),
    Uniform: () => new ROT.Map.Uniform(width, height, {}).create(store),
    Rogue: () => new ROT.Map.Rogue(width, height, {}).create(store),
  },
  caves: { Cellular: cellular },
  maze: {
    EllerMaze: () => new ROT.Map.EllerMaze(width, height).create(store),
    DividedMaze: () => new ROT.Map.DividedMaze(width, height).create(store),
    IceyMaze: () => new ROT.Map.IceyMaze(width, height).create(store),
  },
  islands: { Simplex: simplex },
};

/** The median seconds of a run. Most runs come after the compiler has warmed up.
 * @param {() => unknown} generate */
function median(generate) {
  const [times, start] = [[], performance.now()];
  while (times.length === 0 || performance.now() - start < SPEND_MS) {
    const before = performance.now();
    generate();
    times.push((performance.now() - before) / 1000);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

// Rogue logs the rooms that it fails to connect.
console.log = () => {};
ROT.RNG.setSeed(1);
for (const [name, generate] of Object.entries(GENERATORS[kind])) {
  process.stdout.write(`${name} ${median(generate)}\n`);
}
