// Playing a puzzle.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Table, useClashes, useSelection } from "../board/Table";
import type { Typed } from "../board/typing";
import type { About, Choices, Hint, Order, Verdict } from "../engine/questions";
import { askTwice, useStateFor, useTask } from "../engine/useTask";
import type { Session } from "../state/useSession";
import { randomText, typed, withCells } from "../state/work";
import { Answer, Card, Choice, SHAPES, Status } from "./parts";

const QUESTIONS: [About, string, string][] = [
  ["solution", "Solution", "Solution"],
  ["count", "Count", "Solutions"],
  ["rating", "Rating", "Rating"],
  ["explanation", "Explain", ""],
];
const KILLERS: Record<string, Order["rating"]> = {
  "easy killer": ["1", "3"],
  killer: undefined,
  "hard killer": ["6.5", "8"],
};
const NEXT_STAGE = ["Show where", "Show everything"];

type Told = { label: string; verdict: Verdict } | { hint: Hint; stage: number };

export function Solve({ session, choices }: { session: Session; choices: Choices }): JSX.Element {
  const { work, board } = session;
  const [selection, task, clashes] = [
    useSelection(session),
    useTask(work),
    useClashes(session, work.entries),
  ];
  const [told, tell] = useStateFor<Told>(work);
  const [order, setOrder] = useState({ kind: choices.difficulties[1] ?? "", blocks: "3x3" });
  const hint = told && "hint" in told ? told : undefined;
  const answer = told && "verdict" in told ? told : undefined;
  const stage = hint?.hint.stages[hint.stage];
  const isFull = board.givens.every((given, cell) => given || work.entries[cell]);

  function type({ value, isMark, amends }: Typed): void {
    const cells = selection.cells.filter((cell) => !board.givens[cell]);
    if (cells.length > 0) session.change((now) => typed(now, cells, value, isMark), amends);
  }

  function apply({ place, marks }: Hint): void {
    session.change((now) => ({
      entries: withCells(now.entries, 0, place ? [place] : []),
      marks: withCells(now.marks, [], marks),
    }));
  }

  const askHint = (): void =>
    task.start("Looking for a step", async (ask) =>
      tell({ hint: await ask("hint", work), stage: 0 }),
    );
  const entriesAlone = { ...work, marks: [] };
  const check = (): void =>
    task.start("Checking", async (ask) =>
      tell({ label: "", verdict: await ask("check", entriesAlone) }),
    );
  // A full grid is checked at once, unless the player can already see clashes in it.
  useEffect(() => {
    if (!isFull) return;
    task.start("Checking", async (ask) => {
      if ((await ask("clashes", entriesAlone)).length > 0) return;
      tell({ label: "", verdict: await ask("check", entriesAlone) });
    });
  }, [work]);

  const fillMarks = (): void =>
    task.start("Finding the marks", async (ask) => {
      const marks = await ask("marks", work);
      session.change(() => ({ marks }));
    });
  const generate = (): void =>
    task.start("Making a puzzle", async (ask) => {
      const { kind, blocks } = order;
      const wanted =
        kind in KILLERS
          ? { killer: true, rating: KILLERS[kind] }
          : { killer: false, difficulty: kind };
      const title = `New ${kind}${wanted.killer ? "" : " puzzle"}`;
      session.open(await ask("generate", { ...wanted, blocks, title, seed: randomText() }));
    });

  const scene = {
    ...work,
    clashes,
    picture: stage?.picture ?? answer?.verdict.picture,
    marked: hint?.hint.marked ?? answer?.verdict.marked,
  };
  return (
    <>
      <Table session={session} scene={scene} selection={selection} onValue={type} hasMarks />
      <div class="side">
        <Card title="Help">
          <div class="row">
            <button class="main" onClick={askHint}>
              Hint
            </button>
            <button onClick={check}>Check entries</button>
            <button onClick={fillMarks}>Fill marks</button>
          </div>
          <div class="told" role="status">
            {answer && <Answer {...answer} task={task} />}
            {stage && <p class="answer said">{stage.words}</p>}
          </div>
          {told && (
            <div class="row">
              {hint && hint.hint.stages.length > 1 && (
                <button
                  class="main"
                  onClick={() =>
                    NEXT_STAGE[hint.stage]
                      ? tell({ ...hint, stage: hint.stage + 1 })
                      : apply(hint.hint)
                  }
                >
                  {NEXT_STAGE[hint.stage] ?? "Apply"}
                </button>
              )}
              <button onClick={() => (task.stop(), tell(undefined))}>Hide</button>
            </div>
          )}
          <div class="row">
            {QUESTIONS.map(([about, name, label]) => (
              <button
                key={about}
                onClick={() =>
                  task.start(name, (ask) =>
                    askTwice(ask, work.puzzle, about, (verdict) => tell({ label, verdict })),
                  )
                }
              >
                {name}
              </button>
            ))}
          </div>
        </Card>
        <Card title="New puzzle">
          <div class="row">
            <Choice
              label="Kind"
              value={order.kind}
              options={[...choices.difficulties, ...Object.keys(KILLERS)]}
              onChange={(kind) => setOrder({ ...order, kind })}
            />
            <Choice
              label="Blocks"
              value={order.blocks}
              options={SHAPES}
              onChange={(blocks) => setOrder({ ...order, blocks })}
            />
            <button onClick={generate}>Make one</button>
          </div>
        </Card>
        <details class="card">
          <summary>Keys</summary>
          <p>
            Arrows move, and with Shift choose several cells; or move with Ctrl, and add a cell with
            Enter. Type a value, or with Shift a pencil mark. For a value such as 12, type both
            digits in quick succession. Space turns the pencil on and off, Delete erases, and Ctrl+Z
            and Ctrl+Y undo and redo.
          </p>
        </details>
        <Status task={task} />
      </div>
    </>
  );
}
