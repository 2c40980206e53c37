// The open puzzle as the views see it, and all that they can do to it.

import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { quick } from "../engine/engine";
import type { Board, Change, Progress, Puzzle } from "../engine/questions";
import type { View } from "./address";
import { Desk, type Shown } from "./Desk";
import type { Direction } from "./history";
import type { Jottings } from "./jottings";
import { keyOf } from "./storage";
import { edited, fresh, moved, played, type Activity, type Work } from "./work";

/** What can be undone in each view. */
const ACTIVITIES: Partial<Record<View, Activity>> = { solve: "playing", set: "setting" };

export interface Edited {
  before: Board;
  after: Board;
}

export interface Session extends Shown {
  setView: (view: View) => void;
  /** Whether the view has a step to undo, which is in the `past`, or to redo. */
  canMove: (direction: Direction) => boolean;
  move: (direction: Direction) => void;
  /** Changes the player's cells. With `amends`, the change takes the place of the last one. */
  play: (change: (work: Work) => Jottings | Promise<Jottings>, amends?: boolean) => void;
  /** Has the library change the puzzle itself. It is rejected with the library's error. */
  edit: (change: Change, amends?: boolean) => Promise<Edited>;
  /** The puzzle once all changes that are under way have been made. */
  settled: () => Promise<Puzzle>;
  /** Goes on with a work, or with the saved work on a puzzle, or else starts on that puzzle. */
  open: (source: Progress | Work, notes?: string[]) => void;
  /** Starts new work on a puzzle's text. */
  start: (text: string) => void;
  /** Goes to an address of this page, given from its `#` on. */
  visit: (hash: string) => void;
}

export interface Page {
  session?: Session;
  notices: string[];
  tell: (notices: string[]) => void;
}

export function useSession(): Page {
  const [shown, show] = useState<Shown>();
  const [notices, tell] = useState<string[]>([]);
  const [desk] = useState(() => new Desk(show, tell));
  const report = (task: Promise<unknown>): void =>
    void task.catch((error: Error) => tell([error.message]));
  const catchUp = (): Promise<Shown> => desk.change((work) => work);

  useEffect(() => {
    const ending = new AbortController();
    report(desk.follow());
    addEventListener("popstate", () => report(desk.follow()), ending);
    return () => ending.abort();
  }, []);

  useLayoutEffect(() => {
    if (!shown) return;
    const [ending, own] = [new AbortController(), keyOf("work", shown.work.id)];
    addEventListener("storage", ({ key }) => key === own && report(catchUp()), ending);
    return () => ending.abort();
  }, [shown?.work.id]);

  const title = shown?.board.title;
  useLayoutEffect(() => void (document.title = title ? `${title} - satoku` : "satoku"), [title]);

  if (!shown) return { notices, tell };
  const activity = ACTIVITIES[shown.view];

  async function edit(change: Change, amends = false): Promise<Edited> {
    let before: Board | undefined;
    const { board: after } = await desk.change(async (work, board) => {
      before = board;
      const puzzle = await quick.ask("edit", { puzzle: work.puzzle, change });
      const base = change.type === "asRead" ? { ...work, formerly: board.problem } : work;
      return edited(base, puzzle, amends);
    });
    return { before: before ?? after, after };
  }

  const session: Session = {
    ...shown,
    setView: (view) => report(desk.setView(view)),
    canMove: (direction) => activity !== undefined && shown.work[activity][direction].length > 0,
    move: (direction) => activity && report(desk.change((it) => moved(it, activity, direction))),
    play: (change, amends) =>
      report(
        desk.change(async (work) => {
          const base = amends ? moved(work, "playing", "past") : work;
          return played(base, await change(base));
        }),
      ),
    edit,
    settled: async () => (await catchUp()).work.puzzle,
    open: (source, notes = []) => {
      tell(notes);
      report("id" in source ? desk.resume(source) : desk.open(source));
    },
    start: (text) =>
      report(quick.ask("listing", text).then(({ puzzle }) => desk.resume(fresh(puzzle)))),
    visit: (hash) => {
      history.pushState(null, "", hash);
      report(desk.follow());
    },
  };
  return { session, notices, tell };
}
