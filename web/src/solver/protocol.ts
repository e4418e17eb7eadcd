// What the page asks of ../../bridge, and what it gets back. Exact integers are decimal strings.

export type Outcome = "win" | "lose" | "draw" | "unknown";
export type Value = "outcome" | "turns" | "grundy" | "score";

export interface Declaration {
  name: string;
  lowest: string;
  highest: string;
  defaultValue: string;
  isList: boolean;
  isText: boolean;
  /** The least and the greatest, at each level of a list. */
  lengths: [string, string][];
  alphabet: string;
  /** Empty where the rules have a value of their own. */
  suggestion: string;
}

export interface Description {
  players: [string, string];
  parameters: Declaration[];
  coordinates: Declaration[];
  dependsOnPlayer: boolean;
  hasGrundy: boolean;
  hasSums: boolean;
  hasScores: boolean;
  hasStart: boolean;
  isProblem: boolean;
  warnings: string[];
}

export interface Position {
  /** Also a word of a query. */
  text: string;
  /** Only a plot reads these, and a position that has a plot holds no list. */
  parts: string[][];
}

export interface Answer {
  position: Position;
  outcome: Outcome;
  winner: string;
  move?: Position;
  turns?: string;
  grundy?: string;
  score?: string;
  unknown: string[];
  shortfall: string;
}

export interface Turn {
  position: Position;
  moves: Position[];
  areAll: boolean;
  ending?: { outcome: Outcome; condition: string; score: string };
}

export interface Claim {
  lose?: string;
  draw?: string;
  grundy?: string;
}

export interface Proof {
  status: "proved" | "refuted" | "checked" | "unknown" | "rejected";
  method: string;
  statement: string;
  scope: string;
  region: string;
  note: string;
  counterexample: { name: string; value: string }[];
  certificate?: string;
}

export interface Axis {
  name: string;
  first: string;
  last: string;
}

/** The order of `Picture.arrays`. Each but the last counts a block's cells of that kind. */
export const kinds = ["win", "lose", "draw", "notLost", "value", "none", "unknown"] as const;
export type Kind = (typeof kinds)[number];

export interface Picture {
  /** In the order that the rules declare them, along the columns and then the rows. */
  axes: Axis[];
  columns: number;
  rows: number;
  shortfall: string;
  /** One for each kind, empty if no cell has it, and then each block's extreme value. */
  arrays: Float64Array[];
}

export interface Example {
  name: string;
  rules: string;
}

interface Context {
  rules: string;
  /** Parameters that the game itself is given, and that a proof does not range over. */
  fixed?: string[];
  seconds?: number;
  /** For tests of the searches: use no proof. */
  onlySearch?: boolean;
}

/** `words` are those of the command line. */
export type Query = Context & { words: string[] };

export interface Jobs {
  catalogue: [object, Example[]];
  describe: [Context, Description];
  solve: [Query & { also?: "turns" | "grundy" }, Answer];
  advise: [Query, Answer];
  turn: [Query & { each: number; isEmpty?: boolean }, Turn];
  readMove: [Query & { text: string }, Position];
  gain: [Query & { text: string }, string];
  extent: [Query & { axes: Axis[] }, Axis[]];
  picture: [Query & { axes: Axis[]; side: string; value: Value }, Picture];
  prove: [Context & { value: Value; claim?: Claim }, Proof];
  export: [Context, string];
  exportProblem: [Context & { small: boolean }, string];
  judge: [Context & { input: string }, string];
}

export type Ask = <Job extends keyof Jobs>(
  job: Job,
  request: Jobs[Job][0],
) => Promise<Jobs[Job][1]>;

export interface Fault {
  /** After `memory` and `crash`, the worker is not to be used again. */
  kind: "input" | "limit" | "memory" | "crash";
  message: string;
}

export interface Progress {
  done?: number;
  total?: number;
  notice?: string;
}

export interface ToWorker {
  module: WebAssembly.Module;
  request: object;
}

export type Reply = { result: unknown } | { failure: Fault };
export type FromWorker = Reply | { progress: Progress };
