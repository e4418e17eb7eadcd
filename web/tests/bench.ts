// node tests/bench.ts URL: times the page that is served there, and its tables against native ones.
import { chromium } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import config from "../playwright.config.ts";
import { native, root } from "./native.ts";
import { askWorker } from "./worker.ts";

const tables = [
  ["games/chomp-3.game", "a=250", "b=250", "c=250"],
  ["games/fibonacci-nim.game", "n=4181", "m=4180"],
  ["games/cow-digit.game", "n=1e7"],
  ["games/divisor-game.game", "n=1e6"],
  ["bench/games/bit-mask.game", "row=2**23-1"],
  ["games/subtract-a-square.game", "n=1e7"],
  ["games/grundys-game.game", "n=1e5"],
  ["games/cow-checkers.game", "x=1e7", "y=9e6"],
];

const browser = await chromium.launch(config.use?.launchOptions);
const session = await browser.newBrowserCDPSession();
const page = await browser.newPage();

/** In seconds. Processor time is steadier than the clock on a busy machine. */
async function browserTime(): Promise<number> {
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

function childrenTime(): number {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ")[1]?.split(" ") ?? [];
  return (Number(fields[13]) + Number(fields[14])) / 100;
}

async function timed(label: string, work: () => Promise<unknown>): Promise<void> {
  const [clock, processor] = [performance.now(), await browserTime()];
  await work();
  const seconds = (performance.now() - clock) / 1000;
  const used = (await browserTime()) - processor;
  console.log(`${label}: ${seconds.toFixed(2)} s (${used.toFixed(2)} s of processor time)`);
}

await timed("First plot", async () => {
  await page.goto(process.argv[2] ?? "http://127.0.0.1:4173/");
  await page.waitForFunction(() => document.querySelector("#legend li"));
});
for (const name of ["Cow Checkers", "StonesGame"]) {
  await page.getByRole("button", { name }).click();
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
  await timed(`Proving ${name}`, async () => {
    await page.getByRole("button", { name: "Find the formula" }).click();
    await page.waitForFunction(() => document.querySelector(".badge.proved"));
  });
}

await askWorker(page, "catalogue", {});
for (const [file = "", ...words] of tables) {
  const path = join(root, file);
  const before = [childrenTime(), await browserTime()] as const;
  native("solve", path, ...words, "--engine", "search");
  const nativeTime = childrenTime() - before[0];
  await askWorker(page, "solve", { rules: readFileSync(path, "utf8"), words, onlySearch: true });
  const pageTime = (await browserTime()) - before[1];
  const times = `${pageTime.toFixed(2)} s, native ${nativeTime.toFixed(2)} s`;
  console.log(`${file} ${words.join(" ")}: ${times}, ${(pageTime / nativeTime).toFixed(1)} times`);
}
await browser.close();
