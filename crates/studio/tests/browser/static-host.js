// A host of static files, for tests.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Serves a folder on a free port. It does not know WebAssembly's type, as many hosts do not. @param {string} folder */
export async function serveFolder(folder, under = "") {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "/", "http://localhost").pathname.replace(
      /\/$/,
      "/index.html",
    );
    const body = await readFile(join(folder, path.slice(under.length))).catch(() => undefined);
    response
      .writeHead(body && path.startsWith(under) ? 200 : 404, {
        "content-type": TYPES[extname(path)] ?? "text/plain",
      })
      .end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}${under}`,
    close: () => void server.close().closeAllConnections(),
  };
}
