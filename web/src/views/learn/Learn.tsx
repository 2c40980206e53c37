// The two courses: watching their strategies, marking an answer, and DIMACS.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { sourceOf } from "../board/cells";
import { Table, useSelection } from "../board/Table";
import type { Choices, Compared, Verdict } from "../engine/questions";
import { useStateFor, useTask } from "../engine/useTask";
import type { Session } from "../state/useSession";
import { Dimacs } from "./Dimacs";
import { Answer, Card, Status, Text } from "./parts";
import { usePlayer, Watch } from "./Watch";

export function Learn({ session, choices }: { session: Session; choices: Choices }): JSX.Element {
  const { work } = session;
  const [selection, task, player] = [
    useSelection(session),
    useTask(work.puzzle),
    usePlayer(work.puzzle),
  ];
  const [compared, setCompared] = useStateFor<Compared>(work.puzzle);
  const [decoded, setDecoded] = useStateFor<Verdict>(player.position + work.puzzle);
  const [answer, setAnswer] = useState("");
  const [mark, setMark] = useStateFor<Verdict>(answer + work.puzzle);

  return (
    <>
      <Table
        session={session}
        scene={{ entries: player.entries, marked: player.latest, picture: decoded?.picture }}
        selection={selection}
      />
      <div class="side">
        <Watch puzzle={work.puzzle} strategies={choices.strategies} player={player} task={task} />
        <Card title="Compare the four">
          <button
            onClick={() =>
              task.start("Running the four strategies", async (ask) =>
                setCompared(await ask("compare", work.puzzle)),
              )
            }
          >
            Compare
          </button>
          {compared?.chart && (
            <img
              class="chart"
              alt="A chart of the assignments in the report below"
              src={sourceOf(compared.chart)}
            />
          )}
          {compared && <pre tabIndex={0}>{compared.words}</pre>}
        </Card>
        <Card title="Mark an answer">
          <Text
            label="A program's output, or any text with a grid or a 0 in it"
            value={answer}
            onInput={setAnswer}
          />
          <button
            onClick={() =>
              task.start("Marking", async (ask) =>
                setMark(await ask("mark", { puzzle: work.puzzle, answer })),
              )
            }
          >
            Mark
          </button>
          <div role="status">{mark && <Answer verdict={mark} task={task} />}</div>
        </Card>
        <Dimacs puzzle={work.puzzle} task={task} decoded={decoded} onDecoded={setDecoded} />
        <Status task={task} />
      </div>
    </>
  );
}
