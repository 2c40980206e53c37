import AxeBuilder from "@axe-core/playwright";
import { CONFIRMED, expect, sample, SMALL, test } from "./page";

test("values, marks, clashes, undo and redo", async ({ app }) => {
  await app.open(SMALL);
  await app.choose("r1c2");
  await app.press("4");
  await app.has("r1c2", "4, clashes");
  await app.has("r1c4", "given 4, clashes");
  await app.press("Undo");
  await app.has("r1c4", "given 4");
  await app.choose("r1c2", "r2c1", "r1c1");
  await app.press("Centre", "2", "3");
  await app.has("r2c1", "empty, marks 2 3");
  await app.press("Undo", "Undo", "Redo");
  await app.has("r1c2", "empty, marks 2");
  await app.has("r1c1", "given 1");
});

test("the keyboard is enough", async ({ app, page }) => {
  await app.open(`${SMALL}\nthermo r3c3 r3c4`);
  await app.button("Zoom in").focus();
  for (const key of ["Tab", "ArrowRight", "2", "ArrowDown", "Shift+ArrowLeft", "Shift+Digit3"])
    await page.keyboard.press(key);
  await app.has("r1c2", "2");
  await app.has("r2c1", "empty, corner marks 3");
  for (const key of ["Control+z", "ArrowDown", "ArrowRight", "ArrowRight", "4"])
    await page.keyboard.press(key);
  await app.has("r2c2", "empty");
  await app.has("r3c3", "4, thermo, clashes");
});

test("a drag chooses cells, on a diagonal too", async ({ app, page }) => {
  await app.open(SMALL);
  await app.drag(["r1c1", 0.05], ["r3c3", 0.05]);
  await expect(page.getByRole("gridcell", { selected: true })).toHaveCount(3);
});

test("the keys for marks and colours are SudokuPad's", async ({ app }) => {
  await app.open(SMALL);
  await app.choose("r1c2");
  await app.keys("Shift+Digit2", "Control+Digit3", "Control+Shift+Digit7");
  await app.has("r1c2", "empty, marks 3, corner marks 2, blue");
  await app.keys("x", "1", "c", "2", "Space", "5", "z", "4");
  await app.has("r1c2", "4, red, blue, clashes");
  for (const left of ["marks 2 3, corner marks 1 2, red, blue", "corner marks 1 2, red, blue"]) {
    await app.keys("Delete");
    await app.has("r1c2", `empty, ${left}`);
  }
  await app.press("Colour", "Erase", "green");
  await app.has("r1c2", "empty, corner marks 1 2, green");
});

test("all the places of a value are shown, and a double click chooses them", async ({
  app,
  page,
}) => {
  await app.open(SMALL);
  await app.choose("r2c1");
  await app.keys("Control+Digit3", "ArrowDown", "ArrowRight");
  await expect(page.locator(".same")).toHaveAttribute("d", /^M100 200[^M]*M300 300[^M]*$/);
  await expect(page.locator(".same-mark")).toHaveAttribute("d", /^M12 112[^M]*$/);
  await app.cell("r1c4").dblclick();
  await expect(page.getByRole("gridcell", { selected: true })).toHaveCount(2);
});

test("marks are tidied after an entry only if that is wanted", async ({ app, page }) => {
  await app.open("rules 2x2\ncage r1c2 r1c3 r2c3");
  await app.press("Fill marks");
  await app.has("r2c3", "empty, marks 1 2 3 4, cage");
  await app.choose("r1c1");
  await app.press("1");
  await app.has("r1c1", "1");
  await app.has("r2c1", "empty, marks 1 2 3 4");
  await page.getByLabel("After an entry").check();
  await page.reload();
  await app.choose("r1c2");
  await app.press("2");
  await app.has("r2c3", "empty, marks 1 3 4, cage");
  await app.has("r2c4", "empty, marks 1 2 3 4");
  await app.press("Undo");
  await app.has("r2c3", "empty, marks 1 2 3 4, cage");
});

