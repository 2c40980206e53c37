import { useLayoutEffect, useState } from "preact/hooks";
import { quick } from "../engine/engine";
import type { Glance, Puzzle } from "../engine/questions";

/**
 * The clashes once these entries are in the puzzle, and whether they solve it. Until the library has looked
 * again, the clashes stay, so that they do not flicker with each key.
 */
export function useGlance(puzzle: Puzzle, entries: number[]): Glance {
  const subject = `${entries} ${puzzle}`;
  const [seen, setSeen] = useState({ subject: "", clashes: [] as number[], isSolved: false });
  useLayoutEffect(() => {
    let isLatest = true;
    const show = (glance: Glance): void => void (isLatest && setSeen({ ...glance, subject }));
    quick
      .ask("glance", { puzzle, entries, marks: [] })
      .then(show, () => show({ clashes: [], isSolved: false }));
    return () => void (isLatest = false);
  }, [subject]);
  return { clashes: seen.clashes, isSolved: seen.isSolved && seen.subject === subject };
}
