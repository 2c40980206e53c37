import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, sample, SMALL, test } from "./page";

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

test("format 1 opens, and what cannot be read is kept", async ({ app, page }) => {
  const stored = {
    "satoku/work/a": `{"version":1,"puzzle":"${SMALL}\\n","title":"Old","author":"","time":5,"entries":[0,2],"marks":[[],[],[2,3]]}`,
    "satoku/work/b": '{"version":2,"time":9}',
    "satoku/work/c": '{"version":1,"puz',
  };
  await page.addInitScript(
    (stored) => localStorage.length === 0 && Object.assign(localStorage, stored),
    stored,
  );
  await page.goto("./");
  await app.has("r1c2", "2");
  await app.has("r1c3", "empty, marks 2 3");
  await expect(page.getByRole("alert")).toContainText("cannot be read. It is kept");
  await app.choose("r2c1");
  await app.press("3");
  const now = await page.evaluate(() => ({ ...localStorage }));
  expect(now).toEqual({
    ...stored,
    "satoku/work/a": expect.stringContaining('"entries":[0,2,0,0,3]'),
  });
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
  await expect(page.locator("#cell-0")).toHaveAccessibleName("r1c1, given 1, clashes");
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

test("all of it is at most 2 MB gzipped", () => {
  const files = readdirSync("dist", { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const sizes = files.map(
    (file) => gzipSync(readFileSync(`${file.parentPath}/${file.name}`)).length,
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(2_000_000);
});
