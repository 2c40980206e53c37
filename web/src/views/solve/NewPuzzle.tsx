// Having a new puzzle made.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Order } from "../../engine/questions";
import type { Task } from "../../engine/useTask";
import type { Session } from "../../state/useSession";
import { randomText } from "../../state/work";
import { Card, Choice, SHAPES } from "../parts";

const KILLERS: Record<string, Order["rating"]> = {
  "easy killer": ["1", "3"],
  killer: undefined,
  "hard killer": ["6.5", "8"],
};

interface Props {
  session: Session;
  difficulties: string[];
  task: Task;
}

export function NewPuzzle({ session, difficulties, task }: Props): JSX.Element {
  const [kind, setKind] = useState(difficulties[1] ?? "");
  const [blocks, setBlocks] = useState("3x3");

  const generate = (): void =>
    task.start("Making a puzzle", async (ask) => {
      const wanted =
        kind in KILLERS
          ? { killer: true, rating: KILLERS[kind] }
          : { killer: false, difficulty: kind };
      const title = `New ${kind}${wanted.killer ? "" : " puzzle"}`;
      const puzzle = await ask("generate", { ...wanted, blocks, title, seed: randomText() });
      session.open({ puzzle, entries: [], marks: [] });
    });

  const kinds = [...difficulties, ...Object.keys(KILLERS)];
  return (
    <Card title="New puzzle">
      <div class="row">
        <Choice label="Kind" value={kind} options={kinds} onChange={setKind} />
        <Choice label="Blocks" value={blocks} options={SHAPES} onChange={setBlocks} />
        <button onClick={generate}>Make one</button>
      </div>
    </Card>
  );
}
