import { button, element, fillSelect, make } from "../dom";
import type { Declaration, Description } from "../solver/protocol";
import type { Values, Work } from "../work";

/** The values of just these names: as they were, or else as the solver suggests. */
function valuesFor(declared: Declaration[], earlier: Values): Values {
  return new Map(declared.map(({ name, suggestion }) => [name, earlier.get(name) ?? suggestion]));
}

function rangeText({ lowest, highest, isList, isText, lengths, alphabet }: Declaration): string {
  const range = alphabet ? `"${alphabet}"` : lowest || highest ? `${lowest}..${highest}` : "";
  const least = !alphabet && lowest && !highest ? `≥ ${lowest}` : "";
  if (!isList) return least || range || "any";
  const counts = lengths.map(([fewest, most]) =>
    !most ? "" : fewest === most ? `${most} ` : `${fewest}..${most} `,
  );
  const items = `${counts.join("lists of ")}${isText ? "letters" : "numbers"}`;
  return `${items} ${least || (range && `in ${range}`)}`.trimEnd();
}

/** A field for each parameter and coordinate of the rules. They write to the work directly. */
export class Fields {
  private readonly place = element("fields");
  private count = 0;

  constructor(private readonly onEdit: () => void) {}

  show(game: Description, work: Work): void {
    work.parameters = valuesFor(game.parameters, work.parameters);
    work.parts = work.parts.map((part) => valuesFor(game.coordinates, part));
    const change = (parts: Values[]) => {
      work.parts = parts;
      this.show(game, work);
      [...this.place.querySelectorAll("fieldset")].at(-1)?.querySelector("input")?.focus();
      this.onEdit();
    };
    const addPart = () => {
      change([...work.parts, new Map<string, string>()]);
    };
    const isSum = work.parts.length > 1;
    const groups = work.parts.map((part, index) => {
      const title = isSum ? `Part ${index + 1}` : "Position";
      const group = this.group(title, game.coordinates, part, game.hasStart ? "start" : "");
      const remove = button("×", () => {
        change(work.parts.toSpliced(index, 1));
      });
      if (isSum) group.append(Object.assign(remove, { ariaLabel: `Remove part ${index + 1}` }));
      return group;
    });
    if (game.parameters.length > 0) {
      groups.unshift(this.group("Parameters", game.parameters, work.parameters, ""));
    }
    if (game.dependsOnPlayer) groups.at(-1)?.append(this.playerField(game, work));
    if (game.hasSums) {
      const add = button("+ Add a part", addPart, "link");
      add.title = "Play several positions side by side, moving in one of them at each turn";
      groups.at(-1)?.append(add);
    }
    this.place.replaceChildren(...groups);
  }

  private group(title: string, declared: Declaration[], values: Values, whenEmpty: string) {
    const fields = declared.map((one) => {
      const id = `field-${++this.count}`;
      const input = make("input", {
        id,
        value: values.get(one.name) ?? "",
        placeholder: one.defaultValue || whenEmpty,
        className: one.isList ? "list" : "",
        autocomplete: "off",
        autocapitalize: "off",
        spellcheck: false,
        oninput: () => {
          values.set(one.name, input.value);
          this.onEdit();
        },
      });
      input.setAttribute("aria-describedby", `${id}-range`);
      const range = make("small", { id: `${id}-range` }, rangeText(one));
      return make(
        "div",
        { className: "field" },
        make("label", { htmlFor: id }, one.name),
        input,
        range,
      );
    });
    return make("fieldset", {}, make("legend", {}, title), ...fields);
  }

  private playerField(game: Description, work: Work): HTMLElement {
    const select = make("select", {
      id: "player",
      onchange: () => {
        work.player = select.value;
        this.onEdit();
      },
    });
    fillSelect(
      select,
      game.players.map((name, index) => [String(index + 1), name]),
      work.player,
    );
    return make(
      "div",
      { className: "field" },
      make("label", { htmlFor: "player" }, "To move"),
      select,
    );
  }
}
