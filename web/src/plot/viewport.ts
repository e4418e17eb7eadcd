// Cells to pixels and back. Cells may be far beyond 2^53, so each ruler counts from an exact base.
import { clamp, type Cell, type Plane, type Span } from "./plane";

class Ruler {
  /** The view begins `offset` of the way into the cell `base`. */
  base = 0n;
  offset = 0;
  /** In pixels. */
  length = 1;
  limits: Span = { first: 0n, last: 0n };

  constructor(private readonly view: Viewport) {}

  /** How far along the near edge of this cell is. */
  pixelOf(cell: bigint): number {
    return (Number(cell - this.base) - this.offset) * this.view.scale;
  }

  cellAt(pixel: number): bigint {
    return this.base + BigInt(Math.floor(this.offset + pixel / this.view.scale));
  }

  /** The cells in sight, and within `margin` pixels of it. */
  span(margin = 0): Span {
    return {
      first: clamp(this.cellAt(-margin), this.limits),
      last: clamp(this.cellAt(this.length + margin - 1e-3), this.limits),
    };
  }

  shift(cells: number): void {
    const whole = Math.floor(this.offset + cells);
    this.offset += cells - whole;
    this.base += BigInt(whole);
  }

  placeAt(cell: bigint, pixel: number): void {
    this.base = cell;
    this.offset = 0;
    this.shift(-pixel / this.view.scale);
  }

  keepWithinLimits(): void {
    if (this.pixelOf(this.limits.last + 1n) < this.length) {
      this.placeAt(this.limits.last + 1n, this.length);
    }
    if (this.pixelOf(this.limits.first) > 0) this.placeAt(this.limits.first, 0);
  }

  reveal(cell: bigint): void {
    if (this.pixelOf(cell) < 0) this.placeAt(cell, 0);
    if (this.pixelOf(cell + 1n) > this.length) this.placeAt(cell + 1n, this.length);
  }
}

const largestCell = 96;

/** Its pixels count from the top left of the area where cells are drawn. */
export class Viewport {
  /** Pixels for a cell. */
  scale = 20;
  readonly x = new Ruler(this);
  readonly y = new Ruler(this);
  private isFolded = false;

  use(plane: Plane): void {
    this.x.limits = plane.x;
    this.y.limits = plane.y;
    this.isFolded = plane.isFolded;
    this.settle();
  }

  resize(width: number, height: number): void {
    this.x.length = Math.max(width, 1);
    this.y.length = Math.max(height, 1);
    this.settle();
  }

  /** Rows of a folded plot run down, and those of the others up. It is its own inverse. */
  vertical(pixel: number): number {
    return this.isFolded ? pixel : this.y.length - pixel;
  }

  cellAt(left: number, top: number): Cell {
    return { x: this.x.cellAt(left), y: this.y.cellAt(this.vertical(top)) };
  }

  centreOf({ x, y }: Cell): [number, number] {
    const half = this.scale / 2;
    return [this.x.pixelOf(x) + half, this.vertical(this.y.pixelOf(y) + half)];
  }

  shows(cell: Cell): boolean {
    const [left, top] = this.centreOf(cell);
    return left >= 0 && left <= this.x.length && top >= 0 && top <= this.y.length;
  }

  pan(right: number, down: number): void {
    this.x.shift(-right / this.scale);
    this.y.shift((this.isFolded ? -down : down) / this.scale);
    this.settle();
  }

  /** The given point stays where it is. By default it is the corner that cells count from. */
  zoom(factor: number, left = 0, top = this.vertical(0)): void {
    const before = this.scale;
    const toFit = ({ length, limits }: Ruler) => length / Number(limits.last - limits.first + 1n);
    const least = this.isFolded ? 2 : Math.min(toFit(this.x), toFit(this.y), before);
    this.scale = Math.min(Math.max(before * factor, least), largestCell);
    const change = 1 / before - 1 / this.scale;
    this.x.shift(left * change);
    this.y.shift(this.vertical(top) * change);
    this.settle();
  }

  /** Goes to the corner nearest to 0, with room for `cell` too if that is not far from it. */
  reset(cell?: Cell): void {
    const usualCells = 20;
    const mostCells = 150;
    const scaleFor = (ruler: Ruler, wanted: bigint | undefined) => {
      const { first, last } = ruler.limits;
      ruler.placeAt(first < -mostCells ? clamp(BigInt(-usualCells / 2), ruler.limits) : first, 0);
      const all = Number(last - ruler.base + 1n);
      const toCell = Number((wanted ?? 0n) - ruler.base) * 1.1 + 2;
      const usual = this.isFolded && ruler === this.y ? 2 : usualCells;
      const isWhole = all <= (this.isFolded && ruler === this.x ? Infinity : mostCells / 3);
      return ruler.length / (isWhole ? all : Math.max(usual, toCell <= mostCells ? toCell : 0));
    };
    this.scale = Math.min(scaleFor(this.x, cell?.x), scaleFor(this.y, cell?.y), largestCell * 0.75);
    if (this.scale > 4) this.scale = Math.floor(this.scale); // So that all cells are alike.
    this.settle();
  }

  centreOn(cell: Cell): void {
    this.scale = Math.max(this.scale, 16);
    this.x.placeAt(cell.x, (this.x.length - this.scale) / 2);
    this.y.placeAt(cell.y, (this.y.length - this.scale) / 2);
    this.settle();
  }

  reveal(cell: Cell): void {
    this.x.reveal(cell.x);
    this.y.reveal(cell.y);
    this.settle();
  }

  private settle(): void {
    this.x.keepWithinLimits();
    this.y.keepWithinLimits();
  }
}
