import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { App, expect, sample, SMALL, test } from "./page";

test("work survives a reload, and the opening of another address", async ({ app, page }) => {
  await app.open(SMALL, { title: "Mine" });
  await app.choose("r1c2");
  await app.press("2");
  await app.has("r1c2", "2");
  await page.reload();
  await app.has("r1c2", "2");
  await app.open("3..4..3..1..4..1");
  await app.has("r1c2", "empty");
  await app.press("Open");
  await page.getByRole("button", { name: /^Mine/ }).click();
  await app.has("r1c2", "2");
  await page.goto("./");
  await app.has("r1c2", "2");
});

test("two tabs on one puzzle keep and show each other's work", async ({ app, context }) => {
  const other = new App(await context.newPage(), app.hasTouch);
  for (const tab of [app, other]) await tab.open(SMALL);
  for (const [tab, cell, value] of [
    [app, "r1c2", "2"],
    [other, "r2c1", "3"],
    [app, "r2c2", "4"],
  ]) {
    await tab.choose(cell);
    await tab.press(value);
    for (const each of [app, other]) await each.has(cell, value);
  }
  await other.page.reload();
  await other.has("r1c2", "2");
  await other.has("r2c1", "3");
});

test("undo and redo survive a reload, and change only what is shown", async ({ app, page }) => {
  await app.open(SMALL);
  await app.choose("r1c2");
  await app.press("2", "3", "Set");
  await app.choose("r2c2");
  await app.press("4", "Learn");
  await expect(app.card("Watch a strategy")).toBeVisible();
  await app.keys("Control+z");
  await app.press("Solve", "Undo");
  await app.has("r1c2", "2");
  await app.has("r2c2", "given 4");
  await page.reload();
  await app.press("Redo");
  await app.has("r1c2", "3, clashes");
  await app.press("Set", "Undo");
  await app.has("r2c2", "empty");
  await expect(app.button("Undo")).toBeDisabled();
  await app.press("Solve");
  await app.has("r1c2", "3, clashes");
});

test("saved work is found under another title or file name", async ({ app }) => {
  await app.open(SMALL, { title: "Monday" });
  await app.choose("r1c2");
  await app.press("2");
  await app.open("3..4..3..1..4..1");
  await app.has("r1c2", "empty");
  await app.drop("Tuesday.txt", "1004\n0010\n0300\n4003\n");
  await app.has("r1c2", "2");
});

test("all work goes into a file, and comes back without overwriting any", async ({ app, page }) => {
  await app.open(SMALL, { title: "Żółw" });
  await app.choose("r1c2");
  await app.press("2", "Colour", "teal");
  await app.open(sample("killer"), { title: "Killer" });
  await app.press("Open");
  const file = await app.download("Save all work as a file");
  const saved = page.getByRole("button", { name: /^Żółw/ });

  await saved.click();
  await app.choose("r1c2");
  await app.press("Value", "3");
  await app.has("r1c2", "3, teal, clashes");
  await app.drop("work.json", file);
  await expect(page.getByRole("dialog")).toContainText("Brought back: 1. Here already: 1.");
  await expect(saved).toHaveCount(2);
  await app.drop("work.json", file.slice(0, -9));
  await expect(page.getByRole("dialog")).toContainText("This file of work is damaged");

  await page.evaluate(() => localStorage.clear());
  await page.goto("./");
  await expect(page.getByRole("grid")).toBeVisible();
  await app.drop("work.json", file);
  await saved.click();
  await app.has("r1c2", "2, teal");
  await app.press("Undo");
  await app.has("r1c2", "2");
});

test("where storage is forbidden, the page says so and offers the file", async ({ app, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied.", "SecurityError");
      },
    }),
  );
  await app.open(SMALL);
  await app.choose("r1c2");
  await app.press("2");
  await app.has("r1c2", "2");
  await expect(page.getByRole("alert")).toContainText("does not let the page save");
  const { works } = JSON.parse(await app.download("Save it as a file"));
  expect(JSON.parse(works[0].work).cells).toEqual({ 1: { value: 2 } });
});

/** The storage and the addresses that the page of version 0.1.0 wrote, taken from a browser. */
const { storage: FORMAT_1, addresses } = JSON.parse(readFileSync("tests/format-1.json", "utf8"));
const [FIRST_KEY, JIGSAW_KEY] = Object.keys(FORMAT_1);
/** The second of its puzzles as one text. */
const WHOLE = String.raw`rules 2x2
title " \"Żółw\" #2 & diagonal"
author Ann + Bo
1...
....
....
...3
regions
AAAB
CABB
CCDB
CDDD
cage 5 r1c2 r1c3
`;

const store = (page, texts) =>
  page.addInitScript(
    (texts) => localStorage.length === 0 && Object.assign(localStorage, texts),
    texts,
  );
const stored = (page) =>
  page.evaluate(() =>
    Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.includes("/work/"))),
  );
const addressFields = (page) =>
  Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));

