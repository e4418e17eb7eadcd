// Which position each cell of the plot stands for.
import { wordsOf, type Setting } from "../setting";
import type { Axis, Position, Query } from "../solver/protocol";
import type { Values } from "../work";

export interface Cell {
  x: bigint;
  y: bigint;
}

export interface Span {
  first: bigint;
  last: bigint;
}

export const sameCell = (a: Cell, b: Cell): boolean => a.x === b.x && a.y === b.y;

export function clamp(value: bigint, { first, last }: Span): bigint {
  return value < first ? first : value > last ? last : value;
}

export function floorDivide(a: bigint, b: bigint): bigint {
  return a / b - (a % b < 0n ? 1n : 0n);
}

/** One or two names that vary, and values for the rest. One name is folded into rows, like text. */
export class Slice {
  readonly names: string[];
  readonly query: Query;

  /** `here` has the value of each coordinate, and of each parameter that is given one. */
  constructor(
    readonly setting: Setting,
    readonly here: Values,
    readonly across: string,
    readonly up: string,
    readonly player: number,
  ) {
    this.names = up ? [across, up] : [across];
    const { parameters, coordinates } = setting.game;
    const others = [...parameters, ...coordinates].filter(({ name }) => !this.names.includes(name));
    this.query = { rules: setting.rules, words: [...wordsOf(others, here), `player=${player}`] };
  }

  /** Axes as wide as the rules allow, once the solver has cut them short. */
  get widestAxes(): Axis[] {
    return this.names.map((name) => ({ name, first: "-1e100", last: "1e100" }));
  }
}

export class Plane {
  readonly x: Span;
  readonly y: Span;
  readonly isFolded: boolean;
  private readonly line: Span;

  constructor(
    readonly slice: Slice,
    extent: Axis[],
    readonly rowLength: bigint,
  ) {
    const spanOf = (name: string): Span => {
      const axis = extent.find((one) => one.name === name);
      return { first: BigInt(axis?.first ?? 0), last: BigInt(axis?.last ?? 0) };
    };
    this.line = spanOf(slice.across);
    this.isFolded = slice.up === "";
    const rowOf = (number: bigint) => floorDivide(number, rowLength);
    this.x = this.isFolded ? { first: 0n, last: rowLength - 1n } : this.line;
    this.y = this.isFolded
      ? { first: rowOf(this.line.first), last: rowOf(this.line.last) }
      : spanOf(slice.up);
  }

  /** The value of each axis, or nothing beyond their ends. */
  valuesAt({ x, y }: Cell): Map<string, bigint> | undefined {
    const { across, up } = this.slice;
    const number = this.isFolded ? y * this.rowLength + x : x;
    const isInside = x === clamp(x, this.x) && y === clamp(y, this.y);
    if (!isInside || number !== clamp(number, this.line)) return undefined;
    const values = new Map([[across, number]]);
    return this.isFolded ? values : values.set(up, y);
  }

  /** The axes that cover these cells. */
  axesOver(x: Span, y: Span): Axis[] {
    const axis = (name: string, first: bigint, last: bigint) => ({
      name,
      first: String(first),
      last: String(last),
    });
    const { across, up } = this.slice;
    if (!this.isFolded) return [axis(across, x.first, x.last), axis(up, y.first, y.last)];
    return [axis(across, y.first * this.rowLength, (y.last + 1n) * this.rowLength - 1n)];
  }

  /** The cells of those of its parts that lie in this slice. */
  cellsOf({ parts }: Position): Cell[] {
    const { setting, here, across, up, names } = this.slice;
    return parts.flatMap((part) => {
      const values = new Map(here);
      for (const [index, { name }] of setting.game.coordinates.entries()) {
        if (!names.includes(name) && part[index] !== here.get(name)) return [];
        values.set(name, part[index] ?? "");
      }
      const [x, y] = [across, up].map(
        (name) => /^-?\d+$/.exec(values.get(name)?.trim() ?? "")?.[0],
      );
      if (x === undefined) return [];
      if (!this.isFolded) return y === undefined ? [] : [{ x: BigInt(x), y: BigInt(y) }];
      const row = floorDivide(BigInt(x), this.rowLength);
      return [{ x: BigInt(x) - row * this.rowLength, y: row }];
    });
  }
}
