// The built site, served from a sub-path, and Chromium to visit it with.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const PREFIX = "/some/where/";
// A plain server may not know what .wasm is.
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export const DESKTOP = { viewport: { width: 1000, height: 640 } };
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

export function required(variable) {
  assert.ok(process.env[variable], `Set ${variable}: see docs/contributing.md.`);
  return process.env[variable];
}

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(found, "Put chromium on PATH, or set CHROMIUM to its path.");
  return found;
}

async function serve(folder) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = join(folder, pathname.slice(PREFIX.length) || "index.html");
    if (!pathname.startsWith(PREFIX) || !existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(await readFile(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

export async function openSite() {
  const folder = required("LURK_SITE");
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const server = await serve(folder);
  const url = `http://127.0.0.1:${server.address().port}${PREFIX}`;
  return {
    /** Runs `visitor` on a new page. An error there, or a request to elsewhere, fails the visit. */
    async visit(device, visitor) {
      const page = await browser.newPage(device);
      const faults = [];
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on("request", (request) => request.url().includes(url) || faults.push(request.url()));
      try {
        await page.goto(url);
        await page.getByRole("button", { name: "Start playing" }).waitFor();
        await visitor(page);
      } finally {
        await page.close();
        assert.deepEqual(faults, []);
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
