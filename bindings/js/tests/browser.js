// Chromium, on a page that is served from memory.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const types = { ".js": "text/javascript", ".wasm": "application/wasm", "": "text/html" };
const blank = '<!doctype html><link rel="icon" href="data:,"><title>Lurk</title>';

function findChromium() {
  const found =
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync);
  if (!found) throw new Error("Put chromium on PATH, or set CHROMIUM to its path.");
  return found;
}

/** Opens a blank page beside `files`, which maps paths to contents, until the test `t` ends. */
export async function openPage(t, files) {
  const served = new Map(Object.entries({ "/": blank, ...files }));
  const server = createServer(({ url }, response) => {
    if (!served.has(url)) response.writeHead(404).end();
    else response.writeHead(200, { "content-type": types[extname(url)] }).end(served.get(url));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return page;
}
