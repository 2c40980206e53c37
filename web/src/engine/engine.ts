// The page's side of a worker.

import address from "../../generated/engine_bg.wasm?url";
import type { Ask, Reply, Request } from "./messages";

// It is compiled once, as it arrives, so that a new worker starts at once. Not every host knows its type.
const compiled = fetch(address).then(({ body }) =>
  WebAssembly.compileStreaming(
    new Response(body, { headers: { "Content-Type": "application/wasm" } }),
  ),
);

interface Waiting {
  request: Request;
  resolve: (answer: never) => void;
  reject: (error: Error) => void;
}

/** The reason that a question which was stopped has no answer. */
export class Stopped extends Error {}

/** A worker that answers one question after another. */
export class Engine {
  private worker?: Worker;
  private waiting: Waiting[] = [];

  readonly ask: Ask = (name, input) =>
    new Promise((resolve, reject) => {
      this.waiting.push({ request: { name, input }, resolve, reject });
      if (this.waiting.length === 1) void this.sendNext();
    });

  /** Nothing can interrupt wasm, so work is stopped by ending its worker. */
  stop(): void {
    if (this.waiting.length > 0) this.end();
    for (const { reject } of this.waiting.splice(0)) reject(new Stopped());
  }

  private end(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  private async sendNext(): Promise<void> {
    const next = this.waiting[0];
    if (next === undefined) return;
    // The worker's script loads while the wasm does.
    const worker = (this.worker ??= this.start());
    const module = await compiled.catch(() => undefined);
    if (next !== this.waiting[0] || worker !== this.worker) return;
    if (module) worker.postMessage(next.request);
    else this.receive({ error: "satoku could not be loaded", isBroken: true });
  }

  private start(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    // A worker that was ended may still have a reply on its way.
    const pass = (reply: Reply): void => {
      if (worker === this.worker) this.receive(reply);
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => pass(data);
    worker.onerror = () => pass({ error: "satoku could not be started", isBroken: true });
    // A failure to load is reported by the question that waits for it.
    compiled.then(
      (module) => worker.postMessage(module),
      () => undefined,
    );
    return worker;
  }

  private receive(reply: Reply): void {
    const asked = this.waiting.shift();
    if ("answer" in reply) {
      asked?.resolve(reply.answer as never);
    } else {
      if (reply.isBroken) this.end();
      asked?.reject(new Error(reply.error));
    }
    void this.sendNext();
  }
}

/** For drawing and editing, which must never wait behind a search. */
export const quick = new Engine();

/** For all that may take long. */
export const slow = new Engine();
