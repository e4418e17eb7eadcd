import { Activity } from "../activity";
import { byId, debounced, element, make } from "../dom";
import type { Board } from "../panes/play";
import { Failure } from "../solver/failure";
import type { Ask, Value } from "../solver/protocol";
import { listen, type Gestures, type Point } from "./gestures";
import { Painter } from "./painter";
import { clamp, floorDivide, Plane, type Cell, type Slice, type Span } from "./plane";
import { Shading } from "./shading";
import { Survey } from "./survey";
import { Viewport } from "./viewport";
import { cellText, legendFor } from "./words";

/** In pixels: the least side of a block, and how far beyond the view the solver is asked. */
const smallestBlock = 2;
const margin = 48;

export interface Picked {
  /** The value of each axis there. */
  cell(values: Map<string, bigint>, slice: Slice): void;
  cancel(): void;
}

/** The picture of a slice, which asks the solver for whatever comes into view. */
export class Plot implements Gestures {
  private readonly canvas = byId("canvas", HTMLCanvasElement);
  private readonly activity = new Activity(element("plot"), element("plot-activity"));
  private readonly view = new Viewport();
  private readonly painter = new Painter(this.canvas, this.view);
  private plane: Plane | undefined;
  private value: Value = "outcome";
  private shading: Shading | undefined;
  private board: Board | undefined;
  private cursor: Cell | undefined;
  /** Until the user moves the view, it is fitted to each new position and size. */
  private isFitted = true;
  private isOpening = false;
  private frame = 0;

  constructor(private readonly picked: Picked) {
    listen(this.canvas, this);
    this.canvas.onblur = () => {
      this.pointAt(undefined);
    };
    this.canvas.onfocus = () => {
      if (this.canvas.matches(":focus-visible")) this.moveCursor(0, 0);
    };
    new ResizeObserver(() => {
      this.painter.measure(this.plane?.isFolded ?? false);
      if (this.isFitted) this.view.reset(this.piece());
      this.paint();
      this.viewChanged();
    }).observe(this.canvas);
  }

  stop(): void {
    this.activity.cancel();
  }

  clear(): void {
    this.stop();
    this.plane = undefined;
    this.use(undefined);
  }

  /** With `isNew`, the view also goes back to its start. */
  show(slice: Slice, value: Value, rowLength: bigint, isNew: boolean): void {
    this.isFitted ||= isNew;
    this.isOpening = true;
    this.activity.run("Drawing", async (ask) => {
      this.canvas.classList.add("stale");
      try {
        const extent = await ask("extent", { ...slice.query, axes: slice.widestAxes });
        this.plane = new Plane(slice, extent, rowLength);
        this.value = value;
        this.isOpening = false;
        this.painter.measure(this.plane.isFolded);
        this.view.use(this.plane);
        if (this.isFitted) this.view.reset(this.piece());
        if (isNew) this.use(undefined);
        this.paint();
        await this.survey(ask, this.plane);
      } catch (error) {
        // The old picture is not of these rules.
        if (error instanceof Failure) this.use(undefined);
        throw error;
      }
    });
  }

  mark(board: Board | undefined): void {
    this.board = board;
    const piece = this.piece();
    if (this.isFitted && piece && !this.view.shows(piece)) this.reset();
    this.paintSoon();
  }

  recolour(): void {
    this.use(this.shading?.survey);
  }

  findPiece(): void {
    const piece = this.piece();
    if (piece) this.view.centreOn(piece);
    this.moved();
  }

  pan(right: number, down: number): void {
    this.view.pan(right, down);
    this.moved();
  }

  zoom(factor: number, at?: Point): void {
    const [left, top] = at
      ? this.inView(at)
      : this.cursor
        ? this.view.centreOf(this.cursor)
        : this.centre();
    this.view.zoom(factor, left, top);
    this.moved();
  }

  reset(): void {
    this.view.reset(this.piece());
    this.isFitted = true;
    this.viewChanged();
  }

  hover(at: Point | undefined): void {
    const cell = at && this.view.cellAt(...this.inView(at));
    const [left, top] = at ? this.inView(at) : [-1, -1];
    this.pointAt(left >= 0 && top >= 0 && top <= this.view.y.length ? cell : undefined);
  }

  choose(at?: Point): void {
    if (at) this.hover(at);
    const values = this.cursor && this.plane?.valuesAt(this.cursor);
    if (values && this.plane) this.picked.cell(values, this.plane.slice);
  }

