import { kinds, type Kind, type Picture, type Value } from "../solver/protocol";
import { floorDivide, type Cell, type Plane, type Span } from "./plane";

/** The solver's results for a part of the plane, in square blocks, numbered row by row. */
export class Survey {
  readonly x: Span;
  readonly y: Span;
  readonly columns: number;
  readonly rows: number;
  /** The kinds that occur. */
  readonly kinds: Kind[];
  /** A block's place in the solver's arrays is `start + column * across + row * up`. */
  private readonly strides: { start: number; across: number; up: number };

  constructor(
    readonly plane: Plane,
    readonly value: Value,
    readonly side: bigint,
    private readonly picture: Picture,
  ) {
    const [one, two = one] = picture.axes.map(({ name, first, last }) => ({
      name,
      first: BigInt(first),
      last: BigInt(last),
    }));
    if (!one || !two) throw new Error("a picture has no axis");
    if (plane.isFolded) {
      const length = plane.rowLength;
      this.x = plane.x;
      this.y = { first: floorDivide(one.first, length), last: floorDivide(one.last, length) };
      const start = Number(this.y.first * length - one.first);
      this.strides = { start, across: 1, up: Number(length) };
    } else {
      const isSwapped = one.name !== plane.slice.across;
      [this.x, this.y] = isSwapped ? [two, one] : [one, two];
      const { columns } = picture;
      this.strides = { start: 0, across: isSwapped ? columns : 1, up: isSwapped ? 1 : columns };
    }
    const blocks = ({ first, last }: Span) => Number((last - first) / side) + 1;
    this.columns = blocks(this.x);
    this.rows = blocks(this.y);
    this.kinds = kinds.filter((_, index) => picture.arrays[index]?.length);
  }

  get size(): number {
    return this.columns * this.rows;
  }

  get shortfall(): string {
    return this.picture.shortfall;
  }

  covers(x: Span, y: Span): boolean {
    const holds = (outer: Span, inner: Span) =>
      outer.first <= inner.first && inner.last <= outer.last;
    return holds(this.x, x) && holds(this.y, y);
  }

  blockAt({ x, y }: Cell): number | undefined {
    if (!this.covers({ first: x, last: x }, { first: y, last: y })) return undefined;
    const along = (cell: bigint, span: Span) => Number((cell - span.first) / this.side);
    return along(y, this.y) * this.columns + along(x, this.x);
  }

  count(kind: Kind, block: number): number {
    return this.read(kinds.indexOf(kind), block);
  }

  /** The longest game, or the least Grundy value. It is rounded beyond 2^53. */
  extreme(block: number): number {
    return this.read(kinds.length, block);
  }

  private read(array: number, block: number): number {
    const { start, across, up } = this.strides;
    const place = start + (block % this.columns) * across + Math.floor(block / this.columns) * up;
    return this.picture.arrays[array]?.[place] ?? 0;
  }
}
