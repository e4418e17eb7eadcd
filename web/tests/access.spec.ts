// The keyboard, a phone's width, and light and dark.
import type axe from "axe-core";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, test } from "./user.ts";

const axeSource = readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8");

test("a whole game can be played by keyboard", async ({ user, page }) => {
  await user.open();
  const tabTo = async (id: string) => {
    for (let presses = 0; presses < 40; ++presses) {
      await page.keyboard.press("Tab");
      if (await page.evaluate((id) => document.activeElement?.id === id, id)) return;
    }
    throw new Error(`Tab does not reach #${id}`);
  };
  await tabTo("canvas");
  await expect(user.tip).toHaveText("x = 12, y = 15: Bessie wins");
  for (const key of ["Shift+ArrowLeft", "Shift+ArrowDown", "ArrowDown", "Enter"]) {
    await page.keyboard.press(key);
  }
  await expect(user.story).toContainText("Your turn at (2, 4)");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "Enter"])
    await page.keyboard.press(key);
  await expect(user.story).toContainText("You move to (2, 1).");
  await tabTo("hint");
  await page.keyboard.press("Enter");
  await expect(user.story).toContainText("You can win");
  await tabTo("end-play");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(user.story).toContainText("You win!");
  await expect(user.button("End game")).toBeFocused();
});

for (const [colorScheme, width, height] of [
  ["light", 1280, 720],
  ["dark", 360, 740],
] as const) {
  test(`is accessible in ${colorScheme} colours, ${width} pixels wide`, async ({ user, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    await user.open();
    await user.button("Find the formula").click();
    await expect(user.proof).toContainText("Proved");
    await user.button("Move first").click();
    await user.button("Hint").click();
    await expect(user.story).toContainText("You can win");
    await page.screenshot({ path: test.info().outputPath("page.png"), fullPage: true });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      width,
    );

    await page.evaluate(axeSource);
    const { violations } = await page.evaluate(() =>
      (window as unknown as { axe: typeof axe }).axe.run(),
    );
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join()}`),
    ).toEqual([]);

    const lost = { light: [8, 48, 107], dark: [196, 226, 255] };
    expect(await user.pixelsOf(lost[colorScheme])).toBeGreaterThan(100);
    await user.button("Dark colours").click();
    await expect
      .poll(() => user.pixelsOf(lost[colorScheme === "dark" ? "light" : "dark"]))
      .toBeGreaterThan(100);
  });
}
