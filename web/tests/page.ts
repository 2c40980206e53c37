import { readFileSync } from "node:fs";
import { test as base, expect, type Page } from "@playwright/test";

export const SMALL = "1..4..1..3..4..3";
export const CONFIRMED = "✓ The oracle confirmed";

export const sample = (name) => readFileSync(`../puzzles/${name}.txt`, "utf8");

export class App {
  constructor(
    readonly page: Page,
    readonly hasTouch: boolean,
  ) {}

  async open(puzzle, more = {}) {
    await this.page.goto(`./#${new URLSearchParams({ puzzle, ...more })}`);
    await expect(this.page.getByRole("grid")).toBeVisible();
  }

  cell = (name) => this.page.getByRole("gridcell", { name: new RegExp(`^${name},`) });
  card = (name) => this.page.getByRole("region", { name, exact: true });
  button = (name) => this.page.getByRole("button", { name, exact: true });
  has = (name, label) => expect(this.cell(name)).toHaveAccessibleName(`${name}, ${label}`);
  touch = (target) => (this.hasTouch ? target.tap() : target.click());

  async press(...names) {
    for (const name of names) await this.touch(this.button(name));
  }

  async choose(first, ...others) {
    await this.touch(this.cell(first));
    if (others.length === 0) return;
    await this.press("Several");
    for (const name of others) await this.touch(this.cell(name));
    await this.press("Several");
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** A point of the screen, given as a cell's name and how many cells it lies right of and below that. */
  async pointAt(place) {
    const [name, right = 0, down = 0] = [place].flat();
    const { x, y, width, height } = await this.cell(name).locator(".ground").boundingBox();
    return { x: x + (0.5 + right) * width, y: y + (0.5 + down) * height };
  }

  /** Moves fingers over the screen. Each frame has a point for each of them. */
  async fingers(frames) {
    const browser = await this.page.context().newCDPSession(this.page);
    const send = (type, points) =>
      browser.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map((point, id) => ({ ...point, id })),
      });
    for (const [nth, points] of frames.entries())
      await send(nth === 0 ? "touchStart" : "touchMove", points);
    await send("touchEnd", []);
  }

  /** Drags a finger or the mouse through some places. With one place it is a click. */
  async drag(...places) {
    await this.page.evaluate(() => scrollTo(0, 0));
    const points = [];
    for (const place of places) points.push(await this.pointAt(place));
    if (this.hasTouch) return this.fingers(points.map((point) => [point]));
    await this.page.mouse.move(points[0].x, points[0].y);
    await this.page.mouse.down();
    for (const { x, y } of points.slice(1)) await this.page.mouse.move(x, y);
    await this.page.mouse.up();
  }

  draw = (label) => this.page.getByRole("combobox", { name: "Draw" }).selectOption({ label });
  /** The puzzle's text, as the address has it. */
  puzzle = () => new URLSearchParams(new URL(this.page.url()).hash.slice(1)).get("puzzle");

  paste(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  drop(name, contents, target = this.page.locator("body")) {
    return target.evaluate(
      (element, [name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      [name, [...Buffer.from(contents)]],
    );
  }

  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await file.path(), "utf8");
  }
}

/** Every test also fails on an uncaught error, or on a request to another host. */
export const test = base.extend({
  app: async ({ page, context, hasTouch, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (request) => {
      if (!/^(data|blob):/.test(request.url()) && !request.url().startsWith(baseURL))
        faults.push(request.url());
    });
    await use(new App(page, hasTouch));
    expect(faults).toEqual([]);
  },
});

export { expect };
