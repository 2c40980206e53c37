// The puzzle in hand: opening one, changing it, and keeping storage and the address in step with it.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { quick } from "../engine/engine";
import type { Board, Change, Progress, Puzzle } from "../engine/questions";
import { FIRST_PUZZLE } from "../samples";
import { readAddress, writeAddress, type View } from "./address";
import { load, save } from "./storage";
import { changed, fresh, redone, undone, type History, type Work } from "./work";

/** A history, with the drawing of its present puzzle. The two change together. */
interface Shown {
  history: History;
  board: Board;
}

export interface Session {
  work: Work;
  board: Board;
  canUndo: boolean;
  canRedo: boolean;
  undo: () => void;
  redo: () => void;
  change: (change: (work: Work) => Partial<Progress>) => void;
  /** Has the library change the puzzle itself. It is rejected with the library's objection. */
  edit: (change: Change) => Promise<void>;
  /** Goes on with the saved work on a puzzle, or else starts on it. */
  open: (puzzle: Puzzle | Work, notes?: string[]) => void;
  /** Starts new work on a puzzle's text. */
  start: (text: string) => void;
}

export interface Page {
  session?: Session;
  view: View;
  setView: (view: View) => void;
  notices: string[];
  tell: (notices: string[]) => void;
}

export function useSession(): Page {
  const [shown, show] = useState<Shown>();
  const [view, setView] = useState(readAddress().view);
  const [notices, tell] = useState<string[]>([]);
  const latest = useRef<Shown | undefined>(undefined);
  const queue = useRef<Promise<unknown>>(Promise.resolve());

  /** Changes wait for one another, since each starts from what the one before it has left. */
  function step(
    next: (history: History | undefined) => History | undefined | Promise<History | undefined>,
  ): Promise<void> {
    const done = queue.current.then(async () => {
      const [before, history] = [latest.current, await next(latest.current?.history)];
      if (history === undefined) return;
      const isDrawn = before?.history.present.puzzle === history.present.puzzle;
      latest.current = {
        history,
        board: isDrawn ? before.board : await quick.ask("board", history.present),
      };
      show(latest.current);
      if (!save(history.present)) tell(["This browser does not let the page save your work."]);
    });
    queue.current = done.catch(() => undefined);
    return done;
  }

  function take(puzzle: Puzzle | Work): Promise<void> {
    const saved =
      "id" in puzzle
        ? puzzle
        : load().works.find((work) => work.puzzle === puzzle.puzzle && work.title === puzzle.title);
    return step(() => ({
      past: [],
      present: { ...(saved ?? fresh(puzzle)), time: Date.now() },
      future: [],
    }));
  }

  /** Opens what the address holds, or else the latest work, or else the first sample. */
  async function follow(): Promise<void> {
    const [{ puzzle, view }, { works, unreadable }] = [readAddress(), load()];
    const told =
      unreadable.length > 0
        ? ["Some saved work cannot be read. It is kept, and Open offers it as a file."]
        : [];
    setView(view);
    if (puzzle) {
      // Anyone may have written the address, so it goes through the reader, whose notes must be seen.
      const {
        puzzles: [read, second],
        notes,
        errors,
      } = await quick.ask("read", new TextEncoder().encode(puzzle.puzzle));
      told.push(
        ...[...errors, ...notes, ...(second ? ["only the first puzzle is opened"] : [])].map(
          (it) => `In the address: ${it}`,
        ),
      );
      if (read) await take({ ...puzzle, puzzle: read.puzzle });
    }
    for (const other of [works[0], FIRST_PUZZLE]) {
      if (other && !latest.current)
        await take(other).catch((error: Error) =>
          told.push(`Saved work cannot be opened: ${error.message}`),
        );
    }
    if (told.length > 0) tell(told);
  }

  useEffect(() => {
    const listener = (): void => void follow().catch((error: Error) => tell([error.message]));
    listener();
    addEventListener("hashchange", listener);
    return () => removeEventListener("hashchange", listener);
  }, []);

  const work = shown?.history.present;
  useLayoutEffect(() => {
    if (work) writeAddress(work, view);
    document.title = work?.title ? `${work.title} - satoku` : "satoku";
  }, [work?.id, work?.puzzle, work?.title, work?.author, view]);

  const session: Session | undefined = shown && {
    work: shown.history.present,
    board: shown.board,
    canUndo: shown.history.past.length > 0,
    canRedo: shown.history.future.length > 0,
    undo: () => void step((history) => history && undone(history)),
    redo: () => void step((history) => history && redone(history)),
    change: (change) =>
      void step((history) => history && changed(history, change(history.present))),
    edit: (change) =>
      step(
        async (history) =>
          history &&
          changed(history, { puzzle: await quick.ask("edit", { ...history.present, change }) }),
      ),
    start: (text) =>
      void step(async () => {
        const [puzzle] = (await quick.ask("read", new TextEncoder().encode(text))).puzzles;
        return puzzle && { past: [], present: fresh(puzzle), future: [] };
      }),
    open: (puzzle, notes = []) => {
      tell(notes);
      take(puzzle).catch((error: Error) => tell([error.message]));
    },
  };
  return { session, view, setView, notices, tell };
}
