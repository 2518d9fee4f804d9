// Steps the garrison off the page's thread, so that the page stays smooth however long that takes.
import { loadLurk } from "lurk-ai";
import { Garrison } from "./garrison.js";
import type { Level, Request } from "./messages.js";

async function start(): Promise<void> {
  const garrison = new Garrison(await loadLurk(new URL("lurk.wasm", import.meta.url)));
  addEventListener("message", ({ data }: MessageEvent<Request>) => {
    const report = garrison.step(data.noises);
    postMessage(report, { transfer: [report.positions.buffer, report.facings.buffer] });
  });
  postMessage({ type: "level", walls: garrison.walls } satisfies Level);
}

start().catch(reportError);
