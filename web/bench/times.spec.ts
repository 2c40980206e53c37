// Prints how long the page takes, by its own clock. It holds the times to nothing.

import { test } from "../tests/page";

const RUNS = 9;

function report(what, times) {
  const sorted = times.map(Math.round).toSorted((one, other) => one - other);
  console.log(`${what}: median ${sorted[sorted.length >> 1]} ms, at most ${sorted.at(-1)} ms`);
}

/** Clicks a button or types a key, and times how long it takes until a part of the page matches and is drawn. */
function time(page, action, selector, pattern) {
  return page.evaluate(
    async ([action, selector, pattern]) => {
      const start = performance.now();
      const button = [...document.querySelectorAll("button")].find(
        (it) => it.textContent === action.button,
      );
      const key = new KeyboardEvent("keydown", { ...action, bubbles: true });
      if (button) button.click();
      else document.querySelector("[role=grid]").dispatchEvent(key);
      const matches = () => new RegExp(pattern).test(document.querySelector(selector)?.outerHTML);
      while (!matches()) await new Promise((resolve) => setTimeout(resolve));
      if (!action.isPart)
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return performance.now() - start;
    },
    [action, selector, pattern],
  );
}

test("loading, with nothing cached", async ({ browser, baseURL }) => {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.newPage();
    await page.goto(baseURL, { waitUntil: "commit" });
    times.push(
      await (
        await page.waitForFunction(() => document.querySelector("[role=grid]") && performance.now())
      ).jsonValue(),
    );
    await page.context().close();
  }
  report("until the board is usable", times);
});

async function make(app, page, level, kind) {
  const address = page.url();
  await page.getByRole("combobox", { name: "Level" }).selectOption(level);
  await page.getByRole("combobox", { name: "Kind" }).selectOption(kind);
  await app.press("Make one");
  await page.waitForURL((now) => now.href !== address);
}

test("classic puzzles", async ({ app, page }) => {
  const [solved, hinted] = [[], []];
  await app.open("rules 3x3");
  for (let run = 0; run < RUNS; run++) {
    await make(app, page, "diabolical", "givens only");
    solved.push(await time(page, { button: "Solution" }, ".told", "oracle confirmed the solution"));
    const asking = await time(page, { button: "Hint", isPart: true }, ".side", "Show where");
    hinted.push(asking + (await time(page, { button: "Show where" }, ".side", "Show everything")));
  }
  report("a confirmed solution", solved);
  report("a hint, drawn", hinted);
});

/** Fills in all marks, and types a value in each of the first cells of a row. */
async function typing(app, page) {
  const times = [];
  await app.press("Fill marks");
  await page.locator("#cell-0 .marks").first().waitFor();
  await page.getByRole("grid").focus();
  for (let run = 0; run < RUNS; run++) {
    times.push(await time(page, { key: `${run + 1}` }, `#cell-${run}`, `c${run + 1}, ${run + 1}`));
    await page.keyboard.press("ArrowRight");
  }
  return times;
}

test("killers", async ({ app, page }) => {
  const [refreshed, typed] = [[], []];
  const candidates = "the values that some solution has";
  await app.open("rules 3x3");
  for (let run = 0; run < RUNS; run++) {
    await make(app, page, "moderate", "killer");
    await app.press("Set");
    await page.getByText(candidates).waitFor();
    const removal = { button: "Remove", isPart: true };
    const gone = await time(page, removal, ".steady", `^(?!.*${candidates})`);
    refreshed.push(gone + (await time(page, { key: "Shift" }, ".steady", candidates)));
    await page.getByRole("grid").focus();
    typed.push(await time(page, { key: "1" }, "#cell-0", "given 1"));
    await app.press("Solve");
  }
  report("a killer's candidates, after a cage is removed", refreshed);
  report("a given that is typed while the solver works", typed);
  await make(app, page, "moderate", "killer");
  report("a value in a killer that is full of marks", await typing(app, page));
});

test("the largest grid", async ({ app, page }) => {
  await app.open("rules 4x8");
  report("a value in a 32x32 that is full of marks", await typing(app, page));
});
