// The plot, and playing.
import { expect, test } from "./user.ts";

const lost = [8, 48, 107];
const marked = [216, 27, 96];

test("the plot tells each cell, pans and zooms", async ({ user, page }) => {
  await user.open();
  await user.hover(3, 5);
  await expect(user.tip).toHaveText("x = 3, y = 5: Farmer John wins");
  const [left, top] = await user.hover(13, 20);
  await expect(user.tip).toContainText("Bessie wins");
  await page.mouse.down();
  await page.mouse.move(left - 250, top + 300, { steps: 3 });
  await page.mouse.up();
  await user.hover(16, 26);
  await expect(user.tip).toContainText("Farmer John wins");
  await expect(user.story).toBeEmpty();

  await user.button("Reset the view").click();
  await user.hover(0, 0);
  await page.mouse.wheel(0, 4500);
  await expect(user.legend).toContainText(/a dot is \d{4} × \d{4} positions/);
  await expect.poll(() => user.pixelsOf(lost)).toBeGreaterThan(500);

  await user.button("Reset the view").click();
  await page.getByLabel("What to draw").selectOption("Grundy value");
  await expect(user.legend).toContainText("Grundy value 0");
  await user.hover(4, 6);
  await expect(user.tip).toHaveText("x = 4, y = 6: Grundy value 9");
});

test("the plot is exact far beyond 2^64, over a parameter, and in rows", async ({ user, page }) => {
  await user.open({
    rules: "param K\nposition n\nmove (n - k) for k in 1..K",
    "param.K": "3",
    "1.n": "9",
  });
  await user.hover(12, 5);
  await expect(user.tip).toHaveText("n = 12, K = 5: Second wins");
  await page.getByLabel("up").selectOption("nothing");
  await user.fill({ n: "2**80+1" });
  await expect(user.verdict).toContainText("(1208925819614629174706176)");
  await user.button("Go to the position").click();
  await user.canvas.focus();
  await page.keyboard.press("ArrowLeft");
  await expect(user.tip).toHaveText("n = 1208925819614629174706176: Second wins");
});

test("clicking a cell starts a game, with marked moves, a hint and undo", async ({ user }) => {
  await user.open();
  await user.clickCell(4, 6);
  await expect(user.story).toHaveText("You are Bessie. Your turn at (4, 6).");
  await expect(user.field("y")).toHaveValue("6");
  await expect(
    user.page.getByRole("group", { name: "Legal moves" }).getByRole("button"),
  ).toHaveCount(14);
  await user.settle();
  const box = await user.canvas.boundingBox();
  const isMarked = async (x: number, y: number) => {
    const [left, top] = await user.hover(x, y);
    const area = [left - (box?.x ?? 0) - 8, top - (box?.y ?? 0) - 8, 16, 16] as const;
    return (await user.pixelsOf(marked, area)) > 0;
  };
  expect([await isMarked(4, 2), await isMarked(1, 3), await isMarked(7, 2)]).toEqual([
    true,
    true,
    false,
  ]);
  await user.clickCell(4, 7);
  await expect(user.story).toContainText("Not a move: no rule leads from (4, 6) to (4, 7).");
  await user.clickCell(4, 5);
  await expect(user.story).toContainText("I move to (1, 2).");
  expect(await isMarked(4, 2)).toBe(false);
  await user.button("Undo").click();
  await user.button("Hint").click();
  await expect(user.story).toContainText("You can win in 5 turns: move to (3, 5).");
  await user.clickCell(3, 5);
  await expect(user.story).toContainText("You move to (3, 5).");
  await user.button("Undo").click();
  await user.button("(0, 2)").click();
  await expect(user.story).toContainText("You have no move. I win.");
  await user.clickCell(2, 2);
  await expect(user.story).toContainText("Your turn at (2, 2)");
  await user.clickCell(0, 0);
  await expect(user.story).toContainText("I have no move. You win!");
});

test("a game with splits is played from the list, or by typing", async ({ user, page }) => {
  await user.open();
  await user.choose("kayles");
  await user.fill({ n: "3" });
  await expect(user.verdict).toContainText("(1) + (1)");
  await user.button("Move second").click();
  await expect(user.story).toContainText("I move to (1) + (1).");
  await page.getByLabel("Position to move to").fill("1");
  await page.keyboard.press("Enter");
  await expect(user.story).toContainText("You have no move. I win.");
});

test("a game of lists and points has no plot, and is played from its moves", async ({ user }) => {
  await user.open({
    rules:
      "position A[] in 1..\nmove (A[1..]) gain A[0] if len(A) > 0\nmove (A[..len(A) - 2]) gain A[len(A) - 1] if len(A) > 0",
    "1.A": "3 9 1 2",
  });
  await expect(user.verdict).toHaveText("First wins by moving to ([3, 9, 1])");
  await expect(user.facts).toHaveText("Score for First7");
  await expect(user.field("A")).toHaveAccessibleDescription("numbers ≥ 1");
  await expect(user.canvas).toBeHidden();
  await expect(user.button("Find the formula")).toBeHidden();
  await user.button("Move first").click();
  await user.button("([9, 1, 2])").click();
  await expect(user.story).toContainText("I move to ([1, 2]). Your lead is -6.");
  await user.button("([1])").click();
  await expect(user.story).toContainText("I win by 5.");
});

test("a move may leave no part at all", async ({ user }) => {
  await user.open({ rules: "position n\nsplit (n - 1) times 0 if n > 0", "1.n": "1" });
  await user.button("Move first").click();
  await user.button("nothing").click();
  await expect(user.story).toContainText("You win!");
});
