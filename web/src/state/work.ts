// A work is one puzzle with all that was done on it. Playing and setting each have a history of their own,
// so that undo changes only what the view shows.

import type { Problem, Puzzle } from "../engine/questions";
import { noHistory, recorded, travelled, type Direction, type History } from "./history";
import type { Jottings } from "./jottings";

export interface Work {
  id: string;
  puzzle: Puzzle;
  /** When it was last changed or opened, in milliseconds. */
  time: number;
  cells: Jottings;
  playing: History<Jottings>;
  setting: History<Puzzle>;
  /** The puzzle as it came, if its unread text was dropped since. To open that again finds this work. */
  formerly?: Problem;
}

export type Activity = "playing" | "setting";

export function randomText(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("");
}

export function fresh(puzzle: Puzzle, cells: Jottings = {}): Work {
  const histories = { playing: noHistory<Jottings>(), setting: noHistory<Puzzle>() };
  return { id: randomText(), puzzle, time: Date.now(), cells, ...histories };
}

/** The cells after a change, and the change that leads back. Cells that stay as they are keep their objects. */
function exchanged(cells: Jottings, change: Jottings): [after: Jottings, back: Jottings] {
  const [after, back]: [Jottings, Jottings] = [{ ...cells }, {}];
  for (const [key, jotting] of Object.entries(change)) {
    const [cell, old] = [Number(key), cells[Number(key)] ?? {}];
    if (JSON.stringify(old) === JSON.stringify(jotting)) continue;
    [after[cell], back[cell]] = [jotting, old];
  }
  return [after, back];
}

export function played(work: Work, change: Jottings): Work {
  const [cells, back] = exchanged(work.cells, change);
  if (Object.keys(back).length === 0) return work;
  return { ...work, cells, playing: recorded(work.playing, back) };
}

/** With `amends`, this change and the one before are one step. */
export function edited(work: Work, puzzle: Puzzle, amends: boolean): Work {
  if (puzzle === work.puzzle) return work;
  const joins = amends && work.setting.past.length > 0 && work.setting.future.length === 0;
  return { ...work, puzzle, setting: joins ? work.setting : recorded(work.setting, work.puzzle) };
}

/** Undoes a step, or redoes one. */
export function moved(work: Work, activity: Activity, direction: Direction): Work {
  if (activity === "setting") {
    const puzzle = work.setting[direction].at(-1);
    if (puzzle === undefined) return work;
    return { ...work, puzzle, setting: travelled(work.setting, direction, work.puzzle) };
  }
  const change = work.playing[direction].at(-1);
  if (change === undefined) return work;
  const [cells, back] = exchanged(work.cells, change);
  return { ...work, cells, playing: travelled(work.playing, direction, back) };
}
