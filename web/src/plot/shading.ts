// The colour of each block. A rare result fills any block that has it, or it would vanish as the
// view widens. Others shade a block by their shares.
import type { Kind } from "../solver/protocol";
import { along, mix, palette, type Colour } from "./palette";
import type { Survey } from "./survey";

/** A rare kind is in few of the blocks, and is a small part of those. */
const rareShareOfBlocks = 1 / 3;
const rareShareOfABlock = 0.2;

export class Shading {
  /** One pixel for each block. */
  readonly image: OffscreenCanvas;
  /** Of the values on the ramp, which leaves out a 0 that means a loss. */
  lowest = Infinity;
  highest = -Infinity;
  hasZero = false;
  readonly ramp: Colour[];
  private readonly colours = palette();
  private readonly rare: Kind[];

  constructor(readonly survey: Survey) {
    const isScore = survey.value === "score";
    this.ramp = isScore ? this.colours.scores : this.colours.ramp;
    for (let block = 0; block < survey.size; ++block) {
      if (survey.count("value", block) === 0) continue;
      const value = survey.extreme(block);
      if (this.isLoss(value)) this.hasZero = true;
      else this.lowest = Math.min(this.lowest, isScore ? -Math.abs(value) : value);
      this.highest = Math.max(this.highest, isScore ? Math.abs(value) : value);
    }
    this.rare = survey.kinds.filter((kind) => kind === "unknown" || this.isRare(kind));

    const pixels = new ImageData(survey.columns, survey.rows);
    for (let block = 0; block < survey.size; ++block) {
      const colour = this.colourOf(block);
      if (!colour) continue;
      pixels.data.set(colour, 4 * block);
      pixels.data[4 * block + 3] = 255;
    }
    this.image = new OffscreenCanvas(survey.columns, survey.rows);
    this.image.getContext("2d")?.putImageData(pixels, 0, 0);
  }

  /** None where all its cells are out of range. */
  colourOf(block: number): Colour | undefined {
    let blend: Colour | undefined;
    let cells = 0;
    for (const kind of this.survey.kinds) {
      const count = this.survey.count(kind, block);
      if (count === 0) continue;
      const colour =
        kind === "value" ? this.ofValue(this.survey.extreme(block)) : this.colours.kinds[kind];
      if (this.rare.includes(kind)) return colour;
      cells += count;
      blend = blend ? mix(blend, colour, count / cells) : colour;
    }
    return blend;
  }

  private isLoss(value: number): boolean {
    return value === 0 && this.survey.value === "grundy";
  }

  private ofValue(value: number): Colour {
    if (this.isLoss(value)) return this.colours.kinds.lose;
    const width = this.highest - this.lowest;
    return along(this.ramp, width > 0 && width < Infinity ? (value - this.lowest) / width : 0.5);
  }

  private isRare(kind: Kind): boolean {
    const { survey } = this;
    let blocks = 0;
    let cells = 0;
    for (let block = 0; block < survey.size; ++block) {
      const count = survey.count(kind, block);
      if (count > 0) ++blocks;
      cells += count;
    }
    const isSparse = cells / blocks < rareShareOfABlock * Number(survey.side) ** 2;
    return isSparse && blocks <= rareShareOfBlocks * survey.size;
  }
}
