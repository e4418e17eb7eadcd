// All that the user has typed or chosen, and its form in a link.

/** By name. A `Map`, since the rules may name something `__proto__`. */
export type Values = Map<string, string>;

const choices = [
  "name",
  "rules",
  "player",
  "value",
  "across",
  "up",
  "lose",
  "draw",
  "grundy",
  "input",
] as const;

export type Work = Record<(typeof choices)[number], string> & {
  parameters: Values;
  /** The parts of a sum. There is always one. */
  parts: Values[];
};

const mostParts = 100;

export function fromText(text: string): Work {
  const fields = new URLSearchParams(text);
  const work = Object.fromEntries(choices.map((key) => [key, fields.get(key) ?? ""])) as Record<
    (typeof choices)[number],
    string
  >;
  const valuesOf = (prefix: string): Values =>
    new Map(
      [...fields]
        .filter(([key]) => key.startsWith(prefix))
        .map(([key, value]) => [key.slice(prefix.length), value]),
    );
  const parts = [valuesOf("1.")];
  while (parts.length < mostParts && valuesOf(`${parts.length + 1}.`).size > 0) {
    parts.push(valuesOf(`${parts.length + 1}.`));
  }
  return { ...work, parameters: valuesOf("param."), parts };
}

export function toText(work: Work): string {
  const fields = new URLSearchParams();
  for (const [name, value] of work.parameters) fields.set(`param.${name}`, value);
  work.parts.forEach((part, index) => {
    for (const [name, value] of part) fields.set(`${index + 1}.${name}`, value);
  });
  for (const key of choices) {
    if (work[key] !== "" || key === "rules") fields.set(key, work[key]);
  }
  return fields.toString();
}

/** For a link or a list of drafts, which have no room for a whole test file. */
export function withShortInput(work: Work): Work {
  const longest = 10_000;
  return work.input.length > longest ? { ...work, input: "" } : work;
}

export function fileName(work: Work, extension: string): string {
  return `${/^[\w-]{1,60}$/.test(work.name) ? work.name : "game"}.${extension}`;
}