test("format 1 opens, and what cannot be read is kept", async ({ app, page }) => {
  const unreadable = {
    "satoku/work/c": '{"version":3,"puzzle":"rules 2x2","time":9,"entries":[],"marks":[]}',
    "satoku/work/d": '{"version":1,"puz',
    "satoku/work/e":
      '{"version":1,"puzzle":"no grid","title":"T","author":"","time":9,"entries":[1],"marks":[]}',
  };
  await store(page, { ...FORMAT_1, ...unreadable });
  await page.goto(`./${addresses[0]}`);
  await app.has("r1c1", "7");
  await app.has("r1c2", "empty, marks 1 6");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText("A first puzzle");
  await expect(page.getByRole("alert")).toContainText("cannot be read. It is kept");
  await app.choose("r1c4");
  await app.press("3");
  await app.has("r1c4", "3");

  // Only the work that was opened is written again.
  const now = await stored(page);
  expect(now).toEqual({ ...FORMAT_1, ...unreadable, [FIRST_KEY]: expect.any(String) });
  expect(JSON.parse(now[FIRST_KEY])).toEqual({
    version: 2,
    puzzle: expect.stringMatching(/^rules 3x3\ntitle A first puzzle\n\.\.9\.8\.4\.\.\n/),
    time: expect.any(Number),
    cells: { 0: { value: 7 }, 1: { centre: [1, 6] }, 3: { value: 3 } },
    playing: { past: [{ 3: {} }], future: [] },
    setting: { past: [], future: [] },
  });
  await app.press("Open");
  await page.getByRole("button", { name: /^"Żółw" #2/ }).click();
  await app.has("r1c2", "3, cage 5");
  expect(JSON.parse((await stored(page))[JIGSAW_KEY]).puzzle).toBe(WHOLE);
});

test("a released address opens whole, with its work of format 1", async ({ app, page }) => {
  await store(page, FORMAT_1);
  await page.goto(`./${addresses[1]}`);
  await expect(page.getByLabel("Title")).toHaveValue(' "Żółw" #2 & diagonal');
  await expect(page.getByLabel("Author")).toHaveValue("Ann + Bo");
  await expect.poll(() => addressFields(page)).toEqual({ puzzle: WHOLE, view: "set" });
  await app.press("Solve");
  await app.has("r1c2", "3, cage 5");

  await page.reload();
  await app.has("r1c2", "3, cage 5");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(Object.keys(await stored(page)).sort()).toEqual(Object.keys(FORMAT_1));
});

test("format 1 stays as it is when the storage is full", async ({ app, page }) => {
  await store(page, FORMAT_1);
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("The storage is full.", "QuotaExceededError");
    };
  });
  await page.goto("./");
  await app.has("r1c2", "3, cage 5");
  await expect(page.getByRole("alert")).toContainText("does not let the page save");
  expect(await stored(page)).toEqual(FORMAT_1);
});

test("a title stays text, and a bad address is explained", async ({ app, page }) => {
  const title = "<img src=x onerror=alert(1)>";
  await app.open(SMALL, { title });
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(title);
  await app.open(`${SMALL}\n<b>thremo</b> r1c1\nthremo r1c1`);
  await expect(page.getByRole("alert")).toContainText("In the address:");
  await expect(page.locator("main b, img[src=x]")).toHaveCount(0);
});

test("long work shows, lets typing go on, and stops", async ({ app, page }) => {
  await app.open(sample("singles-16x16"), { view: "learn" });
  await app.press("Compare");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await app.press("Stop");
  await expect(page.getByRole("progressbar")).toHaveCount(0);

  await app.open(sample("hard-25x25"), { view: "set" });
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.getByRole("grid").focus();
  for (const key of ["1", "ArrowRight", "1"]) await page.keyboard.press(key);
  await expect(page.locator("#cell-0")).toHaveAccessibleName(/^r1c1, given 1, clashes/);
  await expect(app.card("As it stands")).toContainText("Solutions: 0");
});

test("a late answer never lands on a newer puzzle", async ({ app, page }) => {
  await app.open(sample("killer"));
  await page.evaluate((puzzle) => {
    [...document.querySelectorAll("button")]
      .find((button) => button.textContent === "Explain")
      .click();
    location.hash = `puzzle=${puzzle}`;
  }, SMALL);
  await app.has("r1c1", "given 1");
  // This gives an answer that was not stopped the time to come.
  await page.waitForTimeout(3000);
  await expect(app.card("Help").getByRole("status")).toBeEmpty();
  await app.press("Count");
  await expect(app.card("Help").getByRole("status")).toHaveText(/^Solutions: 1 /);
});

test("it works offline after the first visit", async ({ app, page, context }) => {
  await app.open(SMALL);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await context.setOffline(true);
  await context.route("**", (route) => route.abort());
  await page.reload();
  await app.press("Count");
  await expect(app.card("Help")).toContainText("Solutions: 1");
});

test("all of it is at most 2.5 MB gzipped", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const sizes = files.map(
    (file) => gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length,
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(2_500_000);
});
