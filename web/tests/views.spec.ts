import { CONFIRMED, expect, sample, SMALL, test } from "./page";

test("a hint comes in three stages, leaves the marks in sight, and is applied", async ({
  app,
  page,
}) => {
  await app.open(sample("stuck"));
  const told = app.card("Help").getByRole("status");
  await app.choose("r8c6");
  await app.press("Corner", "3", "Hint");
  await expect(told).toHaveText("XY-Wing (4.2).");
  await app.press("Show where");
  await expect(told).toHaveText("XY-Wing (4.2). Look at r8c6, r7c4 and r8c8.");
  await expect(page.locator(".overlay .shade")).toBeVisible();
  await expect(page.locator(".overlay :is(text, circle)")).toHaveCount(0);
  await app.press("Show everything");
  await expect(told).toContainText("So strike 8 from r7c8.");
  await expect(page.locator(".overlay .pattern")).toHaveCount(6);
  const own = await app.cell("r8c6").locator(".marks").boundingBox();
  const rings = await page.locator(".overlay .pattern").all();
  for (const { y, height } of await Promise.all(rings.map((ring) => ring.boundingBox())))
    expect(y + height).toBeLessThan(own.y + own.height / 2);
  await app.press("Apply", "Hint", "Show where", "Show everything", "Apply");
  await app.has("r8c8", "8");
});

test("a player lists the open steps, picks one, and has its chain in Eureka", async ({
  app,
  page,
}) => {
  await app.open(sample("stuck"));
  const told = app.card("Help").getByRole("status");
  const steps = page.getByRole("group", { name: "Open steps" });
  await page.getByLabel("Write a hint's chains in Eureka notation").check();
  await app.press("Open steps");
  await app.touch(steps.getByText(/^XY-Wing \(\d+\)$/));
  await app.press("Look at r8c6, r7c4 and r8c8.");
  await expect(told).toContainText("(8=6)r7c4 - (6=3)r8c6 - (3=8)r8c8 => r7c8<>8");
  await expect(told).toContainText("Rings: the pivot. Diamonds: the pincers.");
  await expect(page.locator(".overlay .pattern.second")).toHaveCount(4);
  await app.press("Apply");
  await expect(steps).toBeHidden();
  await app.press("Hint");
  await expect(told).toHaveText("Hidden Single (1.2).");
});

test("a setter sees how far a draft solves", async ({ app, page }) => {
  await app.open(sample("several"), { view: "set" });
  await app.press("How far a solver gets");
  await expect(app.card("As it stands")).toContainText(
    /By hand: The steps fill \d+ of the \d+ empty/,
  );
  await expect(page.locator(".overlay text").first()).toBeVisible();
  await app.press("How far a solver gets");
  await expect(app.card("As it stands")).not.toContainText("By hand");
});

test("typed marks are only notes, and a wrong strike is told in stages", async ({ app }) => {
  await app.open(SMALL);
  const told = app.card("Help").getByRole("status");
  await app.choose("r1c2");
  await app.press("Centre", "3", "Hint");
  await expect(told).toHaveText("Hidden Single (1.2).");
  await app.press("Hide", "Fill marks");
  await app.has("r1c3", "empty, marks 2 3");
  await app.has("r1c2", "empty, marks 3");

  await app.choose("r1c3");
  await app.press("3", "Fill marks", "Hint");
  await expect(told).toHaveText("A mark is struck wrongly.");
  await app.has("r1c3", "empty, marks 2");
  await app.press("Show where");
  await app.has("r1c3", "empty, marks 2, pointed out");
  await app.press("Show everything");
  await expect(told).toHaveText("Struck wrongly: 3 from r1c3.");
  await app.press("3");
  await expect(told).toBeEmpty();
});

test("entries are checked, and each verdict says what was confirmed", async ({ app }) => {
  await app.open(SMALL);
  const told = app.card("Help").getByRole("status");
  await app.choose("r2c1");
  await app.press("2", "Check entries");
  await expect(told).toContainText("Wrong: r2c1.");
  await app.has("r2c1", "2, pointed out");
  await app.press("3", "Check entries");
  await expect(told).toContainText("No mistakes so far.");
  await app.press("Fill marks");
  await app.has("r1c3", "empty, marks 2 3");
  for (const [name, words] of [
    ["Count", `Solutions: 1 ${CONFIRMED} the count.`],
    [
      "Rating",
      `Rating: 1.2 Hidden Single ${CONFIRMED} that there is exactly one solution. It does not check the rating.`,
    ],
    ["Solution", `Solution: solved ${CONFIRMED} the solution.`],
  ]) {
    await app.press(name);
    await expect(told).toHaveText(words);
  }
  await app.has("r1c3", "empty, marks 2 3, solution 3");
  await expect(app.cell("r1c3").locator("text")).toHaveText(["3", "23"]);
  await expect(app.cell("r2c1").locator("text")).toHaveText(["3"]);
});

