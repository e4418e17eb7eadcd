// Proofs, claims and problems.
import { execFileSync } from "node:child_process";
import { native, withFile } from "./native.ts";
import { expect, test } from "./user.ts";

for (const [name, game] of Object.entries({
  "Cow Checkers": "cow-checkers",
  StonesGame: "stones",
})) {
  test(`proves ${name}, with a certificate that the native program accepts`, async ({
    user,
    page,
  }) => {
    await user.open();
    await user.button(name).click();
    await user.settle();
    await user.button("Find the formula").click();
    await expect(user.proof).toContainText("Proved for every position");
    const saved = page.waitForEvent("download");
    await user.button("Download the certificate").click();
    expect((await saved).suggestedFilename()).toBe(`${game}.json`);
    expect(native("verify", game, await (await saved).path())).toMatch(/^(verified|proved|valid)/);
  });
}

test("tests a claim, and goes to its counterexample", async ({ user, page }) => {
  await user.open();
  await user.choose("take-away");
  await user.button("Test").click();
  await expect(page.getByLabel("The mover loses if")).toBeFocused();
  await page.getByLabel("The mover loses if").fill("n % 4 == 0");
  await user.button("Test").click();
  await expect(user.proof).toContainText("Refuted");
  await user.button("Go to the counterexample").click();
  await expect(user.field("K")).not.toHaveValue("3");
  await user.fill({ K: "3", n: "8" });
  await expect(user.verdict).toContainText("to move at (8)");
  await page.getByLabel("for all K").uncheck();
  await user.button("Test").click();
  await expect(user.proof).toContainText("Proved for every position, with K=3");
  await user.button("Write it as C++").click();
  await user.button("Copy the C++").click();
  expect(await user.copied()).toContain("int main");
  await page.getByLabel("The mover loses if").fill("n % 4 == 1");
  await expect(user.proof).toBeEmpty();
});

test("answers a problem's input, and writes a solution that does too", async ({ user, page }) => {
  const input = "3 3\n2\n1 1\n1 2\n";
  await user.open();
  await user.choose("cow-checkers-problem");
  await page.getByLabel("Input").fill("3 3\n1\n1 x");
  await user.button("Show the output").click();
  await expect(page.locator("#problem").getByRole("alert")).toContainText("3");
  await page.getByLabel("Input").fill(input);
  await page.reload();
  await user.settle();
  await user.button("Show the output").click();
  await expect(page.getByLabel("Output")).toHaveText("Bessie\nFarmer John\n");
  await user.button("Write a solution in C++").click();
  await user.button("Copy the C++").click();
  const output = withFile("solution.cpp", await user.copied(), (path) => {
    execFileSync("g++", ["-std=c++17", path, "-o", `${path}.run`]);
    return execFileSync(`${path}.run`, { input, encoding: "utf8" });
  });
  expect(output).toBe("Bessie\nFarmer John\n");
});
