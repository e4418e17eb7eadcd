// What a user does, and what no test may see: an error in the console, or a request to elsewhere.
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export class User {
  readonly editor: Locator;
  readonly verdict: Locator;
  readonly facts: Locator;
  readonly canvas: Locator;
  readonly tip: Locator;
  readonly legend: Locator;
  readonly story: Locator;
  readonly proof: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("textbox", { name: "Rules" });
    this.verdict = page.locator("#verdict");
    this.facts = page.locator("#facts");
    this.canvas = page.getByRole("application", { name: "Plot" });
    this.tip = page.locator("#tip");
    this.legend = page.getByRole("list", { name: "Legend" });
    this.story = page.locator("#play-status");
    this.proof = page.locator("#proof");
  }

  /** Opens the page, or else a link with these fields. */
  async open(link?: Record<string, string>): Promise<void> {
    await this.page.goto(link ? `#${new URLSearchParams(link).toString()}` : "");
    await this.settle();
  }

  /** Waits until no pane is at work. */
  async settle(): Promise<void> {
    await expect(this.page.locator("#loading")).toHaveCount(0);
    await expect(this.page.locator("[aria-busy=true]")).toHaveCount(0);
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  field(name: string): Locator {
    return this.page.locator("#fields").getByLabel(name, { exact: true });
  }

  async fill(values: Record<string, string>): Promise<void> {
    for (const [name, value] of Object.entries(values)) await this.field(name).fill(value);
  }

  async choose(example: string): Promise<void> {
    await this.page.getByRole("combobox", { name: "More games" }).selectOption(example);
    await this.settle();
  }

  /** Moves the mouse until the plot says that it is over this cell, and returns the point. */
  async hover(x: number, y: number): Promise<[number, number]> {
    await this.canvas.scrollIntoViewIfNeeded();
    const box = await this.canvas.boundingBox();
    if (!box) throw new Error("there is no plot");
    let [left, top] = [box.x + box.width / 3, box.y + box.height / 2];
    for (let tries = 0; tries < 100; ++tries) {
      await this.page.mouse.move(left, top);
      await expect(this.tip).not.toBeEmpty();
      const [across = 0, up = 0] = ((await this.tip.innerText()).match(/\d+/g) ?? []).map(Number);
      if (across === x && up === y) return [left, top];
      left += 8 * (x - across);
      top -= 8 * (y - up);
    }
    throw new Error(`the plot does not show (${x}, ${y})`);
  }

  async clickCell(x: number, y: number): Promise<void> {
    await this.page.mouse.click(...(await this.hover(x, y)));
  }

  /** How many of the plot's pixels have this colour. The area is its left, top, width and height. */
  async pixelsOf(
    colour: readonly number[],
    area?: readonly [number, number, number, number],
  ): Promise<number> {
    return this.canvas.evaluate(
      (canvas: HTMLCanvasElement, [wanted, area]) => {
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy?.drawImage(canvas, 0, 0);
        const [left, top, width, height] = area ?? [0, 0, canvas.width, canvas.height];
        const data = copy?.getImageData(left, top, width, height).data ?? [];
        let count = 0;
        for (let at = 0; at < data.length; at += 4) {
          if (wanted.every((level, index) => data[at + index] === level)) ++count;
        }
        return count;
      },
      [colour, area] as const,
    );
  }

  async copied(): Promise<string> {
    await expect(this.page.locator("#toast")).toContainText("is copied");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

export const test = base.extend<{ user: User }>({
  user: async ({ page, context, baseURL }, use) => {
    const complaints: string[] = [];
    page.on("pageerror", (error) => complaints.push(String(error)));
    page.on("console", (message) => {
      if (["error", "warning"].includes(message.type())) complaints.push(message.text());
    });
    context.on("request", (request) => {
      if (!request.url().startsWith(baseURL ?? "")) complaints.push(request.url());
    });
    await use(new User(page));
    expect(complaints).toEqual([]);
  },
});

export { expect };
