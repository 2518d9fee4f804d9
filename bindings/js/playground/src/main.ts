// Starts the page, and switches between its scenes.
import { loadLurk } from "lurk-ai";
import { buttonsWith, byId, markPressed, onClick, part, showProblem } from "./dom.js";
import { Game } from "./game/game.js";
import { Controls } from "./input/controls.js";
import { watchGestures } from "./input/gestures.js";
import { Keyboard } from "./input/keyboard.js";
import type { Mode } from "./mode.js";
import { decodeFile } from "./model/plan.js";
import { Pen } from "./paint/pen.js";
import { Play } from "./play.js";
import { Stress } from "./stress/stress.js";

const ZOOM_STEP = 1.4;
const LONGEST_FRAME = 0.1; // Seconds. A slow device plays slowly, and skips nothing.

addEventListener("error", (event) => showProblem(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => showProblem(event.reason));

async function fetchScene(name: string): Promise<[string, string]> {
  const response = await fetch(new URL(`scenes/${name}.json`, import.meta.url));
  if (!response.ok) throw new Error(`Cannot fetch ${response.url}: ${response.status}`);
  return [name, await response.text()];
}

const [lurk, ...files] = await Promise.all([
  loadLurk(new URL("lurk.wasm", import.meta.url)),
  ...["yard", "maze", "arena"].map(fetchScene),
]);
const scenes = new Map(files);
const pen = new Pen(byId("canvas", HTMLCanvasElement));
const welcome = byId("welcome", HTMLDialogElement);
const picker = byId("file", HTMLInputElement);
let mode: Mode | undefined;

const keyboard = new Keyboard((event) => {
  if (event.code !== "Equal" && event.code !== "Minus") return mode?.press(event) ?? false;
  pen.camera.zoom(event.code === "Equal" ? ZOOM_STEP : 1 / ZOOM_STEP);
  return true;
});
const controls = new Controls(keyboard, pen.camera);

function enter(name: string, begin: () => Mode): void {
  mode?.dispose();
  document.body.dataset.mode = name;
  part("problem").hidden = true;
  markPressed("scene", name);
  pen.measure();
  mode = begin();
  pen.canvas.focus();
}

/** A file that Lurk refuses leaves the present scene as it is. */
function play(name: string, fileName: string, text: string): void {
  try {
    const game = new Game(lurk, fileName, text);
    enter(name, () => new Play(game, pen, controls));
  } catch (error) {
    showProblem(error);
  }
}

function show(name: string): void {
  const text = scenes.get(name);
  if (text === undefined) enter("stress", () => new Stress(pen));
  else play(name, `${name}.json`, text);
}

let lastFrame = 0;
function frame(now: number): void {
  requestAnimationFrame(frame);
  const seconds = Math.min((now - lastFrame) / 1000, LONGEST_FRAME);
  lastFrame = now;
  pen.measure();
  mode?.frame(welcome.open ? 0 : seconds);
}

watchGestures(pen.canvas, pen.camera, () => mode);
for (const [button, name] of buttonsWith("scene"))
  button.addEventListener("click", () => show(name));
onClick("zoom-in", () => pen.camera.zoom(ZOOM_STEP));
onClick("zoom-out", () => pen.camera.zoom(1 / ZOOM_STEP));
onClick("help", () => welcome.showModal());
onClick("open", () => picker.click());
onClick("dismiss", () => {
  part("problem").hidden = true;
  pen.canvas.focus();
});
picker.addEventListener("change", async () => {
  const file = picker.files?.[0];
  if (!file) return;
  try {
    play("own", file.name, decodeFile(file.name, new Uint8Array(await file.arrayBuffer())));
  } catch (error) {
    showProblem(error);
  }
  picker.value = "";
});

show("yard");
welcome.showModal();
requestAnimationFrame(frame);
