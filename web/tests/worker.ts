// Asks the page's worker directly, for what is too much to read off a screen.
import type { Page } from "@playwright/test";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { FromWorker, Jobs, Reply } from "../src/solver/protocol.ts";
import { site } from "./native.ts";

declare global {
  interface Window {
    testWorker?: { worker: Worker; module: WebAssembly.Module };
  }
}

function asset(pattern: RegExp): string {
  return `assets/${readdirSync(join(site, "assets")).find((name) => pattern.test(name)) ?? ""}`;
}

export async function askWorker<Job extends keyof Jobs>(
  page: Page,
  job: Job,
  request: Jobs[Job][0],
): Promise<Jobs[Job][1]> {
  const reply = await page.evaluate(
    async ([script, binary, request]) => {
      const { worker, module } = (window.testWorker ??= {
        worker: new Worker(script, { type: "module" }),
        module: await WebAssembly.compileStreaming(fetch(binary)),
      });
      worker.postMessage({ module, request });
      return new Promise<Reply>((resolve) => {
        worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
          if (!("progress" in data)) resolve(data);
        };
      });
    },
    [asset(/^worker.*\.js$/), asset(/\.wasm$/), { job, memory: 2 ** 30, ...request }] as const,
  );
  if ("failure" in reply) throw new Error(reply.failure.message);
  return reply.result as never;
}
