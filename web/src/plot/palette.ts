// Results differ in lightness too, so they stay apart without colour vision and on a pale projector.
import type { Kind } from "../solver/protocol";
import { isDark } from "../theme";

export type Colour = readonly [number, number, number];

export interface Palette {
  kinds: Record<Exclude<Kind, "value">, Colour>;
  /** From the least value to the greatest. A 0 is drawn as a loss. */
  ramp: Colour[];
  /** From the worst score, through 0, to the best. */
  scores: Colour[];
  paper: string;
  text: string;
  mark: string;
}

const light: Palette = {
  kinds: {
    win: [238, 234, 222],
    notLost: [238, 234, 222],
    lose: [8, 48, 107],
    draw: [240, 170, 40],
    none: [240, 170, 40],
    unknown: [150, 150, 150],
  },
  ramp: [
    [255, 250, 215],
    [170, 222, 190],
    [75, 180, 205],
    [45, 115, 195],
  ],
  scores: [
    [8, 48, 107],
    [110, 165, 215],
    [244, 242, 235],
    [240, 170, 40],
    [150, 70, 0],
  ],
  paper: "#ffffff",
  text: "#4d5665",
  mark: "#d81b60",
};

const dark: Palette = {
  kinds: {
    win: [42, 50, 66],
    notLost: [42, 50, 66],
    lose: [196, 226, 255],
    draw: [176, 116, 20],
    none: [176, 116, 20],
    unknown: [100, 100, 100],
  },
  ramp: [
    [34, 40, 62],
    [44, 76, 118],
    [30, 122, 132],
    [74, 166, 110],
  ],
  scores: [
    [196, 226, 255],
    [60, 120, 180],
    [42, 50, 66],
    [176, 116, 20],
    [255, 214, 130],
  ],
  paper: "#171c26",
  text: "#a9b3c3",
  mark: "#ff5c9d",
};

export const palette = (): Palette => (isDark() ? dark : light);

export const css = (colour: Colour): string => `rgb(${colour.map(Math.round).join(" ")})`;

export function mix(from: Colour, to: Colour, share: number): Colour {
  const part = (index: 0 | 1 | 2) => from[index] + (to[index] - from[index]) * share;
  return [part(0), part(1), part(2)];
}

export function along(ramp: Colour[], share: number): Colour {
  const place = share * (ramp.length - 1);
  const below = Math.min(Math.floor(place), ramp.length - 2);
  const [from = [0, 0, 0], to = from] = ramp.slice(below);
  return mix(from, to, place - below);
}

export function inkOn([red, green, blue]: Colour): string {
  return 0.3 * red + 0.59 * green + 0.11 * blue > 125 ? "#10151d" : "#ffffff";
}
