// The puzzle in the page's address. It stands after the `#`, which browsers send to no server.

import type { Caption } from "./caption";
import type { Work } from "./work";

export const VIEWS = ["solve", "set", "learn"] as const;
export type View = (typeof VIEWS)[number];

interface Address {
  /** The puzzle in any layout that the reader knows, or nothing. */
  text: string;
  /** Addresses from version 0.1.0 have the title and the author in fields of their own. */
  caption: Caption;
  view: View;
  /** The work that was open, if the browser has come back to this address or reloaded it. */
  id?: string;
}

export function readAddress(): Address {
  const fields = new URLSearchParams(location.hash.slice(1));
  return {
    text: fields.get("puzzle") ?? "",
    caption: { title: fields.get("title") ?? "", author: fields.get("author") ?? "" },
    view: VIEWS.find((view) => view === fields.get("view")) ?? "solve",
    id: history.state?.id,
  };
}

/** With `isNew`, the browser's Back leads to the address before. */
export function writeAddress({ id, puzzle }: Work, view: View, isNew: boolean): void {
  const fields = new URLSearchParams({ puzzle });
  if (view !== "solve") fields.set("view", view);
  if (location.hash === `#${fields}` && history.state?.id === id) return;
  history[isNew ? "pushState" : "replaceState"]({ id }, "", `#${fields}`);
}

/** The part from the `#` on, if a text is an address of this page, wherever that copy of it lives. */
export function hashIn(text: string): string | undefined {
  return /^[^\s#]*(#(?:\S*&)?puzzle=\S*)$/.exec(text.trim())?.[1];
}
