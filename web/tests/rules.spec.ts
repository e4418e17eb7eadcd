// Writing rules, asking about a position, and keeping the work.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { site } from "./native.ts";
import { expect, test } from "./user.ts";

test("opens on Cow Checkers, solved and drawn, with StonesGame a click away", async ({ user }) => {
  await user.open();
  await expect(user.verdict).toHaveText("Bessie wins by moving to (4, 7)");
  await expect(user.legend).toContainText("Farmer John wins");
  await expect(user.editor.locator(".token-statement").first()).toHaveText("players");
  await user.button("StonesGame").click();
  await expect(user.verdict).toContainText("Romeo wins");
  await user.fill({ N: "5", K: "2", L: "3", M: "5" });
  await expect(user.verdict).toContainText("Strangelet wins");
  await expect(user.facts).toContainText("Turns2");
  await user.fill({ M: "6" });
  await expect(user.page.locator("#answer").getByRole("alert")).toContainText("1..5");
  await user.fill({ M: "" });
  await expect(user.verdict).toHaveText("Give a value for M.");
});

test("loads under 2 MB, and ships its licences", async ({ request }) => {
  const files = [
    "index.html",
    ...readdirSync(join(site, "assets")).map((name) => `assets/${name}`),
  ];
  const sizes = files.map((name) => gzipSync(readFileSync(join(site, name))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2e6);
  const notices = await (await request.get("licences.txt")).text();
  for (const words of ["GNU LESSER GENERAL PUBLIC LICENSE", "== isl ==", "@codemirror/view"]) {
    expect(notices).toContain(words);
  }
  expect(readdirSync(join(site, "sources")).join()).toMatch(/gmp_.*orig\.tar/);
});

test("shows errors at their place while typing, and makes fields", async ({ user, page }) => {
  await user.open();
  await user.editor.fill("param K = 2\nposition n\nmove (n - k^2) for k in 1..K");
  await expect(page.locator("#remarks")).toContainText("Line 3 '^' is ambiguous");
  await expect(user.editor.locator(".cm-lintRange-error")).toHaveText("^");
  await user.button("Line 3").click();
  await page.keyboard.press("Delete");
  await page.keyboard.type("**");
  await expect(page.locator("#remarks")).toBeEmpty();
  await user.fill({ n: "9" });
  await expect(user.verdict).toHaveText("First wins by moving to (5)");
  await user.fill({ K: "3" });
  await expect(user.verdict).toHaveText("First wins by moving to (0)");
  await user.editor.fill("param unused\nposition n\nmove (n - 1)");
  await expect(user.editor.locator(".cm-lintRange-warning")).toHaveText("unused");
});

test("solves sums, and rules that differ for the players", async ({ user }) => {
  await user.open({ rules: "position n\nmove (n - k) for k in 1..n", "1.n": "3" });
  await user.button("+ Add a part").click();
  await user.field("n").last().fill("5");
  await expect(user.verdict).toContainText("moving to (3) + (3)");
  await expect(user.facts).toContainText("Grundy value6");
  await user.button("Remove part 1").click();
  await expect(user.facts).toContainText("Grundy value5");
  await user.editor.fill("position n\nmove (n - player)");
  await user.fill({ n: "1" });
  await expect(user.verdict).toContainText("First wins by");
  await user.field("To move").selectOption("Second");
  await expect(user.verdict).toContainText("First wins as Second");
});

test("a link holds the rules and the query, and a reload loses nothing", async ({
  user,
  page,
  browser,
}) => {
  await user.open();
  const rules = "# 100% & é\nposition n\nmove (n - k) for k in [1, 3, 4]";
  await user.editor.fill(rules);
  await user.fill({ n: "2**70" });
  await expect(user.verdict).toContainText("Second wins");
  await user.button("Copy link").click();
  const elsewhere = await browser.newPage();
  await elsewhere.goto(await user.copied());
  await expect(elsewhere.getByRole("textbox", { name: "Rules" })).toContainText("# 100% & é");
  await expect(elsewhere.locator("#verdict")).toContainText("(1180591620717411303424)");
  await elsewhere.close();

  await page.reload();
  await expect(user.field("n")).toHaveValue("2**70");
  await user.open({ rules: "position z\nmove (z - 1)" });
  await user.fill({ z: "8" });
  await page.reload();
  await expect(user.field("z")).toHaveValue("8");
  await user.choose("nim");
  const earlier = page.getByRole("option", { name: /^Earlier: .*# 100%/ });
  await user.choose((await earlier.getAttribute("value")) ?? "");
  await expect(user.editor).toContainText("# 100% & é");

  // Another tab has set a draft aside meanwhile.
  await page.evaluate(() => {
    localStorage.setItem("whowins.drafts", "rules=position+other");
  });
  await user.choose("nim");
  await expect(page.getByRole("option", { name: "Earlier: position other" })).toHaveCount(1);
});

test("text from the rules or a link stays text", async ({ user, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const rules = `players "${markup}", "<b>B</b>"\nposition __proto__\nmove (__proto__ - 1)`;
  await user.open({ rules, "1.__proto__": "1", name: markup, lose: markup, value: markup });
  await expect(user.verdict).toContainText(`${markup} wins`);
  await expect(user.legend).toContainText("<b>B</b> wins");
  await user.button("Move first").click();
  await expect(user.story).toContainText(markup);
  await user.button("Test").click();
  await expect(page.locator("#prove").getByRole("alert")).toContainText(markup);
  await expect(page.locator("main img, main b")).toHaveCount(0);
});

test("long work shows progress and stops, and the page goes on", async ({ user, page }) => {
  await user.open();
  await user.editor.fill("position n\nmove (n - 1) for k in 1..n if k * k == n * n + 1");
  await user.fill({ n: "1e17" });
  const pane = page.locator("#answer");
  await expect(pane.getByRole("progressbar")).toBeVisible();
  await pane.getByRole("button", { name: "Stop" }).click();
  await expect(pane).toContainText("Stopped.");
  await user.button("Try again").click();
  await expect(pane.getByRole("progressbar")).toBeVisible();
  const rules = await user.editor.innerText();
  await user.editor.fill("position");
  await expect(page.locator("#remarks")).toContainText("Line 1");
  await user.settle();
  await user.editor.fill(rules);
  await expect(pane.getByRole("progressbar")).toBeVisible();
  await user.fill({ n: "5" });
  await expect(user.verdict).toContainText("Second wins");
});

test("running out of memory is a message, and loses no text", async ({ user, page }) => {
  // A browser that grants far less than the solver counts on.
  await page.route("**/worker*.js", async (route) => {
    const refuse = `const grow = WebAssembly.Memory.prototype.grow;
      WebAssembly.Memory.prototype.grow = function (pages) {
        if (this.buffer.byteLength + pages * 65536 > 2 ** 26) throw new RangeError("no memory");
        return grow.call(this, pages);
      };`;
    await route.fulfill({
      contentType: "text/javascript",
      body: refuse + (await (await route.fetch()).text()),
    });
  });
  const rules = "position n\nmove (n - 1 - isqrt(n) % 3 - popcount(n) % 2)";
  await user.open({ rules, "1.n": "3e8" });
  await expect(page.locator("#answer")).toContainText(/(too little|out of) memory/);
  await expect(user.editor).toContainText("popcount(n)");
  await user.fill({ n: "0" });
  await expect(user.verdict).toContainText("Second wins");
});
