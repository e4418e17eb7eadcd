import type { Fault } from "./protocol";

/** The library's advice on flags means nothing here. */
export function withoutFlags(message: string): string {
  return message
    .replace(/(allow more with --time|raise --memory), or /g, "")
    .replace(/; (--time sets a limit|raise --memory|allow more with --time)/g, "")
    .replace(/^(rules|--\w+):(\d+):\d+: error: /, (_, source, line: string) =>
      source === "rules" ? `line ${line}: ` : "",
    );
}

export function sentence(message: string): string {
  const text = withoutFlags(message);
  // A message may begin with one of the user's names, whose case matters.
  return /^[a-z]{3,} |^(no|an?|it) /.test(text)
    ? text.charAt(0).toUpperCase() + text.slice(1)
    : text;
}

function wordsFor({ kind, message }: Fault): string {
  if (kind === "memory") return "The browser ran out of memory. Ask about a smaller case.";
  if (kind === "crash") return `The solver could not go on (${message}).`;
  return sentence(message);
}

/** A request had no result. */
export class Failure extends Error {
  constructor(readonly fault: Fault) {
    super(wordsFor(fault));
  }
}

/** The user stopped the work, or newer work took its place. */
export class Abandoned extends Error {}
