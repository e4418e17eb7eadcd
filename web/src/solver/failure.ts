import type { Fault } from "./protocol";

/** The library's advice on flags, and its names for files, mean nothing here. */
function forThePage(message: string): string {
  return message
    .replace(/(allow more with --time|raise --memory), or /g, "")
    .replace(
      /; (--time sets a limit|raise --memory|allow more with --time|--time allows more)|\n--small .*/g,
      "",
    )
    .replace(/^rules:(\d+):\d+: (error|note): /gm, "line $1: ")
    .replace(/^(--\w+|value):\d+:\d+: (error|note): /gm, "")
    .replace(/^input:(\d+)(:\d+)?: (error: )?/, "line $1 of the input: ");
}

export function sentence(message: string): string {
  const text = forThePage(message);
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
