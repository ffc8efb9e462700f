import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** The bytes of all that a page fetches for an entry point, with each file gzipped. */
export function fetchedBytes(entry) {
  const seen = new Map();
  const follow = (url) => {
    if (seen.has(url.href) || !existsSync(url)) return;
    const bytes = readFileSync(url);
    seen.set(url.href, gzipSync(bytes, { level: 9 }).length);
    if (url.href.endsWith(".wasm")) return;
    for (const [, name] of `${bytes}`.matchAll(/["'](\.\.?\/[^"']+\.(?:js|wasm))["']/g))
      follow(new URL(name, url));
  };
  follow(new URL(import.meta.resolve(entry)));
  return [...seen.values()].reduce((sum, size) => sum + size);
}
