// The puzzle as a formula for a SAT solver, and that solver's output as a grid.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { download } from "../../files";
import type { Encoding, Puzzle, Verdict } from "../../engine/questions";
import { useStateFor, type Task } from "../../engine/useTask";
import type { Drafts } from "../../state/useDrafts";
import { Answer, Card, Check, Choice, Text } from "../parts";

const ENCODINGS = ["minimal", "efficient", "extended"];
const AT_MOST_ONES = ["pairwise", "sequential", "commander", "product", "binary"];

interface Props {
  puzzle: Puzzle;
  task: Task;
  decoder: Decoder;
}

type Options = Omit<Encoding, "puzzle">;

export interface Decoder {
  options: Options;
  setOptions: (options: Options) => void;
  output: string;
  setOutput: (output: string) => void;
  /** It is gone as soon as the puzzle, the encoding or the output changes. */
  decoded?: Verdict;
  setDecoded: (verdict: Verdict | undefined) => void;
}

export function useDecoder(puzzle: Puzzle, drafts: Drafts): Decoder {
  const [options, setOptions] = useState({ encoding: "extended", amo: "pairwise", reduce: false });
  const output = drafts.get("output") ?? "";
  const [decoded, setDecoded] = useStateFor<Verdict>(JSON.stringify([options, puzzle]) + output);
  const setOutput = (text: string): void => drafts.set("output", text);
  return { options, setOptions, output, setOutput, decoded, setDecoded };
}

export function Dimacs({ puzzle, task, decoder }: Props): JSX.Element {
  const { options, setOptions, output, setOutput, decoded, setDecoded } = decoder;
  const [sizes, setSizes] = useStateFor<[number, number][]>(
    `${options.encoding} ${options.reduce} ${puzzle}`,
  );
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
    setDecoded(undefined);
    task.start("Decoding", async (ask) => setDecoded(await ask("decode", { formula, output })));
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
        <Check
          label="Drop what the givens settle"
          isChecked={options.reduce}
          onChange={(reduce) => setOptions({ ...options, reduce })}
        />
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
      <Text
        label="What the solver printed for that formula"
        value={output}
        onInput={setOutput}
        takesFiles
      />
      <button onClick={decode}>Decode</button>
      <div role="status">{decoded && <Answer verdict={decoded} task={task} />}</div>
    </Card>
  );
}
