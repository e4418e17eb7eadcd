// Runs the solver, one request at a time, off the page's thread.
import start, { type Solver } from "@built/solver.mjs";
import type { Fault, FromWorker, Progress, Reply, ToWorker } from "./protocol";

/** As in ../../bridge/entry.cpp. */
const channels = { reply: 0, progress: 1, numbers: 2 };

let started: Promise<Solver> | undefined;

function send(message: FromWorker, transfer: Transferable[] = []): void {
  self.postMessage(message, { transfer });
}

function decode(bytes: ArrayBuffer): unknown {
  return JSON.parse(new TextDecoder().decode(bytes));
}

function answer(solver: Solver, request: object): void {
  const buffers: ArrayBuffer[] = [];
  solver.receive = (channel, bytes) => {
    if (channel === channels.numbers) buffers.push(bytes);
    if (channel === channels.progress) send({ progress: decode(bytes) as Progress });
    if (channel !== channels.reply) return;
    const reply = decode(bytes) as Reply;
    if ("result" in reply && buffers.length > 0) {
      Object.assign(reply.result as object, { arrays: buffers.map((b) => new Float64Array(b)) });
    }
    send(reply, buffers);
  };
  // Half of a surrogate pair is no text, and the bridge would refuse the whole request.
  const json = JSON.stringify(request, (_, value: unknown) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
  solver.request = new TextEncoder().encode(json);
  solver._answer_request(solver.request.length);
}

/** GMP aborts when it cannot allocate, and a browser may refuse the memory to start with. */
function faultOf(error: unknown): Fault {
  const message = String(error);
  const isMemory = /memory|Aborted|allocation/i.test(message) && !message.includes("out of bounds");
  return { kind: isMemory ? "memory" : "crash", message };
}

self.onmessage = async ({ data }: MessageEvent<ToWorker>) => {
  try {
    started ??= new Promise((resolve, reject) => {
      start({
        instantiateWasm: (imports, done) => {
          WebAssembly.instantiate(data.module, imports).then(done, reject);
        },
      }).then(resolve, reject);
    });
    answer(await started, data.request);
  } catch (error) {
    send({ failure: faultOf(error) });
  }
};
