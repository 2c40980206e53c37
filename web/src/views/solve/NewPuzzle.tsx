// Having a new puzzle made.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Choices } from "../../engine/questions";
import type { Task } from "../../engine/useTask";
import type { Session } from "../../state/useSession";
import { useOrdering } from "../Order";
import { Card, Choice, SHAPES } from "../parts";

interface Props {
  session: Session;
  choices: Choices;
  task: Task;
}

export function NewPuzzle({ session, choices, task }: Props): JSX.Element {
  const { order, name, menus } = useOrdering(choices, choices.levels[1]);
  const [blocks, setBlocks] = useState("3x3");

  const generate = (): void =>
    task.start("Making a puzzle", async (ask) => {
      const puzzle = await ask("generate", { order: order(), blocks, title: `New ${name}` });
      session.open({ puzzle, entries: [], marks: [] });
    });

  return (
    <Card title="New puzzle">
      <div class="row">
        {menus}
        <Choice label="Blocks" value={blocks} options={SHAPES} onChange={setBlocks} />
        <button onClick={generate}>Make one</button>
      </div>
    </Card>
  );
}
