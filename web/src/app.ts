import { Activity } from "./activity";
import { button, debounced, element } from "./dom";
import { Editor } from "./editor/editor";
import { Examples } from "./examples";
import { announce } from "./handover";
import { AnswerPane } from "./panes/answer";
import { Fields } from "./panes/fields";
import { PlayPane, type Board } from "./panes/play";
import { PlotPane } from "./panes/plot";
import { ProblemPane } from "./panes/problem";
import { ProvePane } from "./panes/prove";
import type { Slice } from "./plot/plane";
import type { Setting } from "./setting";
import { Failure } from "./solver/failure";
import type { Description, Example } from "./solver/protocol";
import { keep } from "./storage";
import { fromText, toText, type Work } from "./work";

/** In milliseconds after the last key. */
const typingPause = 200;

/** Passes each change on: from the rules to the fields, and from both to the panes. */
export class App {
  work = fromText("");
  /** None until the rules as they now stand have been read. */
  private game: Description | undefined;
  private boards: { answer?: Board | undefined; play?: Board | undefined } = {};

  private readonly save = () => {
    if (keep("work", toText(this.work))) return;
    const lost = keep("work", toText({ ...this.work, input: "" }))
      ? "so long an input"
      : "your work";
    announce(`This browser will not keep ${lost}.`);
  };
  private readonly reading = new Activity(element("rules"), element("rules-activity"));
  private readonly editor = new Editor((rules) => {
    this.work.rules = rules;
    this.game = undefined;
    this.reading.cancel();
    this.fade(true);
    this.save();
    this.readSoon();
  });
  private readonly fields = new Fields(() => {
    this.save();
    this.askSoon();
  });
  private readonly answer = new AnswerPane((answer) => {
    const { player } = this;
    this.mark({ answer: answer && { ...answer, player, moves: [], trail: [], hint: answer.move } });
  });
  private readonly play = new PlayPane((play) => {
    this.mark({ play });
  });
  readonly plot = new PlotPane(
    {
      cell: (values, slice) => {
        this.pick(values, slice);
      },
      cancel: () => {
        this.play.end();
      },
    },
    this.save,
  );
  private readonly prove = new ProvePane(this.save, (values) => {
    this.goTo(values);
  });
  private readonly problem = new ProblemPane(this.save);
  readonly examples: Examples;

  constructor(catalogue: Example[]) {
    this.examples = new Examples(catalogue, (work) => {
      this.open(work);
    });
  }

  open(work: Work): void {
    if (work.rules !== this.work.rules) this.examples.setAside(this.work);
    this.work = work;
    this.game = undefined;
    this.fade(true);
    this.editor.load(work.rules);
    this.save();
    this.read();
  }

  private get player(): 1 | 2 {
    return this.work.player === "2" && this.game?.dependsOnPlayer ? 2 : 1;
  }

  private readonly readSoon = debounced(typingPause, () => {
    this.read();
  });
  private readonly askSoon = debounced(typingPause, () => {
    this.ask();
  });

  private read(): void {
    this.examples.show(this.work);
    this.reading.run("Reading", async (ask) => {
      try {
        this.game = await ask("describe", { rules: this.work.rules });
      } catch (error) {
        if (!this.game) this.setUsable(false);
        if (!(error instanceof Failure) || error.fault.kind !== "input") throw error;
        this.editor.showRemarks([error.fault.message]);
        return;
      }
      this.editor.showRemarks(this.game.warnings);
      this.fields.show(this.game, this.work);
      this.setUsable(true);
      this.ask();
    });
  }

  /** What was found for earlier rules stays in sight, but cannot be used. */
  private fade(isFaded: boolean): void {
    for (const pane of document.querySelectorAll<HTMLElement>(".needs-rules")) pane.inert = isFaded;
  }

  private setUsable(isUsable: boolean): void {
    this.fade(!isUsable);
    if (isUsable) return;
    // Their Stop buttons are now out of reach.
    this.play.show(undefined);
    for (const pane of [this.answer, this.plot, this.prove, this.problem]) pane.cancel();
  }

  private ask(): void {
    const { work, game } = this;
    if (!game) return;
    const setting: Setting = {
      rules: work.rules,
      game,
      parameters: new Map(work.parameters),
      parts: work.parts.map((part) => new Map(part)),
      player: this.player,
    };
    this.answer.solve(setting);
    this.play.show(setting);
    this.plot.show(setting, work);
    this.prove.show(setting, work);
    this.problem.show(game.isProblem, work);
  }

  private mark(change: App["boards"]): void {
    this.boards = { ...this.boards, ...change };
    this.plot.mark(this.boards.play ?? this.boards.answer);
  }

  /** Puts these values of parameters and coordinates into the fields. */
  private goTo(values: Map<string, string>): void {
    const { work, game } = this;
    if (!game) return;
    work.parameters = new Map([...work.parameters, ...values]);
    work.parts = [new Map([...(work.parts[0] ?? []), ...values])];
    work.player = values.get("player") ?? work.player;
    this.fields.show(game, work);
    this.save();
    this.ask();
  }

  /** A cell is a move in a game that is going on, and otherwise the start of one. */
  private pick(axes: Map<string, bigint>, slice: Slice): void {
    const values = new Map(slice.here);
    for (const [name, value] of axes) values.set(name, String(value));
    const start = () => {
      this.goTo(values);
      this.play.start(true);
    };
    const { coordinates, parameters } = slice.setting.game;
    const isSameGame = parameters.every(({ name }) => values.get(name) === slice.here.get(name));
    if (this.play.isGoingOn && isSameGame) {
      const target = `(${coordinates.map(({ name }) => values.get(name)).join(", ")})`;
      this.play.move(target, button(`Start from ${target} instead`, start, "link"));
    } else {
      start();
    }
  }
}
