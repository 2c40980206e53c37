// The two courses: watching their strategies, marking an answer, and DIMACS.

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { halosOn } from "../../board/Halos";
import { Table } from "../../board/Table";
import { useSelection } from "../../board/useSelection";
import type { Choices, Compared, Verdict } from "../../engine/questions";
import { useStateFor, useTask } from "../../engine/useTask";
import { useDrafts } from "../../state/useDrafts";
import type { Session } from "../../state/useSession";
import { Dimacs, useDecoder } from "./Dimacs";
import { Answer, Card, RulesInWords, Status, Text } from "../parts";
import { usePlayer, Watch } from "./Watch";

/** A picture as an image's source. */
function sourceOf(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

export function Learn({ session, choices }: { session: Session; choices: Choices }): JSX.Element {
  const { work, board } = session;
  const [selection, task, player] = [
    useSelection(work.id),
    useTask(work.puzzle),
    usePlayer(work.puzzle),
  ];
  const [compared, setCompared] = useStateFor<Compared>(work.puzzle);
  const drafts = useDrafts(work.id);
  const [decoder, answer] = [useDecoder(work.puzzle, drafts), drafts.get("answer") ?? ""];
  // A refusal is a verdict too, and must not stay beside another text.
  const { options, output, decoded } = decoder;
  useLayoutEffect(() => void (task.error && task.stop()), [options, output, answer]);
  const [mark, setMark] = useStateFor<Verdict>(answer + work.puzzle);

  return (
    <>
      <Table
        session={session}
        scene={{
          jottings: player.jottings,
          halos: halosOn(player.latest, "pointed out", board),
          values: decoded?.values,
          valuesName: "decoded",
        }}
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
          {compared && (
            <pre tabIndex={0}>
              <span class="report">{compared.words}</span>
            </pre>
          )}
        </Card>
        <Card title="Mark an answer">
          <Text
            label="A program's output, or any text with a grid or a 0 in it"
            value={answer}
            onInput={(text) => drafts.set("answer", text)}
            takesFiles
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
        <Dimacs puzzle={work.puzzle} task={task} decoder={decoder} />
        <RulesInWords board={board} />
        <Status task={task} />
      </div>
    </>
  );
}
