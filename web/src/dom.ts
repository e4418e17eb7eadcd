// All text reaches the page through text nodes, so none of it is ever read as markup.

export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

export const element = (id: string): HTMLElement => byId(id, HTMLElement);

type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<
  Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">
>;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<Tag> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick }, label);
}

/** Keeps `wanted` if it is among the options, which are values and their labels. */
export function fillSelect(select: HTMLSelectElement, options: string[][], wanted: string): string {
  select.replaceChildren(...options.map(([value, label]) => new Option(label ?? value, value)));
  if (options.some(([value]) => value === wanted)) select.value = wanted;
  return select.value;
}

/** Runs `action` once calls have stopped for so many milliseconds. */
export function debounced(delay: number, action: () => void): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, delay);
  };
}
