// Setting a puzzle.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Keys } from "../../board/Keys";
import { Table } from "../../board/Table";
import { useTyping } from "../../board/typing";
import { useGlance } from "../../board/useGlance";
import type { Choices } from "../../engine/questions";
import { useTask } from "../../engine/useTask";
import { useDrafts } from "../../state/useDrafts";
import type { Session } from "../../state/useSession";
import { Card, Choice, RulesInWords, SHAPES, Status } from "../parts";
import { Clues } from "./Clues";
import { Export } from "./Export";
import { Finish } from "./Finish";
import { Standing, useStanding } from "./Standing";
import { Tool } from "./Tool";
import { useBench } from "./useBench";

export function SetView({ session, choices }: { session: Session; choices: Choices }): JSX.Element {
  const { work, board } = session;
  // A new title or author changes the puzzle's text, but is no reason to search again.
  const [task, drafts] = [useTask(board.problem), useDrafts(work.id)];
  const [bench, standing] = [useBench(session, drafts), useStanding(session, task)];
  const { selection } = bench;
  const { clashes } = useGlance(work.puzzle, []);
  const [blocks, setBlocks] = useState(board.blocks);
  const typing = useTyping(board.symbols, selection, false, ({ value, amends }) =>
    bench.type(value, amends),
  );

  const halos = [...(standing.scene.halos ?? []), ...bench.halos];
  return (
    <>
      <Table
        session={session}
        scene={{ ...standing.scene, halos, clashes, hasMargin: true }}
        selection={selection}
        onKey={typing.key}
        onGesture={bench.finish}
      />
      <div class="side">
        <Keys session={session} selection={selection} typing={typing} />
        <Tool board={board} bench={bench} drafts={drafts} />
        <Standing session={session} standing={standing} task={task} />
        <Clues board={board} bench={bench} drafts={drafts} standing={standing} />
        <RulesInWords board={board} />
        <Finish session={session} choices={choices} task={task} />
        <Export session={session} drafts={drafts} formats={choices.formats} task={task} />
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
