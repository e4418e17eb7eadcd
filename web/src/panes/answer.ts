import { Activity } from "../activity";
import { button, element, make } from "../dom";
import { playerName, queryOf, type Setting } from "../setting";
import { Failure, sentence } from "../solver/failure";
import type { Answer, Ask } from "../solver/protocol";

const measures = { turns: "Turns", grundy: "Grundy value" };
type Measure = keyof typeof measures;

/** Turns and Grundy values can cost far more than the winner, so at first they get a short try. */
const briefSeconds = 1;

/** The coordinates that lack a value. With none at all, the rules' start is meant. */
function emptyFields({ game, parts }: Setting): string[] {
  const names = game.coordinates.map(({ name }) => name);
  const empty = parts.flatMap((part) => names.filter((name) => !part.get(name)?.trim()));
  const isStart = game.hasStart && parts.length === 1 && empty.length === names.length;
  return isStart ? [] : [...new Set(empty)];
}

/** Who wins from the position in the fields, and how. */
export class AnswerPane {
  private readonly activity = new Activity(element("answer"), element("answer-activity"));
  private readonly verdict = element("verdict");
  private readonly facts = element("facts");

  constructor(private readonly onAnswer: (answer: Answer | undefined) => void) {}

  cancel(): void {
    this.activity.cancel();
  }

  solve(setting: Setting, patientFor?: Measure): void {
    this.activity.run("Solving", async (ask) => {
      this.verdict.classList.add("stale");
      this.facts.replaceChildren();
      this.onAnswer(undefined);
      const missing = emptyFields(setting);
      if (missing.length > 0) {
        this.verdict.className = "";
        this.verdict.replaceChildren(`Give a value for ${missing.join(", ")}.`);
        return;
      }
      const answer = await ask("solve", queryOf(setting)).finally(() => {
        this.verdict.replaceChildren();
      });
      this.show(setting, answer);
      if (answer.outcome === "unknown" || setting.game.hasScores) return;
      await this.measure(ask, setting, "turns", patientFor);
      if (setting.game.hasGrundy) await this.measure(ask, setting, "grundy", patientFor);
    });
  }

  private show(setting: Setting, answer: Answer): void {
    const { outcome, winner, move, position, score } = answer;
    const mover = playerName(setting, setting.player);
    const headline = {
      win: `${winner} wins`,
      lose: `${winner} wins`,
      draw: "A draw",
      unknown: "Unknown",
    };
    const moving =
      move && `${outcome === "win" ? "by" : `which ${mover} holds by`} moving to ${move.text}`;
    const how = {
      win: moving ?? `as the game is over at ${position.text}`,
      lose: `as ${mover}, to move at ${position.text}, has no way to win or draw`,
      draw: moving ?? `as the game is over at ${position.text}`,
      unknown: sentence(answer.shortfall),
    };
    this.verdict.className = outcome;
    this.verdict.replaceChildren(
      make("strong", {}, headline[outcome]),
      " ",
      make("span", {}, how[outcome]),
    );
    if (score !== undefined) this.addFact(`Score for ${mover}`, score);
    if (outcome === "lose" && move) this.addFact("Best move", move.text);
    this.onAnswer(answer);
  }

  private async measure(ask: Ask, setting: Setting, also: Measure, patientFor?: Measure) {
    const limit = also === patientFor ? {} : { seconds: briefSeconds };
    const answer = await ask("solve", { ...queryOf(setting), also, ...limit }).catch(
      (error: unknown) => {
        if (error instanceof Failure) return { unknown: [also], shortfall: error.message };
        throw error;
      },
    );
    if ("outcome" in answer && answer.outcome !== "unknown" && !answer.unknown.includes(also)) {
      // With the turns comes a move that is also the fastest.
      if (also === "turns") this.show(setting, answer);
      this.addFact(
        measures[also],
        answer[also] ?? make("small", {}, "none, as play can go on for ever"),
      );
    } else if (also === patientFor) {
      this.addFact(measures[also], make("small", {}, `Unknown. ${sentence(answer.shortfall)}`));
    } else {
      const persist = () => {
        this.solve(setting, also);
      };
      this.addFact(measures[also], button("Look for longer", persist, "link"));
    }
  }

  private addFact(name: string, value: Node | string): void {
    this.facts.append(make("div", {}, make("dt", {}, name), make("dd", {}, value)));
  }
}
