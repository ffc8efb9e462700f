// Phaser, in a real browser, opens the `.json` maps that the command writes.
//
// GRIDWISE names the binary (default: target/debug/gridwise), and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";

const BINARY = resolve(process.env.GRIDWISE ?? "target/debug/gridwise");

// All that Phaser cannot read by itself: an old version, a tileset and a template in files of
// their own, and compressed chunks. The chunk holds the tiles 1, 2, 0 and 2.
const DESIGNED = {
  "set.tsx": `<tileset name="set" tilewidth="16" tileheight="16"><image source="maze.tiles.png"/>
    <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile></tileset>`,
  "door.tx": `<template><object name="Door" width="8" height="4"/></template>`,
  "designed.tmx": `<map version="1.0" infinite="1" width="9" height="9" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="set.tsx"/><layer name="Ground"><data encoding="base64" compression="zlib">
    <chunk x="-2" y="-2" width="2" height="2">eJxjZGBgYGKAABANAABAAAY=</chunk></data></layer>
    <objectgroup name="Things"><object template="door.tx" x="3" y="5"/></objectgroup></map>`,
};

/** Runs in the page: makes each map's first layer as a game does, and tells what it holds. */
function open({ json, pictures }) {
  return new Promise((done) => {
    const scene = {
      preload() {
        this.load.tilemapTiledJSON("map", json);
        for (const [name, url] of pictures) this.load.image(name, url);
      },
      create() {
        const map = this.make.tilemap({ key: "map" });
        const tilesets = map.tilesets.map((tileset) => map.addTilesetImage(tileset.name));
        const layer = map.createLayer(0, tilesets);
        layer.setCollisionByProperty({ wall: true, collides: true });
        const rows = (describe) => layer.layer.data.map((row) => row.map(describe));
        done({
          ids: rows((tile) => Math.max(tile?.index ?? 0, 0)),
          walls: rows((tile) => (tile?.collides ? "#" : ".")).map((row) => row.join("")),
          objects: map.objects.flatMap((it) => it.objects.map((it) => [it.name, it.x, it.width])),
        });
      },
    };
    new Phaser.Game({ type: Phaser.CANVAS, banner: false, audio: { noAudio: true }, scene });
  });
}

test("Phaser opens what we write", { timeout: 180_000 }, async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "gridwise-"));
  const executablePath = process.env.CHROMIUM ?? `${execSync("command -v chromium")}`.trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  context.after(() => browser.close().then(() => rmSync(folder, { recursive: true })));
  const page = await browser.newPage();
  const complaints = [];
  page.on("console", (line) => /warning|error/.test(line.type()) && complaints.push(line.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  await page.addScriptTag({ path: "node_modules/phaser/dist/phaser.min.js" });

  const written = (command, name) => {
    execFileSync(BINARY, [...command.split(" "), "--out", name], { cwd: folder, stdio: "pipe" });
    const json = JSON.parse(readFileSync(join(folder, name), "utf8"));
    const url = (file) => `data:image/png;base64,${readFileSync(join(folder, file), "base64")}`;
    const pictures = json.tilesets.map((tileset) => [tileset.name, url(tileset.image)]);
    return page.evaluate(open, { json, pictures });
  };

  writeFileSync(join(folder, "maze.txt"), "S.#\n#.E\n");
  const maze = await written("grid convert maze.txt", "maze.json");
  assert.deepEqual(maze.walls, ["..#", "#.."]);

  for (const [name, text] of Object.entries(DESIGNED)) writeFileSync(join(folder, name), text);
  assert.deepEqual(await written("grid convert designed.tmx --wall collides", "designed.json"), {
    ids: [
      [1, 2],
      [0, 2],
    ],
    walls: [".#", ".#"],
    objects: [["Door", 3, 8]],
  });

  for (const source of ["dungeon", "realm"]) {
    const { ids } = await written(`wfc generate ${source} --size 12x10 --seed 1`, "level.json");
    assert.equal(ids.flat().filter((id) => id > 0).length, 120);
  }
  assert.deepEqual(complaints, []);
});