test("the timer pauses, survives a reload, and stops when the puzzle is solved", async ({
  app,
  page,
}) => {
  await page.clock.install();
  await app.open("1.34341223414123");
  const timer = page.getByRole("timer");
  await page.clock.runFor(70_000);
  await app.press("Pause");
  await expect(page.getByRole("grid")).toBeHidden();
  const paused = await timer.textContent();
  expect(paused).toMatch(/^1:\d\d$/);
  await page.clock.runFor(70_000);
  await page.reload();
  await expect(timer).toHaveText(paused);
  await app.press("Go on");
  await app.choose("r1c2");
  await app.press("2");
  await expect(app.card("Help")).toContainText("Solved in 1:");
  await page.clock.runFor(70_000);
  await expect(timer).toHaveText(/^1:/);
});

test("the board is zoomed and panned, and still takes the right cell", async ({ app, page }) => {
  await app.open(sample("killer"));
  const width = async () => (await app.cell("r5c5").locator(".ground").boundingBox()).width;
  const [before, middle] = [await width(), await app.pointAt("r5c5")];
  const apart = (gap, shift) =>
    [-gap, gap].map((it) => ({ x: middle.x + it + shift, y: middle.y }));
  if (app.hasTouch) {
    await app.fingers([apart(30, 0), apart(45, 0), apart(60, 0), apart(60, -40)]);
    await expect(page.getByRole("gridcell", { selected: true })).toHaveCount(0);
    expect((await app.pointAt("r5c5")).x).toBeCloseTo(middle.x - 40, -1);
  } else {
    await page.mouse.move(middle.x, middle.y);
    await page.keyboard.down("Control");
    await page.mouse.wheel(0, -250);
    await page.keyboard.up("Control");
  }
  await expect.poll(width).toBeGreaterThan(1.9 * before);
  await app.drag("r5c6");
  await app.keys("7", "ArrowRight", "ArrowRight", "ArrowRight");
  await expect(app.cell("r5c6")).toHaveAccessibleName(/^r5c6, 7/);
  await expect(app.cell("r5c9")).toBeInViewport({ ratio: 0.9 });
  await app.press("Zoom out", "Zoom out");
  expect(await width()).toBeCloseTo(before, 0);
});

test("in the dark theme the board is dark, and a white dot is still white", async ({
  app,
  page,
}) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await app.open("rules 2x2\ndifference r1c1 r1c2\nratio r3c1 r3c2");
  const lightnessAt = async (place) => {
    const clip = { ...(await app.pointAt(place)), width: 1, height: 1 };
    return page.evaluate(
      async (bytes) => {
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
        return context.getImageData(0, 0, 1, 1).data[1];
      },
      [...(await page.screenshot({ clip }))],
    );
  };
  expect(await lightnessAt("r2c3")).toBeLessThan(50);
  expect(await lightnessAt(["r1c1", 0.5])).toBe(255);
  expect(await lightnessAt(["r3c1", 0.5])).toBe(0);
  // The border between two blocks.
  expect(await lightnessAt(["r2c3", 0, 0.49])).toBeGreaterThan(190);
});

for (const name of ["stuck", "singles-16x16"]) {
  test(`the board, its keys and a hint fit one screen: ${name}`, async ({ app, page }) => {
    await app.open(sample(name));
    await app.press("Hint", "Show where", "Show everything");
    const hint = app.card("Help").getByRole("status");
    for (const part of [page.getByRole("grid"), app.card("Keys"), hint, app.button("Apply")])
      await expect(part).toBeInViewport({ ratio: 0.99 });
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });
}

