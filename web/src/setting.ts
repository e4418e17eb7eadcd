import type { Declaration, Description, Query } from "./solver/protocol";
import type { Values } from "./work";

/** Rules that have been read, with the values in their fields. */
export interface Setting {
  rules: string;
  game: Description;
  parameters: Values;
  parts: Values[];
  player: 1 | 2;
}

/** The values that are given, as words of a query. A list may be typed with spaces. */
export function wordsOf(declared: Declaration[], values: Values): string[] {
  return declared.flatMap(({ name, isList, isText }) => {
    const value = values.get(name)?.trim() ?? "";
    if (value === "") return [];
    return `${name}=${isList && !isText ? value.replace(/([\d\]])\s+(?=-?\d|\[)/g, "$1,") : value}`;
  });
}

export function queryAt(setting: Setting, position: string[], player: number): Query {
  const parameters = wordsOf(setting.game.parameters, setting.parameters);
  return { rules: setting.rules, words: [...parameters, `player=${player}`, ...position] };
}

export function queryOf(setting: Setting): Query {
  const parts = setting.parts.flatMap((part) => ["+", ...wordsOf(setting.game.coordinates, part)]);
  return queryAt(setting, parts.slice(1), setting.player);
}

export function playerName(setting: Setting, player: number): string {
  return setting.game.players[player === 1 ? 0 : 1];
}
