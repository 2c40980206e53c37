// Runs the library off the page's thread. The first message is the compiled wasm.

import init, { ask, booklet, read } from "../../generated/engine";
import type { Reply, Request } from "./messages";
import type { Questions } from "./questions";

let started: Promise<unknown> | undefined;

function answer(name: string, input: unknown): unknown {
  if (name === "read") {
    const { file, lookup } = input as Questions["read"][0];
    return JSON.parse(read(file, JSON.stringify(lookup)));
  }
  if (name === "booklet") return booklet(JSON.stringify(input));
  return JSON.parse(ask(name, JSON.stringify(input)));
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  if (!("name" in data)) {
    started = init({ module_or_path: data });
    return;
  }
  let reply: Reply;
  try {
    await started;
    reply = { answer: answer(data.name, data.input) };
  } catch (thrown) {
    const isBroken = thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError;
    reply = {
      error: isBroken ? "satoku ran out of memory, or met a bug" : (thrown as Error).message,
      isBroken,
    };
  }
  postMessage(reply);
});