  moveCursor(right: number, down: number): void {
    const { plane, view } = this;
    if (!plane) return;
    const piece = this.piece();
    const from =
      this.cursor ?? (piece && view.shows(piece) ? piece : view.cellAt(1, view.vertical(1)));
    const side = this.side();
    const cell = {
      x: clamp(from.x + BigInt(right) * side, plane.x),
      y: clamp(from.y + BigInt(plane.isFolded ? down : -down) * side, plane.y),
    };
    if (!view.shows(cell)) {
      view.reveal(cell);
      this.moved();
    }
    this.pointAt(cell);
  }

  cancel(): void {
    this.picked.cancel();
  }

  /** The corner while it is in view, so that zooming out keeps it. Else the middle. */
  private centre(): [number, number] {
    const { x, y } = this.view;
    const middle = (ruler: typeof x) =>
      ruler.span().first === ruler.limits.first ? 0 : ruler.length / 2;
    return [middle(x), this.view.vertical(middle(y))];
  }

  private inView({ left, top }: Point): [number, number] {
    return [left - this.painter.left, top - this.painter.top];
  }

  private piece(): Cell | undefined {
    return this.board && this.plane?.cellsOf(this.board.position)[0];
  }

  /** The cells along a block's side, which is a power of two so that small zooms keep it. */
  private side(): bigint {
    if (this.plane?.isFolded) return 1n;
    return 1n << BigInt(Math.max(0, Math.ceil(Math.log2(smallestBlock / this.view.scale))));
  }

  private moved(): void {
    this.isFitted = false;
    this.viewChanged();
  }

  private viewChanged(): void {
    this.paintSoon();
    this.surveySoon();
  }

  private readonly surveySoon = debounced(60, () => {
    const { plane, view } = this;
    if (!plane || this.isOpening) return;
    const had = this.shading?.survey;
    if (
      had?.plane === plane &&
      had.side === this.side() &&
      had.covers(view.x.span(), view.y.span())
    ) {
      this.activity.cancel();
    } else {
      this.activity.run("Drawing", (ask) => this.survey(ask, plane));
    }
  });

  private async survey(ask: Ask, plane: Plane): Promise<void> {
    const { view, value } = this;
    const side = this.side();
    const aligned = ({ first, last }: Span, { first: start }: Span): Span => ({
      first: start + floorDivide(first - start, side) * side,
      last: start + (floorDivide(last - start, side) + 1n) * side - 1n,
    });
    const axes = plane.axesOver(
      aligned(view.x.span(margin), plane.x),
      aligned(view.y.span(margin), plane.y),
    );
    const picture = await ask("picture", { ...plane.slice.query, axes, side: String(side), value });
    this.use(new Survey(plane, value, side, picture));
  }

  private use(survey: Survey | undefined): void {
    this.shading = survey && new Shading(survey);
    if (survey?.plane === this.plane) this.canvas.classList.remove("stale");
    element("legend").replaceChildren(...(this.shading ? legendFor(this.shading) : []));
    this.pointAt(this.cursor);
  }

  private pointAt(cell: Cell | undefined): void {
    this.cursor = cell && this.plane?.valuesAt(cell) && cell;
    const survey = this.shading?.survey;
    const words =
      this.cursor && survey?.plane === this.plane && survey && cellText(survey, this.cursor);
    const tip = element("tip");
    tip.replaceChildren(...(words ? [`${words[0]}: `, make("strong", {}, words[1])] : []));
    this.paintSoon();
    if (!this.cursor) return;
    const [left, top] = this.view.centreOf(this.cursor);
    const clearance = Math.max(this.view.scale, 12) / 2 + 8;
    const room = this.canvas.clientWidth - tip.offsetWidth;
    const above = this.painter.top + top - clearance - tip.offsetHeight;
    const x = Math.max(0, Math.min(this.painter.left + left - tip.offsetWidth / 2, room));
    tip.style.translate = `${x}px ${above >= 0 ? above : this.painter.top + top + clearance}px`;
  }

  private paintSoon(): void {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      this.paint();
    });
  }

  private paint(): void {
    const { plane, board } = this;
    const single = (positions: Board["moves"]) =>
      positions.flatMap((one) => (one.parts.length === 1 ? (plane?.cellsOf(one) ?? []) : []));
    const isOnePart = board?.position.parts.length === 1;
    this.painter.paint(plane, this.shading, {
      pieces: (board && plane?.cellsOf(board.position)) ?? [],
      moves: isOnePart ? single(board.moves) : [],
      trail: single(board?.trail ?? []),
      target: isOnePart && board.hint ? single([board.hint])[0] : undefined,
      cursor: this.cursor,
    });
  }
}
