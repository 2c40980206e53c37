// What a player writes in the cells.

import type { Hint, Progress, Puzzle } from "../engine/questions";

/** All that a player has put in one cell. A value hides the marks, which return when it is erased. */
export interface Jotting {
  value?: number;
  centre?: number[];
  corner?: number[];
  colour?: number[];
  /**
   * Whether the centre marks began as all the cell's candidates, so that a missing one was struck. Marks that
   * were only typed are notes, and say nothing about the other values.
   */
  isComplete?: boolean;
}

/** By cell. As a change, it has the cells that get new contents. */
export type Jottings = Record<number, Jotting>;

/** What typing a value does, in the order in which Space goes through them. */
export const MODES = ["value", "corner", "centre", "colour"] as const;
export type Mode = (typeof MODES)[number];
export type List = Exclude<Mode, "value">;

export const COLOURS = "grey green purple orange red yellow blue pink teal".split(" ");

/** Leaves out the parts that are empty. */
function tidy(jotting: Jotting): Jotting {
  const isComplete = jotting.isComplete && (jotting.centre?.length ?? 0) > 0;
  const parts = Object.entries({ ...jotting, isComplete });
  return Object.fromEntries(parts.filter(([, part]) => (Array.isArray(part) ? part.length : part)));
}

function changeOf(
  jottings: Jottings,
  cells: number[],
  change: (jotting: Jotting, cell: number) => Jotting,
): Jottings {
  const each = (cell: number): Jotting =>
    tidy({ ...jottings[cell], ...change(jottings[cell] ?? {}, cell) });
  return Object.fromEntries(cells.map((cell) => [cell, each(cell)]));
}

function without(list: number[] | undefined, value: number): number[] {
  return list?.filter((other) => other !== value) ?? [];
}

/** Enters a value, or toggles a mark or a colour: it goes if all the cells have it, and else all get it. */
export function typed(jottings: Jottings, cells: number[], mode: Mode, value: number): Jottings {
  if (mode === "value") return changeOf(jottings, cells, () => ({ value }));
  const open = cells.filter((cell) => mode === "colour" || !jottings[cell]?.value);
  const added = open.every((cell) => jottings[cell]?.[mode]?.includes(value)) ? [] : [value];
  return changeOf(jottings, open, (jotting) => ({
    [mode]: [...without(jotting[mode], value), ...added].sort((one, other) => one - other),
  }));
}

/** Erases one kind of thing that is in sight: that of the mode if there is any, and else the topmost. */
export function erased(jottings: Jottings, cells: number[], mode: Mode): Jottings {
  const showing = (kind: Mode): number[] =>
    cells.filter((cell) => {
      const jotting = jottings[cell] ?? {};
      return jotting[kind] && (kind === "value" || kind === "colour" || !jotting.value);
    });
  const kinds: Mode[] = [mode, "value", "centre", "corner", "colour"];
  const kind = kinds.find((each) => showing(each).length > 0) ?? mode;
  return changeOf(jottings, showing(kind), () => ({ [kind]: undefined }));
}

/** Takes a value out of the marks of these cells. */
export function struck(jottings: Jottings, cells: number[], value: number): Jottings {
  return changeOf(jottings, cells, ({ centre, corner }) => ({
    centre: without(centre, value),
    corner: without(corner, value),
  }));
}

/** Writes each cell's candidates as its centre marks, unless it has some already. */
export function filled(jottings: Jottings, candidates: number[][]): Jottings {
  const bare = [...candidates.keys()].filter((cell) => !jottings[cell]?.centre);
  return changeOf(jottings, bare, (_, cell) => ({ centre: candidates[cell], isComplete: true }));
}

/** Takes a hint's step. */
export function applied(jottings: Jottings, { place, marks }: Hint): Jottings {
  const kept = new Map(marks);
  const change = changeOf(jottings, [...kept.keys()], (_, cell) => ({
    centre: kept.get(cell),
    isComplete: true,
  }));
  return { ...change, ...(place && typed(jottings, [place[0]], "value", place[1])) };
}

/** The value in each of so many cells, or 0. */
export function entriesOf(jottings: Jottings, count: number): number[] {
  return Array.from({ length: count }, (_, cell) => jottings[cell]?.value ?? 0);
}

/** What the library may rely on: the entries, and those marks that are all of a cell's candidates. */
export function progressOf(puzzle: Puzzle, jottings: Jottings, count: number): Progress {
  const entries = entriesOf(jottings, count);
  const marks = entries.map(
    (_, cell) => (jottings[cell]?.isComplete && jottings[cell].centre) || [],
  );
  return { puzzle, entries, marks };
}

/** Entries and marks that come from elsewhere. It is not known how the marks came about, so they are notes. */
export function jottingsOf({ entries, marks }: Omit<Progress, "puzzle">): Jottings {
  const cells = [...Array(Math.max(entries.length, marks.length)).keys()];
  const used = cells.filter((cell) => entries[cell] || marks[cell]?.length);
  return changeOf({}, used, (_, cell) => ({ value: entries[cell], centre: marks[cell] }));
}
