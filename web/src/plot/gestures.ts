// The mouse, fingers and keys, as what they mean for the plot. Points count from the canvas's corner.

export interface Point {
  left: number;
  top: number;
}

export interface Gestures {
  pan(right: number, down: number): void;
  zoom(factor: number, at?: Point): void;
  hover(at: Point | undefined): void;
  /** With no point, at the cursor. */
  choose(at?: Point): void;
  moveCursor(right: number, down: number): void;
  reset(): void;
  cancel(): void;
}

/** In pixels. A press that wanders less than this is a click. */
const slack = 5;

const distance = (a: Point, b: Point) => Math.hypot(a.left - b.left, a.top - b.top);

function listenToPointers(canvas: HTMLElement, on: Gestures): void {
  const pointers = new Map<number, Point>();
  let pressedAt: Point | undefined;
  const pointOf = (event: MouseEvent) => ({ left: event.offsetX, top: event.offsetY });

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pressedAt = pointers.size === 0 ? pointOf(event) : undefined;
    pointers.set(event.pointerId, pointOf(event));
  };
  canvas.onpointermove = (event) => {
    const now = pointOf(event);
    const before = pointers.get(event.pointerId);
    if (!before) on.hover(now);
    if (!before || (pressedAt && distance(pressedAt, now) < slack)) return;
    pressedAt = undefined;
    pointers.set(event.pointerId, now);
    on.hover(undefined);
    const other = [...pointers.values()].find((point) => point !== now);
    if (other) on.zoom(distance(now, other) / Math.max(distance(before, other), 1), other);
    else on.pan(now.left - before.left, now.top - before.top);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (pressedAt && event.type === "pointerup") on.choose(pressedAt);
    pressedAt = undefined;
  };
  canvas.onpointerleave = () => {
    on.hover(undefined);
  };
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small steps with Ctrl.
    on.zoom(2 ** (-pixels / (event.ctrlKey ? 100 : 300)), pointOf(event));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

function listenToKeys(canvas: HTMLElement, on: Gestures): void {
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = event.shiftKey ? 10 : 1;
    switch (event.key) {
      case "ArrowLeft":
        on.moveCursor(-step, 0);
        break;
      case "ArrowRight":
        on.moveCursor(step, 0);
        break;
      case "ArrowUp":
        on.moveCursor(0, -step);
        break;
      case "ArrowDown":
        on.moveCursor(0, step);
        break;
      case "+":
      case "=":
        on.zoom(2);
        break;
      case "-":
        on.zoom(1 / 2);
        break;
      case "0":
        on.reset();
        break;
      case "Enter":
      case " ":
        on.choose();
        break;
      case "Escape":
        on.cancel();
        break;
      default:
        return;
    }
    event.preventDefault();
  };
}

export function listen(canvas: HTMLElement, on: Gestures): void {
  listenToPointers(canvas, on);
  listenToKeys(canvas, on);
}