test("long titles, rules and messages wrap", async ({ app, page }) => {
  const word = "Donaudampfschifffahrt".repeat(12);
  const cells = [..."1234"].flatMap((row) =>
    [...(+row % 2 ? "1234" : "4321")].map((column) => `r${row}c${column}`),
  );
  const puzzle = `rules 2x2\nbetween ${cells.join(" ")}\n${word} must all be even.`;
  await app.open(puzzle, { title: word, author: word, view: "set" });
  await expect(page.getByRole("alert")).toContainText(word.slice(0, 40));
  for (const view of ["Set", "Solve", "Open"]) {
    await app.press(view);
    const overflowing = await page.evaluate(() =>
      [...document.querySelectorAll("html, h2, p, li, button, dialog")]
        .filter((it) => it.scrollWidth > it.clientWidth + 1 || it.getBoundingClientRect().left < 0)
        .map((it) => it.outerHTML.slice(0, 80)),
    );
    expect(overflowing).toEqual([]);
  }
});

test("the largest grid takes letters", async ({ app, page }) => {
  await app.open("rules 4x8");
  await page.getByRole("grid").focus();
  await page.keyboard.press("w");
  await expect(page.locator("#cell-0")).toHaveAccessibleName("r1c1, W");
});

test("a 16x16 in 0-F is shown, typed, hinted and marked in its own symbols", async ({
  app,
  page,
}) => {
  const symbolAt = (row, column) => "0123456789ABCDEF"[(4 * row + (row >> 2) + column) % 16];
  const lines = [...Array(16).keys()];
  const solution = lines
    .map((row) => lines.map((column) => symbolAt(row, column)).join(""))
    .join("\n");
  await app.open(`.${solution.slice(1, -1)}.`);
  await app.has("r1c16", "given F");
  await app.press("Hint", "Show where", "Show everything");
  await expect(app.card("Help")).toContainText("So r1c1 is 0.");

  await page.getByRole("grid").focus();
  await page.keyboard.press("0");
  await app.has("r1c1", "0");
  await page.reload();
  await app.has("r1c1", "0");
  await page.getByRole("grid").focus();
  await page.keyboard.press("Delete");
  await app.has("r1c1", "empty");

  await app.press("Learn");
  await page.getByLabel("A program's output").fill(solution);
  await app.press("Mark");
  await expect(app.card("Mark an answer")).toContainText(`right ${CONFIRMED} the solution.`);
});

test("letters are typed in either case", async ({ app, page }) => {
  await app.open("a..d..a..c..d..c");
  await app.choose("r1c2");
  await page.getByRole("grid").press("b");
  await app.has("r1c2", "b");
  await page.getByRole("grid").press("0");
  await app.has("r1c2", "empty");
});

test("two digits make one value, mark or given, and one step to undo", async ({ app, page }) => {
  await app.open("rules 4x4\nsymbols decimal");
  await page.getByRole("grid").focus();
  await app.keys("1", "0", "ArrowRight", "1", "ArrowRight", "2", "ArrowRight");
  await app.keys("Shift+Digit1", "Shift+Digit2");
  await app.has("r1c1", "10");
  await app.has("r1c2", "1");
  await app.has("r1c3", "2");
  await app.has("r1c4", "empty, corner marks 12");
  await app.keys("Control+z");
  await app.has("r1c4", "empty");

  await app.press("Set");
  await page.getByRole("grid").focus();
  await app.keys("1", "6");
  await app.has("r1c1", "given 16");
  await app.keys("Control+z");
  await app.has("r1c1", "empty");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`each view fits the screen, and axe finds no serious fault, in the ${colorScheme} theme`, async ({
    app,
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await app.open(`${sample("ohj-6x6")}\ncage r1c1 r1c2`);
    for (const steps of [
      ["Hint", "Show where"],
      ["Colour", "Pause"],
      ["Set"],
      ["Remove rule 1"],
      ["Learn", "2. Fewest values", "Step", "Compare"],
      ["Open"],
    ]) {
      await app.press(...steps);
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(
        ({ impact }) => impact === "serious" || impact === "critical",
      );
      expect(serious.map(({ id, nodes }) => `${id} ${nodes[0].html}`)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
        page.viewportSize().width,
      );
    }
  });
}
