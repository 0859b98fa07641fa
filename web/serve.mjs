// @ts-check
// Serves the browser build on localhost, for the tests.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { after } from "node:test";

/** @type {Record<string, string>} */
const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };

/** Serves a folder until the tests end, and returns its address. @param {string} folder */
export async function serve(folder) {
  const server = createServer((request, response) => {
    const name = basename(request.url ?? "") || "index.html";
    readFile(join(folder, name)).then(
      (body) => response.writeHead(200, { "content-type": types[extname(name)] ?? "text/plain" }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  after(() => server.close());
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
}
