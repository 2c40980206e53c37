// The puzzle as a formula for a SAT solver, and that solver's output as a grid.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { download } from "../download";
import type { Puzzle, Verdict } from "../engine/questions";
import { useStateFor, type Task } from "../engine/useTask";
import { Answer, Card, Choice, Text } from "./parts";

const ENCODINGS = ["minimal", "efficient", "extended"];
const AT_MOST_ONES = ["pairwise", "sequential", "commander", "product", "binary"];

interface Props {
  puzzle: Puzzle;
  task: Task;
  decoded?: Verdict;
  onDecoded: (verdict: Verdict | undefined) => void;
}

export function Dimacs({ puzzle, task, decoded, onDecoded }: Props): JSX.Element {
  const [options, setOptions] = useState({ encoding: "extended", amo: "pairwise", reduce: false });
  const [sizes, setSizes] = useStateFor<[number, number][]>(
    `${options.encoding} ${options.reduce} ${puzzle}`,
  );
  const [output, setOutput] = useState("");
  const formula = { puzzle, ...options };

  const measure = (): void =>
    task.start("Counting clauses", async (ask) =>
      setSizes(
        await ask(
          "sizes",
          AT_MOST_ONES.map((amo) => ({ ...formula, amo })),
        ),
      ),
    );
  const save = (): void =>
    task.start("Writing the formula", async (ask) =>
      download("puzzle.cnf", await ask("encode", formula)),
    );
  function decode(): void {
    onDecoded(undefined);
    task.start("Decoding", async (ask) => onDecoded(await ask("decode", { formula, output })));
  }

  return (
    <Card title="DIMACS for a SAT solver">
      <div class="row">
        <Choice
          label="Constraints"
          value={options.encoding}
          options={ENCODINGS}
          onChange={(encoding) => setOptions({ ...options, encoding })}
        />
        <Choice
          label="At most one"
          value={options.amo}
          options={AT_MOST_ONES}
          onChange={(amo) => setOptions({ ...options, amo })}
        />
        <label class="check">
          <input
            type="checkbox"
            checked={options.reduce}
            onChange={() => setOptions({ ...options, reduce: !options.reduce })}
          />
          Drop what the givens settle
        </label>
      </div>
      <div class="row">
        <button onClick={save}>Download the formula</button>
        <button onClick={measure}>Show the sizes</button>
      </div>
      {sizes && (
        <table>
          <thead>
            <tr>
              <th>At most one</th>
              <th>Variables</th>
              <th>Clauses</th>
            </tr>
          </thead>
          <tbody>
            {sizes.map((size, index) => (
              <tr key={index}>
                <th scope="row">{AT_MOST_ONES[index]}</th>
                {size.map((number, column) => (
                  <td key={column}>{number.toLocaleString("en")}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Text label="What the solver printed for that formula" value={output} onInput={setOutput} />
      <button onClick={decode}>Decode</button>
      <div role="status">{decoded && <Answer verdict={decoded} task={task} />}</div>
    </Card>
  );
}
