import { CONFIRMED, expect, sample, SMALL, test } from "./page";

const SET = { view: "set" };

test("each shape of clue is drawn with the pointer", async ({ app, page }) => {
  await app.open("rules 2x3", SET);
  const gets = (rule) => expect.poll(app.puzzle).toContain(`\n${rule}\n`);
  await app.draw("Thermometer");
  await expect(app.card("Drawing").getByRole("textbox")).toHaveCount(0);
  await app.drag("r1c1", "r3c3", "r3c4", "r3c3");
  await gets("thermo r1c1 r2c2 r3c3");

  await app.draw("Killer cage");
  await app.drag("r5c1", "r6c1", "r6c2");
  await expect(
    page.getByRole("group", { name: "The chosen clue" }).getByLabel("Sum"),
  ).toBeFocused();
  await app.keys("1", "2");
  // To begin the next cage ends the typing.
  await app.drag("r5c5", "r6c5");
  await gets("cage 12 r5c1 r6c1 r6c2\ncage r5c5 r6c5");

  await app.draw("White dot");
  await app.drag(["r1c4", 0.45]);
  await gets("difference r1c4 r1c5");
  await app.draw("Odd cell");
  await app.drag("r4c6");
  await gets("odd r4c6");
  await app.draw("Quadruple");
  await app.drag(["r2c5", 0.45, 0.45]);
  await app.keys("1", "Space", "2", "Enter");
  await gets("quadruple 1 2 r2c5 r2c6 r3c5 r3c6");

  await app.draw("Givens");
  await app.drag(["r1c3", 0, -1]);
  await app.keys("5", "Enter");
  await gets("sandwich 5 r0c3");
  await app.draw("Little killer");
  await app.drag(["r3c1", -1]);
  await page.getByLabel("Towards").selectOption("r4c1");
  await page.getByRole("textbox", { name: "Sum" }).fill("9");
  await app.press("Add");
  await gets("little-killer 9 r3c0 r4c1");
});

test("a clue is changed by a click on it, and shown when it is chosen in the list", async ({
  app,
  page,
}) => {
  await app.open("rules 2x2\ncage 3 r1c1 r1c2\nthermo r1c1 r2c1\nratio r3c1 r3c2", SET);
  const chosen = page.getByRole("group", { name: "The chosen clue" });
  await app.drag("r1c1");
  await chosen.getByLabel("Sum").fill("7");
  await app.keys("Enter");
  await expect.poll(app.puzzle).toContain("cage 7 r1c1 r1c2\nthermo");
  await app.drag("r1c1");
  await expect(chosen).toContainText("Thermometer");
  await app.drag(["r3c1", 0.5]);
  await app.press("Erase");
  await expect.poll(app.puzzle).not.toContain("ratio");

  await page.getByRole("button", { name: /^Thermometer/ }).click();
  await expect(page.locator('.glow[data-tone="chosen"]')).toHaveAttribute("d", "M50,50L50,150h0");
  const groups = page.getByRole("combobox", { name: "Draw" }).locator("optgroup");
  await expect(groups).toHaveCount(7);
});

