// Setting a puzzle.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { nameOf, symbolOf } from "../board/cells";
import { Table, useClashes, useSelection } from "../board/Table";
import type { About, Change, Choices, Verdict } from "../engine/questions";
import { useStateFor, useTask } from "../engine/useTask";
import type { Session } from "../state/useSession";
import { Export } from "./Export";
import { Answer, Card, Choice, Oracle, SHAPES, Status } from "./parts";
import { Rules } from "./Rules";

/** The picture rings every given that would leave one solution. This many of them also get a button. */
const MOST_SETTLING = 18;

export function SetView({ session, choices }: { session: Session; choices: Choices }): JSX.Element {
  const { work, board } = session;
  // A new title or author changes the puzzle's text, but is no reason to search again.
  const problem = JSON.stringify([board.blocks, board.symbols, board.givens, board.rules]);
  const [selection, task, clashes] = [
    useSelection(session),
    useTask(problem),
    useClashes(session, undefined),
  ];
  const [found = {}, setFound] = useStateFor<Partial<Record<About, Verdict>>>(problem);
  const [objection, setObjection] = useStateFor<string>(work.puzzle);
  const [showsCandidates, setShowsCandidates] = useState(true);
  const [blocks, setBlocks] = useState(board.blocks);
  const { candidates, count, explanation } = found;

  const edit = (change: Change, amends?: boolean): void =>
    void session.edit(change, amends).catch((error: Error) => setObjection(error.message));

  function refresh(): void {
    task.start("Looking at the puzzle", async (ask) => {
      let all: typeof found = {};
      async function find(about: About, oracle: boolean): Promise<void> {
        all = { ...all, [about]: await ask("verdict", { puzzle: work.puzzle, about, oracle }) };
        setFound(all);
      }
      for (const oracle of [false, true]) {
        await find("count", oracle);
        await find("candidates", oracle);
      }
      // With several solutions, the candidates say all that there is to say.
      if (Number(all.count?.count ?? Infinity) < 2) await find("explanation", true);
    });
  }
  useEffect(refresh, [problem]);

  const settling = count?.count === 1 ? [] : (candidates?.settling ?? []);
  const scene = {
    clashes,
    picture: showsCandidates ? candidates?.picture : undefined,
    marked: explanation?.marked,
  };
  return (
    <>
      <Table
        session={session}
        scene={scene}
        selection={selection}
        onValue={({ value, amends }) =>
          edit({ type: "given", cells: selection.cells, value }, amends)
        }
      />
      <div class="side">
        <Card title="As it stands">
          <div class="told steady" role="status" tabIndex={0}>
            {count && <Answer label="Solutions" verdict={count} task={task} />}
            {candidates?.picture && (
              <p class="answer">
                <b>Candidates: </b>the values that some solution has.{" "}
                <Oracle verdict={candidates} task={task} />
              </p>
            )}
            {explanation && <Answer verdict={explanation} task={task} />}
          </div>
          {settling.length > 0 && (
            <div class="row" role="group" aria-label="Givens that would settle it">
              <p class="wide">
                Any one of these {settling.length} givens, ringed on the board, would leave one
                solution:
              </p>
              {settling.slice(0, MOST_SETTLING).map(([cell, value]) => (
                <button
                  key={`${cell} ${value}`}
                  class="small"
                  onClick={() => edit({ type: "given", cells: [cell], value })}
                >
                  {nameOf(cell, board)}={symbolOf(value, board)}
                </button>
              ))}
            </div>
          )}
          <div class="row">
            <label class="check">
              <input
                type="checkbox"
                checked={showsCandidates}
                onChange={() => setShowsCandidates(!showsCandidates)}
              />
              Show the candidates
            </label>
            {!task.doing && !candidates?.isConfirmed && (
              <button onClick={refresh}>Look again</button>
            )}
          </div>
        </Card>
        <Rules board={board} cells={selection.cells} edit={edit} objection={objection} />
        <Export session={session} edit={edit} formats={choices.formats} task={task} />
        <Card title="Start afresh">
          <div class="row">
            <Choice label="Blocks" value={blocks} options={SHAPES} onChange={setBlocks} />
            <button onClick={() => session.start(`rules ${blocks}\n`)}>Empty grid</button>
          </div>
        </Card>
        <Status task={task} />
      </div>
    </>
  );
}
