// Playing a puzzle.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Keys } from "../../board/Keys";
import { Table } from "../../board/Table";
import { useTyping, type Typed } from "../../board/typing";
import { useGlance } from "../../board/useGlance";
import { useSelection } from "../../board/useSelection";
import { quick } from "../../engine/engine";
import type { Choices } from "../../engine/questions";
import { useTask } from "../../engine/useTask";
import { erased, progressOf, struck, typed, type Jottings } from "../../state/jottings";
import { read, write } from "../../state/storage";
import type { Session } from "../../state/useSession";
import type { Work } from "../../state/work";
import { Check, RulesInWords, Status } from "../parts";
import { Help, useHelp } from "./Help";
import { NewPuzzle } from "./NewPuzzle";
import { Timer, usePause } from "./Timer";

export function Solve({ session, choices }: { session: Session; choices: Choices }): JSX.Element {
  const { work, board } = session;
  const progress = useMemo(
    () => progressOf(work.puzzle, work.cells, board.givens.length),
    [work.puzzle, work.cells],
  );
  // Marks and colours are no reason to drop a hint, since a player may be following it by hand.
  const position = `${work.id} ${progress.entries} ${board.problem}`;
  const [selection, task] = [useSelection(work.id), useTask(position)];
  const { clashes, isSolved } = useGlance(work.puzzle, progress.entries);
  const [isPaused, setPaused] = usePause(work.id);
  const [tidies, setTidies] = useState(read("options", "tidies") === "true");
  const [eureka, setEureka] = useState(read("options", "eureka") === "true");

  /** A change that has entered a value in some cells, and takes it out of the marks of their peers. */
  async function tidied(
    now: Work,
    change: Jottings,
    cells: number[],
    value: number,
  ): Promise<Jottings> {
    if (!tidies) return change;
    const peers = await quick.ask("peers", { puzzle: now.puzzle, cells });
    return { ...change, ...struck({ ...now.cells, ...change }, peers, value) };
  }

  function type({ value, mode, amends }: Typed): void {
    const chosen = selection.now();
    const cells = mode === "colour" ? chosen : chosen.filter((cell) => !board.givens[cell]);
    if (isPaused) return;
    session.play((now) => {
      if (value === 0) return erased(now.cells, chosen, mode);
      const change = typed(now.cells, cells, mode, value);
      return mode === "value" ? tidied(now, change, cells, value) : change;
    }, amends);
  }

  const typing = useTyping(board.symbols, selection, true, type);
  const help = useHelp({ session, progress, position, task, isSolved, eureka, tidied });
  const resume = (
    <button class="main" onClick={() => setPaused(false)}>
      Go on
    </button>
  );
  return (
    <>
      <Table
        session={session}
        scene={{ ...help.scene, jottings: work.cells, clashes }}
        selection={selection}
        onKey={typing.key}
        timer={<Timer id={work.id} isPaused={isPaused} isOver={isSolved} setPaused={setPaused} />}
        cover={isPaused && resume}
      />
      <div class="side">
        <Keys session={session} selection={selection} typing={typing} hasModes />
        <Help help={help} />
        <RulesInWords board={board} />
        <NewPuzzle session={session} choices={choices} task={task} />
        <Check
          label="After an entry, take its value out of the marks that it sees"
          isChecked={tidies}
          onChange={(wanted) => (write("options", "tidies", String(wanted)), setTidies(wanted))}
        />
        <Check
          label="Write a hint's chains in Eureka notation"
          isChecked={eureka}
          onChange={(wanted) => (write("options", "eureka", String(wanted)), setEureka(wanted))}
        />
        <details class="card">
          <summary>Keyboard and mouse</summary>
          <p>
            Type a value. With Shift it is a corner mark, with Ctrl a centre mark, and with both a
            colour. Z, X, C and V choose those four modes, and Space goes through them. For a value
            such as 12, type both digits in quick succession. Delete erases, and Ctrl+Z and Ctrl+Y
            undo and redo.
          </p>
          <p>
            Drag to choose several cells, or click with Shift. A double click chooses all the places
            of a value. Arrows move, and with Shift choose several cells; or move with Ctrl, and add
            a cell with Enter. Zoom with Ctrl and the wheel, or with two fingers.
          </p>
        </details>
        <Status task={task} />
      </div>
    </>
  );
}