test("the suspects of a puzzle with no solution are pointed out", async ({ app }) => {
  await app.open(sample("typo"));
  await app.press("Explain");
  await expect(app.card("Help")).toContainText("with 9 there it has exactly one solution");
  await app.has("r4c1", "given 4, pointed out");
});

test("a full grid is checked at once, unless it has clashes", async ({ app }) => {
  await app.open("1.34341223414123");
  const told = app.card("Help").getByRole("status");
  await app.choose("r1c2");
  await app.press("3");
  await app.has("r1c2", "3, clashes");
  await expect(told).toBeEmpty();
  await app.press("2");
  await expect(told).toContainText(new RegExp(`Solved in 0:\\d\\d. ${CONFIRMED} the solution`));
});

test("a new killer", async ({ app, page }) => {
  await app.open(SMALL);
  await page.getByRole("combobox", { name: "Kind" }).selectOption("killer");
  await page.getByLabel("Blocks").selectOption("2x3");
  await app.press("Make one");
  await expect(app.cell("r6c6")).toHaveAccessibleName(/cage \d+/);
});

test("the strategies are watched and compared", async ({ app }) => {
  await app.open(SMALL, { view: "learn" });
  const watch = app.card("Watch a strategy");
  await app.press("2. Fewest values", "Step");
  await expect(watch).toContainText(/Assignments: 1place r\dc\d \d the only value left/);
  await app.press("Play");
  await expect(watch).toContainText(
    new RegExp(`Assignments: 10.*solved ${CONFIRMED} the solution`),
  );
  await app.has("r1c2", "2");
  await app.press("Compare");
  await expect(app.card("Compare the four").getByRole("img")).toBeVisible();
});

test("an answer is marked, and a solver's output decoded", async ({ app, page }) => {
  await app.open(SMALL, { view: "learn" });
  await page.getByLabel("A program's output").fill("My answer: 1234 3412 2341 4213");
  await app.press("Mark");
  await expect(app.card("Mark an answer")).toContainText("wrong: r1c2 and r4c2 clash");
  await app.press("Show the sizes");
  await expect(page.getByRole("table")).toBeVisible();
  const [, variables, clauses] = /p cnf (\d+) (\d+)/.exec(
    await app.download("Download the formula"),
  );
  await expect(page.getByRole("row", { name: /^pairwise/ }).getByRole("cell")).toHaveText([
    variables,
    clauses,
  ]);
  const model = [..."1234341223414123"].flatMap((digit, cell) =>
    [1, 2, 3, 4].map((value) => (4 * cell + value) * (value === +digit ? 1 : -1)),
  );
  await page.getByLabel("What the solver printed").fill(`s SATISFIABLE\nv ${model.join(" ")} 0`);
  await app.press("Decode");
  await expect(app.card("DIMACS for a SAT solver")).toContainText(
    `solved ${CONFIRMED} the solution`,
  );
  await app.has("r1c2", "empty, decoded 2");

  // A verdict goes with the encoding and the text that it was about.
  const verdict = app.card("DIMACS for a SAT solver").getByRole("status");
  await page.getByLabel("At most one").selectOption("binary");
  await expect(verdict).toBeEmpty();
  await app.has("r1c2", "empty");
  await page.getByLabel("At most one").selectOption("pairwise");
  await app.press("Decode");
  await expect(verdict).toContainText("solved");
  await page.getByLabel("What the solver printed").fill("s UNSATISFIABLE");
  await expect(verdict).toBeEmpty();
  await app.press("Decode");
  await expect(page.getByRole("alert")).toContainText("the solver's claim is wrong");
  await page.getByLabel("What the solver printed").fill("s");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a file that is dropped on a field fills it, and the text is kept", async ({ app, page }) => {
  await app.open(SMALL, { view: "learn" });
  const fields = ["A program's output", "What the solver printed"].map((it) => page.getByLabel(it));
  for (const field of fields)
    await app.drop("out.txt", Buffer.from("\ufeff1234341223414123", "utf16le"), field);
  for (const field of fields) await expect(field).toHaveValue("1234341223414123");
  await page.reload();
  await app.has("r1c2", "empty");
  await app.press("Mark");
  await expect(app.card("Mark an answer")).toContainText("right");
});
