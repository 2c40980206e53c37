// The left of the page: the board with its keys and its rules.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { quick } from "../engine/engine";
import type { Session } from "../state/useSession";
import { Grid, type Scene, type Selection } from "./Grid";

interface Props {
  session: Session;
  scene: Scene;
  selection: Selection & { setAdding: (isAdding: boolean) => void };
  /** What typing does, with 0 for erasing. Without it the board is only to be looked at. */
  onValue?: (value: number, isMark: boolean) => void;
  hasMarks?: boolean;
}

export function useSelection({ work }: Session): Props["selection"] {
  const [cells, choose] = useState<number[]>([]);
  const [isAdding, setAdding] = useState(false);
  useEffect(() => choose([]), [work.id]);
  return { cells, choose, isAdding, setAdding };
}

/** The cells that clash, once these entries are in the puzzle. */
export function useClashes({ work }: Session, entries: number[] | undefined): number[] {
  const [clashes, setClashes] = useState<number[]>([]);
  useEffect(() => {
    let isLatest = true;
    const show = (cells: number[]): void => void (isLatest && setClashes(cells));
    quick.ask("clashes", { ...work, entries: entries ?? [], marks: [] }).then(show, () => show([]));
    return () => void (isLatest = false);
  }, [work.puzzle, entries]);
  return clashes;
}

export function Table({ session, scene, selection, onValue, hasMarks }: Props): JSX.Element {
  const { board, work } = session;
  const [isPencil, setPencil] = useState(false);

  function key(event: KeyboardEvent): void {
    // With Shift a digit's key gives another sign, so it is told by its place.
    const sign = /^Digit(\d)$/.exec(event.code)?.[1] ?? event.key.toUpperCase();
    const value = board.symbols.indexOf(sign) + 1;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    else if (value > 0) onValue?.(value, isPencil || event.shiftKey);
    else if (["BACKSPACE", "DELETE", "0", "."].includes(sign)) onValue?.(0, isPencil);
    else if (sign === " ") setPencil(!isPencil);
    else return;
    event.preventDefault();
  }

  return (
    <section class="table" aria-label="Puzzle">
      <h2>
        {work.title || "Untitled"}
        {work.author && <small> by {work.author}</small>}
      </h2>
      <Grid board={board} scene={scene} selection={selection} onKey={key} />
      {onValue && (
        // A click on a key must leave the keyboard's focus on the board.
        <div class="keys" onMouseDown={(event) => event.preventDefault()}>
          <div
            class={isPencil && hasMarks ? "values pencil" : "values"}
            role="group"
            aria-label="Values"
          >
            {board.symbols.map((symbol, index) => (
              <button key={symbol} onClick={() => onValue(index + 1, isPencil)}>
                {symbol}
              </button>
            ))}
          </div>
          <div class="tools">
            {hasMarks && (
              <button aria-pressed={isPencil} onClick={() => setPencil(!isPencil)}>
                Pencil
              </button>
            )}
            <button
              aria-pressed={selection.isAdding}
              onClick={() => selection.setAdding(!selection.isAdding)}
            >
              Several
            </button>
            <button onClick={() => onValue(0, isPencil)}>Erase</button>
            <button disabled={!session.canUndo} onClick={session.undo}>
              Undo
            </button>
            <button disabled={!session.canRedo} onClick={session.redo}>
              Redo
            </button>
          </div>
        </div>
      )}
      {board.words.length > 0 && (
        <ul class="words" aria-label="Rules">
          {board.words.map((words) => (
            <li key={words}>{words}</li>
          ))}
        </ul>
      )}
    </section>
  );
}