test("a rule of one's own is set, and solved from its hints", async ({ app, page }) => {
  const words = "Each value is <b>one</b> more than the last, and 1 follows 4.";
  await app.open("rules 2x2", SET);
  await app.draw("Neighbours on a line");
  await app.drag("r1c1", "r1c3");
  await expect(page.getByLabel("Expression")).toBeFocused();
  await page.getByLabel("Expression").fill("b == a % 4 + one");
  await page.getByLabel("In words").fill(words);
  await page.getByLabel("Colour").selectOption("teal");
  await page.getByLabel("Expression").press("Enter");
  await expect(app.card("Drawing").getByRole("alert")).toContainText("`one`");
  await page.getByLabel("Expression").fill("b == a % 4 + 1");
  await app.keys("Enter");
  await expect.poll(app.puzzle).toContain('along "b == a % 4 + 1" r1c1 r1c2 r1c3 as teal "Each');
  await app.drag("r2c3", "r3c3");
  await expect.poll(app.puzzle).toContain("r2c3 r3c3 as teal");
  await app.drag("r3c1", "r3c2");
  await expect.poll(app.puzzle).toContain("r3c1 r3c2 as teal");
  await app.draw("Givens");
  for (const name of ["r1c4", "r4c2"]) {
    await app.cell(name).click();
    await app.keys(name === "r1c4" ? "1" : "2");
  }
  await expect(app.card("As it stands")).toContainText(`Solutions: 1 ${CONFIRMED}`);

  await app.press("Solve");
  await expect(page.getByText(words)).toHaveCount(1);
  const empty = page.getByRole("gridcell", { name: /, empty/ });
  for (let steps = 0; steps < 40 && (await empty.count()) > 0; steps++) {
    await app.press("Hint", "Show where", "Show everything");
    await app.press("Apply");
    await expect(app.button("Apply")).toHaveCount(0);
  }
  await expect(app.card("Help")).toContainText("Solved");
});

test("what is typed survives a reload, and it is plain which rule is in force", async ({
  app,
  page,
}) => {
  await app.open("rules 2x2\ncage 3 r1c1 r1c2", SET);
  await page.getByLabel("Title").pressSequentially("Monday");
  await page.reload();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText("Monday");
  await expect(page.getByLabel("Title")).toHaveValue("Monday");

  await app.drag("r1c1");
  await page.getByLabel("As text").fill("cage 4 r1c1 r1c9");
  await page.reload();
  await expect(page.getByLabel("As text")).toHaveValue("cage 4 r1c1 r1c9");
  const alert = page.getByRole("alert");
  await expect(alert).toContainText("not applied yet. Still in force: cage 3 r1c1 r1c2");
  await app.press("Apply");
  await expect(alert).toContainText(/Refused: .*r1c9 lies outside.* Still in force: cage 3 r1c1/);
  await app.drag("r4c4");
  await page.getByRole("button", { name: /^Killer cage 3 .*not in force/ }).click();
  await app.press("Revert");
  await expect(page.getByLabel("As text")).toHaveValue("cage 3 r1c1 r1c2");
  await expect(alert).toHaveCount(0);
});

test("clues that conflict or are not needed are marked, and the panel stays still", async ({
  app,
  page,
}) => {
  await app.open(`${SMALL}\nthermo r3c1 r3c2\nodd r2c1`, SET);
  await expect(page.getByRole("button", { name: /^Odd cell.*not needed/ })).toBeVisible();
  await app.has("r3c1", "empty, thermo, not needed");
  await app.choose("r2c2");
  await page.evaluate(() => {
    const list = document.querySelector('[aria-label="Rules and clues"]');
    window.tops = new Set([list.offsetTop]);
    const options = { childList: true, subtree: true, characterData: true };
    new MutationObserver(() => window.tops.add(list.offsetTop)).observe(document.body, options);
  });
  await app.keys("2");
  await expect(app.card("As it stands")).toContainText("No solution");
  await expect(app.cell("r2c2")).toHaveAccessibleName(/conflicts$/);
  expect(await page.evaluate(() => window.tops.size)).toBe(1);

  await app.open("rules 2x2\nthermo r3c1 r3c2 r3c3\ncage 3 r3c3 r4c3\nodd r1c4", SET);
  await expect(page.getByRole("button", { name: /conflicts/ })).toHaveCount(2);
  await app.has("r4c3", "empty, cage 3, conflicts");
  await app.has("r1c4", "empty, odd");
});

test("a region that leaves no solution is marked, and one without cells is refused", async ({
  app,
  page,
}) => {
  await app.open("rules 2x2", SET);
  await app.draw("Jigsaw region");
  await app.press("Add");
  await expect(page.getByRole("alert")).toContainText("a region takes 4 different cells");
  expect(app.puzzle()).not.toContain("regions");
  await app.drag("r4c1", "r4c4");
  await expect.poll(app.puzzle).toContain("regions");
  // Its row gives r1c4 the value that the region gives r2c4, and those two share a column.
  await app.drag("r1c1", "r1c3", "r2c4");
  await expect(app.card("As it stands")).toContainText("The conflict needs the region of r1c1.");
  await app.has("r2c4", "empty, conflicts");
  await app.has("r4c4", "empty");
});

