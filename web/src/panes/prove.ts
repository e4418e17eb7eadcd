import { Activity } from "../activity";
import { button, byId, element, fillSelect, make } from "../dom";
import { announce, download } from "../handover";
import { wordsOf, type Setting } from "../setting";
import { sentence } from "../solver/failure";
import type { Claim, Declaration, Jobs, Proof, Value } from "../solver/protocol";
import { fileName, type Work } from "../work";
import { programView } from "./program";

const claimParts = ["lose", "draw", "grundy"] as const;
const longerSeconds = 300;

type Request = Jobs["prove"][0];

/** One with a default is proved at the value in its field. */
function canBeSymbolic({ isList, defaultValue }: Declaration): boolean {
  return !isList && !defaultValue;
}

function headline({ status, scope, method, region }: Proof): (Node | string)[] {
  const [word = "", rest = ""] = {
    proved: ["Proved", ` for ${scope} (${method})`],
    refuted: ["Refuted"],
    checked: ["Not proved", `, only checked for ${region}`],
    unknown: ["Not proved"],
    rejected: ["Not proved"],
  }[status];
  return [make("strong", { className: `badge ${status}` }, word), rest];
}

/** A line that wraps goes on below its own indent. */
function hanging(text: string): HTMLElement[] {
  return text.split(/^/m).map((line) => {
    const block = make("span", {}, line);
    block.style.setProperty("--indent", `${line.length - line.trimStart().length + 4}ch`);
    return block;
  });
}

/** Finds and proves the formula, or tests the user's. */
export class ProvePane {
  private readonly activity = new Activity(element("prove"), element("prove-activity"));
  private readonly value = byId("prove-value", HTMLSelectElement);
  private readonly forAll = byId("prove-all", HTMLInputElement);
  private readonly result = element("proof");
  private current: { setting: Setting; work: Work } | undefined;
  private subject = "";
  private isOfClaim = false;

  constructor(
    onEdit: () => void,
    private readonly visit: (values: Map<string, string>) => void,
  ) {
    for (const part of claimParts) {
      const input = byId(`claim-${part}`, HTMLInputElement);
      input.oninput = () => {
        if (this.current) this.current.work[part] = input.value;
        this.arrange();
        onEdit();
      };
    }
    this.value.onchange = this.forAll.onchange = () => {
      this.arrange();
    };
    element("find-formula").onclick = () => {
      this.prove();
    };
    element("claim").onsubmit = (event) => {
      event.preventDefault();
      const claim = this.claim();
      if (Object.values(claim).some(Boolean)) this.prove(claim);
      else this.askForClaim();
    };
  }

  show(setting: Setting, work: Work): void {
    const { hasGrundy, hasScores, parameters } = setting.game;
    // No method of proof takes scores.
    element("prove").hidden = hasScores;
    const values = [["outcome", "who wins"], ...(hasGrundy ? [["grundy", "Grundy values"]] : [])];
    const isNew = work !== this.current?.work;
    fillSelect(this.value, values, isNew ? (work.grundy ? "grundy" : "") : this.value.value);
    this.current = { setting, work };
    for (const part of claimParts) byId(`claim-${part}`, HTMLInputElement).value = work[part];
    const symbolic = parameters.filter(canBeSymbolic);
    element("prove-all-label").hidden = symbolic.length === 0;
    element("prove-all-names").textContent = symbolic.map(({ name }) => name).join(", ");
    this.arrange();
  }

  cancel(): void {
    this.activity.cancel();
  }

  /** A result stays for as long as it is about the same thing. */
  private arrange(): void {
    element("claim").dataset.value = this.value.value;
    if (this.subjectNow() === this.subject) return;
    this.activity.cancel();
    this.result.replaceChildren();
  }

  private subjectNow(): string {
    return JSON.stringify([this.request(), this.isOfClaim && this.claim()]);
  }

  private request(): Request | undefined {
    if (!this.current) return undefined;
    const { rules, game, parameters } = this.current.setting;
    const fixed = game.parameters.filter((one) => !this.forAll.checked || !canBeSymbolic(one));
    return { rules, fixed: wordsOf(fixed, parameters), value: this.value.value as Value };
  }

  private claim(): Claim {
    const text = (part: keyof Claim) => this.current?.work[part].trim() ?? "";
    if (this.value.value === "grundy") return { grundy: text("grundy") };
    return text("draw")
      ? { lose: text("lose") || "0", draw: text("draw") }
      : { lose: text("lose") };
  }

  private askForClaim(): void {
    element(this.value.value === "grundy" ? "claim-grundy" : "claim-lose").focus();
    announce("Type a claim first: an expression, as in the rules.");
  }

  private prove(claim?: Claim, seconds?: number): void {
    const request = this.request();
    if (!request) return;
    this.isOfClaim = claim !== undefined;
    this.subject = this.subjectNow();
    this.result.replaceChildren();
    this.activity.run(claim ? "Testing" : "Proving", async (ask) => {
      const proof = await ask("prove", {
        ...request,
        ...(claim && { claim }),
        ...(seconds && { seconds }),
      });
      const actions = this.actionsFor(proof, request);
      if (!seconds && (proof.status === "checked" || proof.status === "unknown")) {
        const persist = () => {
          this.prove(claim, longerSeconds);
        };
        actions.push(button(`Try for ${longerSeconds / 60} minutes`, persist));
      }
      this.result.replaceChildren(
        make("p", {}, ...headline(proof)),
        make(
          "pre",
          { className: "statement", tabIndex: 0, role: "region", ariaLabel: "Statement" },
          ...hanging(proof.statement),
        ),
        ...(proof.note ? [make("pre", { className: "note" }, sentence(proof.note))] : []),
        make("div", { className: "row" }, ...actions),
      );
      this.result.scrollIntoView({ block: "nearest" });
    });
  }

  private actionsFor({ certificate, counterexample }: Proof, request: Request): HTMLElement[] {
    const work = this.current?.work;
    if (counterexample.length > 0) {
      const visit = () => {
        this.visit(new Map(counterexample.map(({ name, value }) => [name, value])));
      };
      return [button("Go to the counterexample", visit)];
    }
    if (certificate === undefined || !work) return [];
    const save = () => {
      download(fileName(work, "json"), certificate);
    };
    const write = button("Write it as C++", () => {
      this.activity.run("Writing", async (ask) => {
        const view = programView(await ask("export", request), fileName(work, "cpp"));
        this.result.append(view);
        write.remove();
        view.querySelector("button")?.focus();
      });
    });
    return [button("Download the certificate", save), write];
  }
}
