// Making and reading PNGs with the browser's own codec, and the small maps that tests drop.

/** @typedef {import("./studio.js").Visit} Visit */

/** A picture with a pixel for each character. One without a colour is clear. @param {Visit} visit @param {string[]} rows @param {Record<string, string>} colors */
export async function png(visit, rows, colors) {
  const url = await visit.page.evaluate(
    ({ rows, colors }) => {
      const canvas = document.createElement("canvas");
      Object.assign(canvas, { width: rows[0].length, height: rows.length });
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      for (const [y, row] of rows.entries()) {
        for (const [x, symbol] of [...row].entries()) {
          context.fillStyle = colors[symbol] ?? "transparent";
          context.fillRect(x, y, 1, 1);
        }
      }
      return canvas.toDataURL();
    },
    { rows, colors },
  );
  return Buffer.from(url.split(",")[1], "base64");
}

/** A PNG's pixels, row by row, each as one number. @param {Visit} visit @param {Buffer} bytes */
export function decoded(visit, bytes) {
  return visit.page.evaluate(async (data) => {
    const blob = new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]);
    const picture = await createImageBitmap(blob);
    const { width, height } = picture;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context?.drawImage(picture, 0, 0);
    const { buffer } = context?.getImageData(0, 0, width, height).data ?? new Uint8Array();
    return { width, height, pixels: [...new Uint32Array(buffer)] };
  }, bytes.toString("base64"));
}

/** The cells in which two maps differ. @param {unknown[]} before @param {unknown[]} after @param {number} width @returns {[number, number][]} */
export const changes = (before, after, width) =>
  before.flatMap((value, cell) =>
    value === after[cell] ? [] : [[cell % width, Math.floor(cell / width)]],
  );

/** Walls on nothing. */
export const WALLS = [
  "              ",
  " aaaa    aaaa ",
  " abba    abba ",
  " abba    aaaa ",
  " aaaa         ",
  "              ",
  "     aaaaa    ",
  "     abbba    ",
  "     aaaaa    ",
  "              ",
  " aaa      aaa ",
  " aba      aba ",
  " aaa      aaa ",
  "              ",
];

/** A Tiled map of some rows, in which a space is an empty cell. @param {Visit} visit @param {string[]} rows */
export async function tiledMap(visit, rows) {
  const size = `width="${rows[0].length}" height="${rows.length}"`;
  const ids = [...rows.join("")].map((symbol) => " ab".indexOf(symbol));
  return {
    "walls.tmx": `<map orientation="orthogonal" ${size} tilewidth="2" tileheight="2">
      <tileset firstgid="1" name="set" tilewidth="2" tileheight="2" tilecount="2" columns="2">
      <image source="set.png" width="4" height="2"/></tileset>
      <layer name="Walls" ${size}><data encoding="csv">${ids}</data></layer>
      <objectgroup name="Things"><object id="1" name="Spawn" x="3" y="3"/></objectgroup></map>`,
    "set.png": await png(visit, ["aabb", "aabb"], { a: "#a03020", b: "#e0d090" }),
  };
}
