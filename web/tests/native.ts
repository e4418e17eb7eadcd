// The native program, which the page must agree with.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const root = resolve(import.meta.dirname, "../..");
export const site = join(root, "build-web/site");
export const program = process.env.WHOWINS_PROGRAM ?? join(root, "build/whowins");

export function native(...words: string[]): string {
  const { stdout, error } = spawnSync(program, words, { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (error) throw error;
  return stdout;
}

/** `use` gets the path of a file with this text, in a folder that lasts as long as the call. */
export function withFile<Result>(
  name: string,
  text: string,
  use: (path: string) => Result,
): Result {
  const folder = mkdtempSync(join(tmpdir(), "whowins-"));
  try {
    writeFileSync(join(folder, name), text);
    return use(join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
