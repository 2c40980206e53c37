// What was typed in a work's fields and is not part of its puzzle, or not yet. It is stored with each key
// that is pressed, so that a reload loses nothing.

import { useState } from "preact/hooks";
import { readObject, write } from "./storage";

/** A longer text, such as a solver's output for a large grid, would crowd out the works. */
const LONGEST_STORED = 50_000;

export interface Drafts {
  get: (field: string) => string | undefined;
  set: (field: string, text: string | undefined) => void;
}

/** The texts that are too long to be stored, by their work and field. */
const long = new Map<string, string>();

export function useDrafts(id: string): Drafts {
  const [, rerender] = useState({});
  let stored: Record<string, unknown> | undefined;
  return {
    get(field) {
      const text = long.get(`${id} ${field}`) ?? (stored ??= readObject("drafts", id))[field];
      return typeof text === "string" ? text : undefined;
    },
    set(field, text) {
      const isLong = text !== undefined && text.length > LONGEST_STORED;
      if (isLong) long.set(`${id} ${field}`, text);
      else long.delete(`${id} ${field}`);
      stored = { ...readObject("drafts", id), [field]: isLong ? undefined : text };
      write("drafts", id, JSON.stringify(stored));
      rerender({});
    },
  };
}
