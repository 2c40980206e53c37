// The works in the browser's storage. Each has a key of its own, so that tabs do not overwrite each other,
// and one that cannot be read is simply never touched.

import type { Work } from "./work";

const PREFIX = "satoku/work/";
const VERSION = 1;

export interface Shelf {
  /** The latest first. */
  works: Work[];
  /** The stored texts that are damaged, or of a later version. */
  unreadable: string[];
}

function areValues(list: unknown): boolean {
  return (
    Array.isArray(list) &&
    list.every((value) => Number.isInteger(value) && value >= 0 && value <= 32)
  );
}

function parse(id: string, text: string): Work | undefined {
  try {
    const { version, puzzle, title, author, time, entries, marks } = JSON.parse(text);
    const hasTexts = [puzzle, title, author].every((field) => typeof field === "string");
    const isSound =
      version === VERSION &&
      hasTexts &&
      Number.isFinite(time) &&
      areValues(entries) &&
      marks.every(areValues);
    return isSound ? { id, puzzle, title, author, time, entries, marks } : undefined;
  } catch {
    return undefined;
  }
}

export function load(): Shelf {
  const shelf: Shelf = { works: [], unreadable: [] };
  try {
    for (const [key, text] of Object.entries<string>(localStorage).filter(([key]) =>
      key.startsWith(PREFIX),
    )) {
      const work = parse(key.slice(PREFIX.length), text);
      if (work) shelf.works.push(work);
      else shelf.unreadable.push(text);
    }
  } catch {
    // A browser may forbid storage. Saving then fails too, and says so.
  }
  shelf.works.sort((one, other) => other.time - one.time);
  return shelf;
}

/** Says whether it was saved. */
export function save({ id, ...work }: Work): boolean {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, ...work }));
    return true;
  } catch {
    return false;
  }
}

export function forget({ id }: Work): void {
  localStorage.removeItem(PREFIX + id);
}
