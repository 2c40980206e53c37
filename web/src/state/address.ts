// The puzzle in the page's address. It stands after the `#`, which browsers send to no server.

import type { Puzzle } from "../engine/questions";

export const VIEWS = ["solve", "set", "learn"] as const;
export type View = (typeof VIEWS)[number];

export function readAddress(): { puzzle?: Puzzle; view: View } {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [puzzle = "", title = "", author = ""] = ["puzzle", "title", "author"].map(
    (name) => fields.get(name) ?? "",
  );
  return {
    puzzle: puzzle ? { puzzle, title, author } : undefined,
    view: VIEWS.find((view) => view === fields.get("view")) ?? "solve",
  };
}

export function writeAddress({ puzzle, title, author }: Puzzle, view: View): void {
  const fields = Object.entries({ puzzle, title, author, view: view === "solve" ? "" : view });
  history.replaceState(null, "", `#${new URLSearchParams(fields.filter(([, text]) => text))}`);
}