test("a puzzle is set with the buttons, and published", async ({ app, page }) => {
  await app.open(sample("ladders"), SET);
  const stands = app.card("As it stands");
  await expect(stands).toContainText(`Solutions: 40 ${CONFIRMED} the count.`);
  await app.choose("r1c1");
  await app.draw("X");
  await app.press("Add");
  await expect(page.getByRole("alert")).toContainText("two cells that share an edge");
  await app.draw("Givens");
  await app.choose("r4c4", "r5c4");
  await app.draw("X");
  await app.press("Add");
  await expect(stands).toContainText("Solutions: 10 ");
  await app.draw("Sandwich");
  await app.choose("r6c2", "r5c2");
  await page.getByRole("textbox", { name: "Sum" }).fill("3");
  await app.press("Add");
  await expect(page.getByLabel("As text")).toHaveValue("sandwich 3 r7c2");
  await page.getByLabel("As text").fill("odd r5c2");
  await page.keyboard.press("Enter");
  await app.press("r2c4=3");
  await expect(stands).toContainText(/Solutions: 1 .*not needed:\s+whispers/s);
  await app.press("Remove rule 4");
  await expect(stands).not.toContainText("whispers");

  await page.getByLabel("Title").fill("Żółw");
  await app.press("SudokuPad link");
  await expect(page.getByLabel("The link")).toHaveValue(/^https:..sudokupad.app.fpuzzlesN4Ig/);
  const link = await page.getByLabel("The link").inputValue();
  const rules = await app.download("Download");
  expect(rules).toContain("x r4c4 r5c4\nodd r5c2\n");
  expect(rules).toContain("\ntitle Żółw\n");
  expect(await app.download("PDF booklet")).toMatch(/^%PDF/);
  await page.getByLabel("Format").selectOption("svg");
  expect(await app.download("Download")).toMatch(/^<svg/);
  await page.getByLabel("Format").selectOption("line");
  await app.press("Download");
  await expect(page.getByRole("alert")).toContainText("cannot state");
  await app.open(SMALL);
  await expect(page.getByRole("heading", { level: 2 })).toHaveText("Untitled");
  await app.open(link);
  await expect(page.getByRole("heading", { level: 2 })).toContainText("Żółw");
});

test("an empty grid takes givens and rules for the whole grid, by keyboard alone", async ({
  app,
  page,
}) => {
  await app.open(SMALL, SET);
  await app.button("Empty grid").press("Enter");
  await app.has("r1c1", "empty");
  await page.getByRole("grid").focus();
  await app.keys("2");
  await app.draw("Both diagonals");
  await app.button("Add").press("Enter");
  await expect(app.card("As it stands")).toContainText("Solutions: 12 ");
  await app.draw("Renban line");
  await page.getByRole("grid").focus();
  await app.keys("Shift+ArrowDown", "Shift+ArrowRight");
  await app.button("Add").press("Enter");
  await expect.poll(app.puzzle).toContain("renban r1c1 r2c1 r2c2");
});

test("a draft is finished with all that it has, and that can be undone", async ({ app }) => {
  await app.open("rules 2x3\ntitle Mine\nthermo r1c1 r1c2 r1c3", SET);
  const [card, draft] = [app.card("Finish the draft"), await app.puzzle()];
  await card.getByRole("combobox", { name: "Kind" }).selectOption("arrow");
  await app.press("Finish it");
  await expect(app.card("As it stands")).toContainText(/Solutions: 1\b/);
  expect(await app.puzzle()).toMatch(/title Mine\n[^]*thermo r1c1 r1c2 r1c3\n[^]*arrow r/);
  await app.press("Undo");
  await expect.poll(app.puzzle).toBe(draft);
});
