import solverUrl from "@built/solver.wasm?url";
import { Abandoned, Failure } from "./failure";
import type { Ask, Fault, FromWorker, Progress, Reply, ToWorker } from "./protocol";

/** Not `compileStreaming`, which fails on a host that does not know the type of `.wasm`. */
const compiled = fetch(solverUrl).then(async (response) => {
  if (!response.ok) throw new Error(`its file gave status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
});

/** For each worker. It stays well below the 2 GB that one can address. */
const memory = 2 ** 30;
/** In milliseconds. A worker that is about to finish is kept, with all that it has found. */
const grace = 150;

/** One worker, which is ended to stop it: that needs no help from the solver, so it always works. */
export class Lane {
  private worker: Worker | undefined;
  private running: { reply: Promise<unknown>; settle: (reply?: Reply) => void } | undefined;
  private generation = 0;

  constructor(private readonly onProgress: (progress: Progress) => void = () => undefined) {}

  /** A way to ask that lasts until the next `begin` or `stop`. Then it throws `Abandoned`. */
  begin(): Ask {
    const generation = ++this.generation;
    const requireCurrent = () => {
      if (generation !== this.generation) throw new Abandoned();
    };
    const freed = this.free(this.running);
    return async (job, request) => {
      const module = await compiled.catch((error: unknown) => {
        throw new Failure({ kind: "crash", message: `it did not load: ${String(error)}` });
      });
      await freed;
      requireCurrent();
      const reply = await this.send({ module, request: { job, memory, ...request } });
      requireCurrent();
      if (!reply) throw new Abandoned();
      if ("failure" in reply) throw new Failure(reply.failure);
      return reply.result as never;
    };
  }

  stop(): void {
    ++this.generation;
    if (this.running) this.discardWorker();
  }

  close(): void {
    this.discardWorker();
  }

  private async free(earlier: Lane["running"]): Promise<void> {
    if (!earlier) return;
    await Promise.race([earlier.reply, new Promise((done) => setTimeout(done, grace))]);
    if (this.running === earlier) this.discardWorker();
  }

  private discardWorker(reply?: Reply): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.running?.settle(reply);
  }

  private send(message: ToWorker): Promise<Reply | undefined> {
    const { promise, resolve } = Promise.withResolvers<Reply | undefined>();
    const settle = (reply?: Reply) => {
      this.running = undefined;
      resolve(reply);
    };
    this.running = { reply: promise, settle };
    (this.worker ??= this.newWorker()).postMessage(message);
    return promise;
  }

  private newWorker(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const receive = (message: FromWorker) => {
      if (worker !== this.worker) return;
      if ("progress" in message) this.onProgress(message.progress);
      else if ("failure" in message && isFatal(message.failure)) this.discardWorker(message);
      else this.running?.settle(message);
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      receive(data);
    };
    worker.onerror = (event) => {
      receive({ failure: { kind: "crash", message: event.message || "its worker did not start" } });
    };
    return worker;
  }
}

function isFatal(fault: Fault): boolean {
  return fault.kind === "memory" || fault.kind === "crash";
}
