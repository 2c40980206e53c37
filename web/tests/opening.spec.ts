import { gzipSync } from "node:zlib";
import { expect, sample, SMALL, test } from "./page";

test("text is read with its notes and errors, and a file's puzzles are offered", async ({
  app,
  page,
}) => {
  await page.goto("./");
  await expect(page.getByRole("heading", { name: "A first puzzle" })).toBeVisible();
  await app.paste(`# 1 2 3 4 5 6 7 8 9\n${SMALL}`);
  await expect(page.getByRole("alert")).toContainText("holds what could be cells");

  await app.press("Open");
  await page.getByLabel("Paste one").fill("1..4\n..1.\n.3.\n4..3");
  await app.press("Read");
  await expect(page.getByRole("dialog")).toContainText("Error at 3:");
  const buffer = gzipSync(`${SMALL}\n3..4..3..1..4..1\n`);
  await page
    .getByLabel("Or choose a file")
    .setInputFiles({ name: "two.gz", mimeType: "application/gzip", buffer });
  await app.press("two.gz 2");
  await app.has("r1c1", "given 3");

  await app.drop("dropped.txt", sample("killer"));
  await app.has("r1c1", "empty, cage 15");
});

test("any of a thousand puzzles is found by its number or its cells", async ({ app, page }) => {
  const lineOf = (number) =>
    [...String(number)].join(".".repeat(9)).replaceAll("0", ".").padEnd(81, ".");
  const lines = Array.from({ length: 1000 }, (_, nth) => lineOf(nth + 1));
  lines[876] = `.987654${lines[876].slice(7)}`;
  await app.open(SMALL);
  await app.drop("many", lines.join("\n"));
  await expect(page.getByRole("dialog")).toContainText("Its 1,000 puzzles");
  await page.getByLabel("Find one").fill(".987654");
  await expect(page.getByRole("button", { name: /^many/ })).toHaveText(["many 877"]);
  await page.getByLabel("Find one").fill("942");
  await app.press("many 942");
  await expect.poll(app.puzzle).toContain("title many 942\n9........\n.4.......\n..2");
});

test("the page's own address and a grid of candidates are opened when pasted", async ({
  app,
  page,
}) => {
  await app.open(SMALL, { view: "learn" });
  const address = page.url().replace("127.0.0.1", "another.example");
  await app.paste("1 2 34 34\n34 34 12 12\n234 134 1234 1234\n234 134 1234 1234");
  await app.has("r1c3", "empty, candidates 3 4");
  await app.press("Solve");
  await app.paste(`${address}\n`);
  await app.has("r1c4", "given 4");
  await expect(app.card("Watch a strategy")).toBeVisible();
});

test("a saved game is opened with its entries", async ({ app }) => {
  await app.open(SMALL);
  const given = (value) => ({ value, given: true });
  const grid = [[given(3), { value: 2 }, {}, {}], ...Array(3).fill([{}, {}, {}, {}])];
  await app.drop("game.json", JSON.stringify({ size: 4, grid }));
  await app.has("r1c1", "given 3");
  await app.has("r1c2", "2");
});

test("rules in prose stay in sight, and hold the count back", async ({ app, page }) => {
  const grid = [[{ value: 1, given: true }, {}, {}, {}], ...Array(3).fill([{}, {}, {}, {}])];
  const file = JSON.stringify({ size: 4, grid, ruleset: "The corner cells must all be odd." });
  await app.open(SMALL, { view: "set" });
  await app.drop("prose.json", file);
  await expect(app.card("Unread text")).toBeVisible();
  await page.reload();
  await expect(app.card("Unread text")).toContainText("corner cells must all be odd");
  await expect(page.getByRole("alert")).toContainText(/may state a rule.*Go on without it/);
  await expect(app.card("As it stands")).not.toContainText("Solutions");

  await app.press("Go on without it");
  await expect(app.card("Unread text")).toBeHidden();
  await expect(app.card("As it stands")).toContainText("Solutions: 72");
  await app.press("Solve");
  await app.choose("r1c2");
  await app.press("2");
  await app.open(SMALL);
  await app.drop("again.json", file);
  await app.has("r1c2", "2");
});

test("Back leads to the view or the puzzle before", async ({ app, page }) => {
  await app.open(SMALL);
  await app.press("Set");
  await app.choose("r1c2");
  await app.press("2");
  await app.has("r1c2", "given 2, not needed");
  await app.drop("other", "3..4..3..1..4..1");
  await app.has("r1c1", "given 3, not needed");
  await page.goBack();
  await app.has("r1c1", "given 1, not needed");
  await expect(app.card("As it stands")).toBeVisible();
  await page.goBack();
  await expect(app.card("Help")).toBeVisible();
  await app.has("r1c2", "given 2");
  await page.goForward();
  await page.goForward();
  await app.has("r1c1", "given 3, not needed");
});
