// Having a draft finished.

import type { JSX } from "preact";
import type { Choices } from "../../engine/questions";
import type { Task } from "../../engine/useTask";
import type { Session } from "../../state/useSession";
import { useOrdering } from "../Order";
import { Card } from "../parts";

interface Props {
  session: Session;
  choices: Choices;
  task: Task;
}

export function Finish({ session, choices, task }: Props): JSX.Element {
  const { order, menus } = useOrdering(choices);

  const finish = (): void =>
    task.start("Finishing the puzzle", async (ask) => {
      const puzzle = await ask("finish", { puzzle: await session.settled(), order: order() });
      await session.edit({ type: "finished", puzzle });
    });

  return (
    <Card title="Finish the draft">
      <p>This keeps all that you have set, and adds what it takes to leave one solution.</p>
      <div class="row">
        {menus}
        <button onClick={finish}>Finish it</button>
      </div>
    </Card>
  );
}
