// Puts the studio's pages and its WebAssembly into a folder that any static host can serve.
//
//   node assemble.js PACKAGE FOLDER

import { createHash } from "node:crypto";
import {
  cpSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";

const [from, to] = process.argv.slice(2);
const own = (name) => join(import.meta.dirname, name);

cpSync(own("../../studio/web"), to, { recursive: true });
cpSync(own("link.js"), join(to, "shared/link.js"));
cpSync(own("worker.js"), join(to, "worker.js"));
for (const name of ["host.js", "wasm/cnn.onnx"]) cpSync(join(from, name), join(to, name));
// No game imports these, so they leave the package.
for (const name of ["wasm/studio.js", "wasm/studio_bg.wasm"])
  renameSync(join(from, name), join(to, name));
rmSync(join(from, "wasm/studio.d.ts"));

const [files, hash] = [["./"], createHash("sha256")];
for (const name of readdirSync(to, { recursive: true }).sort()) {
  if (!statSync(join(to, name)).isFile()) continue;
  hash.update(readFileSync(join(to, name)));
  if (!name.endsWith(".onnx")) files.push(name.replaceAll("\\", "/"));
}
const head = `const VERSION = "${hash.digest("hex")}";\nconst FILES = ${JSON.stringify(files)};\n`;
writeFileSync(join(to, "offline.js"), head + readFileSync(own("offline.js")));
