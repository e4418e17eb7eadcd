// The legend, and what a cell tells of itself.
import { make } from "../dom";
import { playerName } from "../setting";
import { sentence } from "../solver/failure";
import type { Kind } from "../solver/protocol";
import { css, palette } from "./palette";
import type { Cell } from "./plane";
import type { Shading } from "./shading";
import type { Survey } from "./survey";

export const valueNames = {
  outcome: "Who wins",
  turns: "Turns",
  grundy: "Grundy value",
  score: "Score",
};

/** A long one is rounded, unless it is given exactly. */
export function numberText(value: number): string {
  return Number.isSafeInteger(value) ? String(value) : `about ${value.toPrecision(4)}`;
}

function meaningOf(kind: Kind, { plane, value }: Survey): string {
  const { setting, player } = plane.slice;
  const mover = playerName(setting, player);
  return {
    win: `${mover} wins`,
    lose: `${playerName(setting, 3 - player)} wins`,
    draw: "Draw",
    notLost: `${mover} wins or draws`,
    none: value === "turns" ? "Endless draw" : "No value",
    unknown: "Unknown",
    value: valueNames[value],
  }[kind];
}

export function legendFor(shading: Shading): HTMLElement[] {
  const { survey, lowest, highest } = shading;
  const entry = (background: string, text: string, className = "swatch") => {
    const swatch = make("span", { className });
    swatch.style.background = background;
    return make("li", {}, swatch, text);
  };
  const colours = palette().kinds;
  const entries = survey.kinds.flatMap((kind) => {
    const meaning = meaningOf(kind, survey);
    if (kind !== "value") return entry(css(colours[kind]), meaning);
    const ramp = `linear-gradient(to right, ${shading.ramp.map(css).join(", ")})`;
    const range = `${meaning} ${numberText(lowest)} to ${numberText(highest)}`;
    return [
      ...(shading.hasZero ? [entry(css(colours.lose), `${meaning} 0`)] : []),
      ...(lowest <= highest ? [entry(ramp, range, "swatch ramp")] : []),
    ];
  });
  const { setting, player } = survey.plane.slice;
  const notes = [`with ${playerName(setting, player)} to move`];
  if (survey.side > 1n) notes.push(`a dot is ${survey.side} × ${survey.side} positions`);
  if (survey.kinds.includes("unknown")) notes.push(sentence(survey.shortfall));
  return [...entries, make("li", { className: "note" }, notes.join("; "))];
}

/** Where it is, and its result. */
export function cellText(survey: Survey, cell: Cell): [string, string] | undefined {
  const values = survey.plane.valuesAt(cell);
  const block = survey.blockAt(cell);
  if (!values || block === undefined) return undefined;
  const isExact = survey.side === 1n;
  const place = [...values].map(([name, value]) => `${name} ${isExact ? "=" : "≈"} ${value}`);
  const extreme = survey.value === "turns" ? "at most " : "at least ";
  const results = survey.kinds
    .filter((kind) => survey.count(kind, block) > 0)
    .map((kind) => {
      const meaning = meaningOf(kind, survey);
      if (kind === "value")
        return `${meaning} ${isExact ? "" : extreme}${numberText(survey.extreme(block))}`;
      return isExact ? meaning : `${meaning} at ${numberText(survey.count(kind, block))}`;
    });
  return [place.join(", "), results.join("; ") || "Out of range"];
}
