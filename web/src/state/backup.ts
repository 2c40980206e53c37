// All work as one file, and back again. The file holds the stored texts as they are, those that cannot be
// read too.

import { download } from "../files";
import { load, parse } from "./shelf";
import { FOLDERS, ids, read, write } from "./storage";
import { randomText, type Work } from "./work";

/** The first key of the file's JSON. Its value is the file's format. */
const SIGN = "satokuBackup";
const VERSION = 1;

type Entry = { id: string; work: string } & Partial<Record<(typeof FOLDERS)[number], string>>;

export function saveAll(): void {
  const works = ids().map((id) => ({
    id,
    ...Object.fromEntries(FOLDERS.map((folder) => [folder, read(folder, id)])),
  }));
  download("satoku-work.json", JSON.stringify({ [SIGN]: VERSION, works }, null, 1));
}

export function isBackup(start: string): boolean {
  return new RegExp(`^\\s*\\{\\s*"${SIGN}"`).test(start);
}

function entriesIn(text: string): Entry[] {
  const isEntry = (entry: Entry | null): boolean =>
    typeof entry?.id === "string" &&
    typeof entry.work === "string" &&
    Object.values(entry).every((part) => typeof part === "string");
  try {
    const file = JSON.parse(text);
    if (file[SIGN] === VERSION && file.works.every(isEntry)) return file.works;
  } catch {
    // The message below covers this too.
  }
  throw new Error("This file of work is damaged, or comes from a later version of the page.");
}

/** Adds the file's works, and says so. Nothing is overwritten: a work that differs is kept beside ours. */
export async function restoreAll(text: string): Promise<string> {
  const gist = ({ puzzle, cells }: Work): string => JSON.stringify([puzzle, cells]);
  const [entries, shelf] = [entriesIn(text), await load()];
  const known = new Set([
    ...shelf.works.map(({ work }) => gist(work)),
    ...ids().map((id) => read("work", id)),
  ]);
  let added = 0;
  for (const entry of entries) {
    const shelved = await parse(entry.id, entry.work);
    if (known.has(shelved ? gist(shelved.work) : entry.work)) continue;
    const id = read("work", entry.id) === undefined ? entry.id : randomText();
    for (const folder of FOLDERS) {
      const stored = entry[folder];
      if (stored !== undefined) write(folder, id, stored);
    }
    added += 1;
  }
  return `Brought back: ${added}. Here already: ${entries.length - added}.`;
}
