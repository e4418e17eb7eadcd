import { byId, element, fillSelect } from "../dom";
import { Slice } from "../plot/plane";
import { Plot, type Picked } from "../plot/plot";
import { valueNames } from "../plot/words";
import type { Setting } from "../setting";
import type { Value } from "../solver/protocol";
import type { Work } from "../work";
import type { Board } from "./play";

/** Chooses what the plot shows: the value, the axes, and the slice through the position at hand. */
export class PlotPane {
  readonly plot: Plot;
  private readonly pane = element("plot");
  private readonly selects = {
    value: byId("plot-value", HTMLSelectElement),
    across: byId("plot-across", HTMLSelectElement),
    up: byId("plot-up", HTMLSelectElement),
  };
  private readonly rowLength = byId("plot-row", HTMLInputElement);
  private current: { setting: Setting; work: Work } | undefined;
  private board: Board | undefined;
  private shown = { view: "", content: "" };

  constructor(picked: Picked, onEdit: () => void) {
    this.plot = new Plot(picked);
    for (const key of ["value", "across", "up"] as const) {
      this.selects[key].onchange = () => {
        if (this.current) this.current.work[key] = this.selects[key].value;
        this.update();
        onEdit();
      };
    }
    this.rowLength.oninput = () => {
      if (this.rowLength.checkValidity()) this.update();
    };
    element("zoom-in").onclick = () => {
      this.plot.zoom(2);
    };
    element("zoom-out").onclick = () => {
      this.plot.zoom(1 / 2);
    };
    element("zoom-reset").onclick = () => {
      this.plot.reset();
    };
    element("find-piece").onclick = () => {
      this.plot.findPiece();
    };
  }

  show(setting: Setting, work: Work): void {
    if (work !== this.current?.work) this.shown = { view: "", content: "" };
    if (setting.rules !== this.current?.setting.rules) this.mark(undefined);
    this.current = { setting, work };
    this.board = undefined;
    this.update();
  }

  cancel(): void {
    this.plot.stop();
    this.shown.content = "";
  }

  mark(board: Board | undefined): void {
    this.board = board;
    this.plot.mark(board);
    if (board) this.update();
  }

  private update(): void {
    if (!this.current) return;
    const { setting, work } = this.current;
    const { game } = setting;
    this.pane.hidden = game.coordinates.some(({ isList }) => isList);
    if (this.pane.hidden) {
      this.plot.clear();
      this.shown = { view: "", content: "" };
      return;
    }
    const values = game.hasScores
      ? ["score", "outcome"]
      : ["outcome", "turns", ...(game.hasGrundy ? ["grundy"] : [])];
    const value = fillSelect(
      this.selects.value,
      values.map((key) => [key, valueNames[key as Value]]),
      work.value,
    );
    const [across, up] = this.chooseAxes(setting, work);
    element("plot-row-label").hidden = up !== "";
    const rowLength = BigInt(this.rowLength.checkValidity() ? this.rowLength.valueAsNumber : 20);

    const here = new Map([...setting.parameters, ...(setting.parts[0] ?? [])]);
    for (const [index, { name }] of game.coordinates.entries()) {
      const number = this.board?.position.parts[0]?.[index];
      if (number !== undefined) here.set(name, number);
    }
    const slice = new Slice(setting, here, across, up, this.board?.player ?? setting.player);
    const view = JSON.stringify([across, up, String(rowLength)]);
    const marked = slice.names.map((name) => setting.parameters.get(name));
    const content = JSON.stringify([view, value, slice.query, marked]);
    if (content !== this.shown.content)
      this.plot.show(slice, value as Value, rowLength, view !== this.shown.view);
    this.shown = { view, content };
  }

  /** By default two coordinates, or else one against the last parameter that the user must give. */
  private chooseAxes({ game }: Setting, work: Work): [string, string] {
    const parameters = game.parameters.filter(({ isList }) => !isList);
    const names = [...game.coordinates, ...parameters].map(({ name }) => name);
    const across = fillSelect(
      this.selects.across,
      names.map((name) => [name]),
      work.across,
    );
    const others = names.filter((name) => name !== across);
    const usual =
      game.coordinates.find(({ name }) => name !== across) ??
      parameters.findLast(({ name, suggestion }) => name !== across && suggestion !== "");
    const wanted = [...others, "-"].includes(work.up) ? work.up : (usual?.name ?? "-");
    const up = fillSelect(
      this.selects.up,
      [...others.map((name) => [name]), ["-", "nothing"]],
      wanted,
    );
    element("plot-axes").hidden = names.length === 1;
    return [across, up === "-" ? "" : up];
  }
}
