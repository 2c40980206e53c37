// The browser's storage. It may be full or forbidden, so what it refuses is held in memory instead. The page
// then works as usual until it is closed, and the file of all work still has everything.

/** Each work has a key in each of these folders, so that a tick of its clock cannot overwrite an entry. */
export const FOLDERS = ["work", "clock", "drafts"] as const;
export type Folder = (typeof FOLDERS)[number] | "options";

const refused = new Map<string, string>();

export function keyOf(folder: Folder, id: string): string {
  return `satoku/${folder}/${id}`;
}

function attempt<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function read(folder: Folder, id: string): string | undefined {
  const key = keyOf(folder, id);
  return refused.get(key) ?? attempt((storage) => storage.getItem(key)) ?? undefined;
}

/** The object that is stored as JSON, or an empty one. */
export function readObject(folder: Folder, id: string): Record<string, unknown> {
  return { ...attempt(() => JSON.parse(read(folder, id) ?? "{}")) };
}

export function write(folder: Folder, id: string, text: string): void {
  const key = keyOf(folder, id);
  if (attempt((storage) => (storage.setItem(key, text), true))) refused.delete(key);
  else refused.set(key, text);
}

/** Removes all that belongs to a work. That makes room, so what was refused is written again. */
export function remove(id: string): void {
  for (const key of FOLDERS.map((folder) => keyOf(folder, id))) {
    refused.delete(key);
    attempt((storage) => storage.removeItem(key));
  }
  for (const [key, text] of refused)
    attempt((storage) => (storage.setItem(key, text), refused.delete(key)));
}

/** The id of each work. */
export function ids(): string[] {
  const prefix = keyOf("work", "");
  const keys = new Set([...(attempt(Object.keys) ?? []), ...refused.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

/** Whether some work would be lost if the page were closed. */
export function hasUnsaved(): boolean {
  return [...refused.keys()].some((key) => key.startsWith(keyOf("work", "")));
}
