// Having a new puzzle made.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Choices } from "../../engine/questions";
import type { Task } from "../../engine/useTask";
import type { Session } from "../../state/useSession";
import { randomText } from "../../state/work";
import { Card, Choice, SHAPES } from "../parts";

const [CLASSIC, NOTHING] = ["classic", "nothing else"];

interface Props {
  session: Session;
  choices: Choices;
  task: Task;
}

export function NewPuzzle({ session, choices, task }: Props): JSX.Element {
  const [level, setLevel] = useState(choices.levels[1] ?? "");
  const [kind, setKind] = useState(CLASSIC);
  const [further, setFurther] = useState(NOTHING);
  const [blocks, setBlocks] = useState("3x3");

  const generate = (): void =>
    task.start("Making a puzzle", async (ask) => {
      const names = [kind, further].filter((name) => name !== CLASSIC && name !== NOTHING);
      const title = `New ${level} ${names.join(" and ") || "puzzle"}`;
      const kinds = names.map((name) => (name === "killer" ? "cage" : name));
      const puzzle = await ask("generate", { level, kinds, blocks, title, seed: randomText() });
      session.open({ puzzle, entries: [], marks: [] });
    });

  const kinds = ["killer", ...choices.kinds.filter((name) => name !== "cage").sort()];
  return (
    <Card title="New puzzle">
      <div class="row">
        <Choice label="Level" value={level} options={choices.levels} onChange={setLevel} />
        <Choice label="Kind" value={kind} options={[CLASSIC, ...kinds]} onChange={setKind} />
        <Choice label="With" value={further} options={[NOTHING, ...kinds]} onChange={setFurther} />
        <Choice label="Blocks" value={blocks} options={SHAPES} onChange={setBlocks} />
        <button onClick={generate}>Make one</button>
      </div>
    </Card>
  );
}
