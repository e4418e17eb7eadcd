import { Activity } from "../activity";
import { button, byId, element, make } from "../dom";
import { Failure } from "../solver/failure";
import { fileName, type Work } from "../work";
import { programView } from "./program";

/** For rules with a judge's format: its output for an input, and a whole solution. */
export class ProblemPane {
  private readonly pane = element("problem");
  private readonly activity = new Activity(this.pane, element("problem-activity"));
  private readonly input = byId("problem-input", HTMLTextAreaElement);
  private readonly result = element("problem-result");
  private work: Work | undefined;
  private rules = "";

  constructor(onEdit: () => void) {
    this.input.oninput = () => {
      if (this.work) this.work.input = this.input.value;
      this.clear();
      onEdit();
    };
    element("judge").onclick = () => {
      this.clear();
      this.activity.run("Solving", async (ask) => {
        const output = await ask("judge", { rules: this.rules, input: this.input.value });
        const properties = {
          className: "listing",
          tabIndex: 0,
          role: "region",
          ariaLabel: "Output",
        };
        this.result.replaceChildren(make("pre", properties, output));
      });
    };
    element("export").onclick = () => {
      this.write(false);
    };
  }

  show(isProblem: boolean, work: Work): void {
    this.pane.hidden = !isProblem;
    if (work !== this.work || work.rules !== this.rules) this.clear();
    if (work !== this.work) this.input.value = work.input;
    this.work = work;
    this.rules = work.rules;
  }

  cancel(): void {
    this.activity.cancel();
  }

  /** With `small`, also a search that cannot reach the problem's limits. */
  private write(small: boolean): void {
    this.clear();
    this.activity.run("Writing", async (ask) => {
      try {
        const program = await ask("exportProblem", { rules: this.rules, small });
        if (this.work) this.result.append(programView(program, fileName(this.work, "cpp")));
      } catch (error) {
        if (!small && error instanceof Failure && error.fault.kind === "limit") {
          this.result.append(button("Write one for small inputs", () => this.write(true)));
        }
        throw error;
      }
    });
  }

  private clear(): void {
    this.activity.cancel();
    this.result.replaceChildren();
  }
}
