import { byId, fillSelect } from "./dom";
import type { Example } from "./solver/protocol";
import { keep, recall } from "./storage";
import { fromText, toText, withShortInput, type Work } from "./work";

/** Starts the value of an option that holds a draft. No game's name does. */
const draftMark = "*";
const mostDrafts = 10;

/** The latest first. A work's text has no line break. */
function drafts(): string[] {
  return recall("drafts")?.split("\n") ?? [];
}

function labelOf(draft: string): string {
  return `Earlier: ${fromText(draft).rules.trim().replace(/\s+/g, " ").slice(0, 40)}`;
}

/** The catalogue, and the user's own earlier rules, which choosing another game must not lose. */
export class Examples {
  private readonly select = byId("examples", HTMLSelectElement);
  private readonly featured = [...document.querySelectorAll<HTMLElement>("[data-example]")];

  constructor(
    private readonly catalogue: Example[],
    onChoice: (work: Work) => void,
  ) {
    this.select.onchange = () => {
      const name = this.select.value;
      onChoice(name.startsWith(draftMark) ? fromText(name.slice(1)) : this.workFor(name));
    };
    for (const button of this.featured) {
      button.onclick = () => {
        onChoice(this.workFor(button.dataset.example ?? ""));
      };
    }
  }

  workFor(name: string): Work {
    const query = this.featured.find(({ dataset }) => dataset.example === name)?.dataset.query;
    const rules = this.catalogue.find((example) => example.name === name)?.rules ?? "";
    return { ...fromText(query ?? ""), name, rules: rules.trimEnd() };
  }

  /** Call it before `work` is replaced. */
  setAside(work: Work): void {
    if (work.rules.trim() === "" || this.nameOf(work) !== "") return;
    const others = drafts().filter((draft) => fromText(draft).rules !== work.rules);
    keep("drafts", [toText(withShortInput(work)), ...others].slice(0, mostDrafts).join("\n"));
  }

  show(work: Work): void {
    const name = this.nameOf(work);
    const options = [
      ["", name === "" ? "Your rules" : "More games…"],
      ...drafts().map((draft) => [draftMark + draft, labelOf(draft)]),
      ...this.catalogue.map((example) => [example.name]),
    ];
    const isFeatured = this.featured.some(({ dataset }) => dataset.example === name);
    fillSelect(this.select, options, name);
    if (isFeatured && document.activeElement !== this.select) this.select.value = "";
    this.select.options[0]?.toggleAttribute("disabled", true);
    for (const button of this.featured)
      button.ariaPressed = String(button.dataset.example === name);
  }

  private nameOf(work: Work): string {
    return this.catalogue.find(({ rules }) => rules.trim() === work.rules.trim())?.name ?? "";
  }
}
