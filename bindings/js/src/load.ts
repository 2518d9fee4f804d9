// Finding and compiling lurk.wasm.
import { checkList, LurkError, refuse } from "./errors.js";

/** A URL, in Node a path too, the file's bytes, the response that brings them, or their module. */
export type WasmSource =
  string | URL | ArrayBuffer | ArrayBufferView | Response | WebAssembly.Module;

interface NodeProcess {
  getBuiltinModule?(name: "fs/promises"): { readFile(path: string | URL): Promise<Uint8Array> };
}

/** Node's fetch reads no files. Asking for its module at run time leaves bundlers nothing to find. */
function open(place: string | URL): Promise<Response | Uint8Array> {
  const files = (globalThis as { process?: NodeProcess }).process?.getBuiltinModule?.(
    "fs/promises",
  );
  if (!files || /^(https?|data|blob):/.test(String(place))) return fetch(place);
  return files.readFile(String(place).startsWith("file:") ? new URL(place) : place);
}

async function toModule(source: unknown): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) return toModule(await open(source));
  if (source instanceof ArrayBuffer) return WebAssembly.compile(source);
  if (ArrayBuffer.isView(source)) {
    checkList(source, "source");
    return WebAssembly.compile(source as BufferSource);
  }
  if (!(source instanceof Response))
    refuse("source", "a URL, bytes, a Response or a module", source);
  if (!source.ok) throw new Error(`the server answered ${source.status} for ${source.url}`);
  const bytes = await source.arrayBuffer();
  // Development servers answer with their front page when they lack a file.
  if (new TextDecoder().decode(bytes.slice(0, 64)).trimStart().startsWith("<")) {
    throw new Error(`${source.url || "the response"} is a web page. Give loadLurk the file's URL.`);
  }
  return WebAssembly.compile(bytes);
}

/** Bundlers know this form of URL, and copy the file. */
export async function compile(
  source: WasmSource | PromiseLike<WasmSource> = new URL("./lurk.wasm", import.meta.url),
): Promise<WebAssembly.Module> {
  try {
    const module = await toModule(await source);
    if (WebAssembly.Module.exports(module).some(({ name }) => name === "lurk_version"))
      return module;
    throw new Error("this is some other module");
  } catch (cause) {
    if (cause instanceof LurkError) throw cause;
    throw new LurkError("argument", `Cannot load lurk.wasm: ${(cause as Error)?.message}`, {
      cause,
    });
  }
}
