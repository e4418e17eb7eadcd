// Draws the cells, the marks of a game in progress, and the axes.
import { inkOn, palette } from "./palette";
import { floorDivide, type Cell, type Plane, type Span } from "./plane";
import type { Shading } from "./shading";
import type { Viewport } from "./viewport";

export interface Marks {
  pieces: Cell[];
  moves: Cell[];
  trail: Cell[];
  /** Where an arrow from the piece leads. */
  target?: Cell | undefined;
  cursor?: Cell | undefined;
}

/** The least of 1, 2, 5, 10, 20, … that is at least `number`. */
function roundUp(number: number): bigint {
  for (let power = 1n; ; power *= 10n) {
    const round = [power, 2n * power, 5n * power].find((candidate) => candidate >= number);
    if (round) return round;
  }
}

/** Exact, unless its last digits are too many to matter to the eye. */
function tickText(value: bigint): string {
  const [, digits = "", zeros = ""] = /^(.*?[1-9])(0{5,})$/.exec(String(value)) ?? [];
  const text = zeros ? `${digits}e${zeros.length}` : String(value);
  return text.length > 8 ? `…${text.slice(-6)}` : text;
}

export class Painter {
  /** The top left of the area where cells are drawn. */
  left = 0;
  top = 0;
  private readonly pen: CanvasRenderingContext2D;
  private em = 16;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly view: Viewport,
  ) {
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("this browser cannot draw");
    this.pen = pen;
  }

  /** Fits the canvas and the view to the room that the page gives. */
  measure(isFolded: boolean): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.canvas.width = width * devicePixelRatio;
    this.canvas.height = height * devicePixelRatio;
    this.em = parseFloat(getComputedStyle(this.canvas).fontSize);
    this.left = Math.round(this.em * (width < 30 * this.em ? 3 : 4));
    const labels = Math.round(this.em * 1.7);
    this.top = isFolded ? labels : 0;
    this.view.resize(width - this.left, height - labels);
  }

  paint(plane: Plane | undefined, shading: Shading | undefined, marks: Marks): void {
    const { pen, view } = this;
    pen.reset();
    if (!plane) return;
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(this.left, this.top);
    pen.textBaseline = "middle";
    this.paintAxes(plane);
    pen.beginPath();
    pen.rect(0, 0, view.x.length, view.y.length);
    pen.clip();
    const hasNumbers = view.scale >= 15 && (plane.isFolded || shading?.survey.value !== "outcome");
    if (shading) this.paintCells(shading);
    if (shading?.survey.side === 1n && hasNumbers) this.labelCells(shading);
    this.paintMarks(marks, hasNumbers);
  }

  private setFont(size: number, weight = 400): void {
    this.pen.font = `${weight} ${size}px system-ui, sans-serif`;
  }

  private paintAxes(plane: Plane): void {
    const { pen, view, em } = this;
    const ticks = ({ first, last }: Span, gap: number) => {
      const step = roundUp(gap / view.scale);
      const all: bigint[] = [];
      for (let tick = -floorDivide(-first, step) * step; tick <= last; tick += step) all.push(tick);
      return all;
    };
    const [x, y] = [view.x.span(), view.y.span()];
    const lastColumn = Math.min(view.x.length, view.x.pixelOf(x.last + 1n));
    const lastRow = Math.min(view.y.length, view.y.pixelOf(y.last + 1n));
    const line = view.vertical(-0.95 * em);
    const nameOf = (name: string) => (name.length > 6 ? `${name.slice(0, 5)}…` : name);
    const [across, up] = plane.isFolded
      ? ["", nameOf(plane.slice.across)]
      : plane.slice.names.map(nameOf);
    pen.fillStyle = palette().text;
    pen.textAlign = "right";
    this.setFont(em, 700);
    pen.fillText(across ?? "", lastColumn, line);
    pen.fillText(up ?? "", -0.5 * em, plane.isFolded ? line : view.vertical(lastRow - 0.6 * em));
    const widthOfName = across ? pen.measureText(across).width + 1.2 * em : 0;

    this.setFont(0.8 * em);
    for (const tick of ticks(y, 1.5 * em)) {
      const [, top] = view.centreOf({ x: 0n, y: tick });
      const along = view.vertical(top);
      const text = tickText(plane.isFolded ? tick * plane.rowLength : tick);
      if (along < 0 || along > lastRow - (plane.isFolded ? 0 : 1.6 * em)) continue;
      pen.fillText(text, -0.5 * em, top, this.left - 0.6 * em);
    }
    pen.textAlign = "center";
    const letters = Math.min(String(x.last).length, 8) + (plane.isFolded ? 2.5 : 1.5);
    for (const tick of ticks(x, letters * 0.5 * em)) {
      const [left] = view.centreOf({ x: tick, y: 0n });
      if (left < 0 || left > lastColumn - widthOfName) continue;
      pen.fillText((plane.isFolded ? "+" : "") + tickText(tick), left, line);
    }
  }

  private paintCells(shading: Shading): void {
    const { pen, view } = this;
    const { survey } = shading;
    const block = Number(survey.side) * view.scale;
    const top = view.vertical(view.y.pixelOf(survey.y.first));
    const direction = view.vertical(1) - view.vertical(0);
    pen.save();
    pen.translate(view.x.pixelOf(survey.x.first), top);
    pen.scale(block, block * direction);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(shading.image, 0, 0);
    pen.restore();
    if (view.scale < 7) return;

    const [x, y] = [view.x.span(), view.y.span()];
    const gap = view.scale < 14 ? 1 : 2;
    pen.fillStyle = palette().paper;
    for (let column = x.first; column <= x.last + 1n; ++column) {
      pen.fillRect(Math.round(view.x.pixelOf(column) - gap / 2), 0, gap, view.y.length);
    }
    for (let row = y.first; row <= y.last + 1n; ++row) {
      pen.fillRect(0, Math.round(view.vertical(view.y.pixelOf(row)) - gap / 2), view.x.length, gap);
    }
  }

  /** Each cell shows its value, or in a folded plot of outcomes its position. */
  private labelCells(shading: Shading): void {
    const { pen, view } = this;
    const { survey } = shading;
    const [x, y] = [view.x.span(), view.y.span()];
    pen.textAlign = "center";
    this.setFont(Math.min(Math.max(view.scale * 0.46, 9.5), 1.1 * this.em), 500);
    for (let row = y.first; row <= y.last; ++row) {
      for (let column = x.first; column <= x.last; ++column) {
        const cell = { x: column, y: row };
        const block = survey.blockAt(cell) ?? -1;
        const colour = block >= 0 && shading.colourOf(block);
        if (!colour || (survey.value !== "outcome" && survey.count("value", block) === 0)) continue;
        const text = String(
          survey.value === "outcome"
            ? row * survey.plane.rowLength + column
            : survey.extreme(block),
        );
        if (pen.measureText(text).width > 1.15 * view.scale || text.length > 15) continue;
        pen.fillStyle = inkOn(colour);
        pen.fillText(text, ...view.centreOf(cell), view.scale - 3);
      }
    }
  }

  /** Each mark has an edge of the paper's colour, so that it shows on any cell. */
  private outline(width: number, trace: () => void, colour = palette().mark): void {
    const { pen } = this;
    pen.beginPath();
    trace();
    pen.lineJoin = pen.lineCap = "round";
    pen.strokeStyle = palette().paper;
    pen.lineWidth = width + 2.5;
    pen.stroke();
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke();
  }

  private paintMarks({ pieces, moves, trail, target, cursor }: Marks, hasNumbers: boolean): void {
    const { pen, view } = this;
    const size = Math.max(view.scale, 12);
    const width = Math.min(Math.max(size / 10, 2), 4);
    const ring = (cell: Cell, radius: number) => {
      const [left, top] = view.centreOf(cell);
      pen.moveTo(left + radius, top);
      pen.arc(left, top, radius, 0, 2 * Math.PI);
    };
    const frame = (cell: Cell, side: number) => {
      const [left, top] = view.centreOf(cell);
      pen.roundRect(left - side / 2, top - side / 2, side, side, side / 6);
    };
    pen.setLineDash([1, 2.5 * width]);
    this.outline(width, () => {
      for (const cell of trail) pen.lineTo(...view.centreOf(cell));
    });
    pen.setLineDash([]);
    const [piece] = pieces;
    if (piece && target && pieces.length === 1) this.paintArrow(piece, target, size, width);
    // A dot is easier to see, but would hide a number.
    this.outline(view.scale < 10 ? 1 : width * 0.8, () => {
      for (const cell of moves) {
        if (hasNumbers) frame(cell, view.scale * 0.8);
        else ring(cell, view.scale * 0.14);
      }
    });
    if (!hasNumbers) {
      pen.fillStyle = palette().mark;
      pen.fill();
    }
    this.outline(width * 1.6, () => {
      for (const cell of pieces) ring(cell, size * 0.42);
    });
    if (!cursor) return;
    this.outline(
      2,
      () => {
        frame(cursor, size);
      },
      palette().text,
    );
  }

  private paintArrow(from: Cell, to: Cell, size: number, width: number): void {
    const { pen, view } = this;
    const [[left, top], [right, bottom]] = [view.centreOf(from), view.centreOf(to)];
    const length = Math.hypot(right - left, bottom - top) - size * 0.22;
    if (length < size * 0.5) return;
    const head = Math.min(size * 0.32, 14);
    pen.save();
    pen.translate(left, top);
    pen.rotate(Math.atan2(bottom - top, right - left));
    this.outline(width, () => {
      pen.moveTo(size * 0.42, 0);
      pen.lineTo(length, 0);
      pen.moveTo(length - head, -head * 0.7);
      pen.lineTo(length, 0);
      pen.lineTo(length - head, head * 0.7);
    });
    pen.restore();
  }
}
