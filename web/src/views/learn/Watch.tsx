// Playing back a course strategy's search.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Puzzle, Trace } from "../../engine/questions";
import { useStateFor, type Task } from "../../engine/useTask";
import { jottingsOf, type Jottings } from "../../state/jottings";
import { Answer, Card } from "../parts";

/** In milliseconds. At higher speeds each frame takes several moves. */
const SHORTEST_FRAME = 30;
const NAMES = ["First empty cell", "Fewest values", "Hidden singles too", "Propagation"];

interface Reel {
  strategy: number;
  trace: Trace;
  position: number;
  isPlaying: boolean;
}

export interface Player {
  reel?: Reel;
  setReel: (reel: Reel) => void;
  /** How many moves have been made. */
  position: number;
  jottings: Jottings;
  assignments: number;
  /** The cell of the latest move. */
  latest: number[];
}

export function usePlayer(puzzle: Puzzle): Player {
  const [reel, setReel] = useStateFor<Reel>(puzzle);
  const position = reel?.position ?? 0;
  const state = useMemo(() => {
    const [made, entries] = [reel?.trace.moves.slice(0, position) ?? [], [] as number[]];
    for (const [cell, value] of made) entries[cell] = value;
    return {
      jottings: jottingsOf({ entries, marks: [] }),
      assignments: made.filter(([, value]) => value > 0).length,
      latest: made.slice(-1).map(([cell]) => cell),
    };
  }, [reel?.trace, position]);
  return { reel, setReel, position, ...state };
}

interface Props {
  puzzle: Puzzle;
  strategies: number[];
  player: Player;
  task: Task;
}

export function Watch({
  puzzle,
  strategies,
  player: { reel, setReel, position, assignments },
  task,
}: Props): JSX.Element {
  const [power, setPower] = useState(2);
  const [speed, length] = [2 ** power, reel?.trace.moves.length ?? 0];

  function go(to: number, isPlaying = false): void {
    if (reel)
      setReel({
        ...reel,
        position: Math.max(0, Math.min(to, length)),
        isPlaying: isPlaying && to < length,
      });
  }

  useEffect(() => {
    const moves = Math.ceil((speed * SHORTEST_FRAME) / 1000);
    const timer = reel?.isPlaying
      ? setTimeout(() => go(position + moves, true), (1000 * moves) / speed)
      : undefined;
    return () => clearTimeout(timer);
  }, [reel, speed]);

  const choose = (strategy: number): void =>
    task.start("Running the strategy", async (ask) => {
      setReel({
        strategy,
        trace: await ask("trace", { puzzle, strategy }),
        position: 0,
        isPlaying: false,
      });
    });

  return (
    <Card title="Watch a strategy">
      <div class="row">
        {strategies.map((strategy) => (
          <button
            key={strategy}
            aria-pressed={reel?.strategy === strategy}
            onClick={() => choose(strategy)}
          >
            {strategy}. {NAMES[strategy - 1]}
          </button>
        ))}
      </div>
      {reel ? (
        <>
          <div class="row">
            <button
              class="main"
              onClick={() => go(position < length ? position : 0, !reel.isPlaying)}
            >
              {reel.isPlaying ? "Pause" : "Play"}
            </button>
            <button onClick={() => go(position - 1)}>Back</button>
            <button onClick={() => go(position + 1)}>Step</button>
            <button onClick={() => go(length)}>End</button>
          </div>
          <div class="row">
            <label class="grows">
              Move {position} of {length}
              <input
                type="range"
                min={0}
                max={length}
                value={position}
                onInput={(event) => go(event.currentTarget.valueAsNumber)}
              />
            </label>
            <label class="grows">
              {speed} a second
              <input
                type="range"
                min={0}
                max={13}
                value={power}
                onInput={(event) => setPower(event.currentTarget.valueAsNumber)}
              />
            </label>
          </div>
          <div class="told" role="status" aria-busy={reel.isPlaying}>
            <p class="answer">
              <b>Assignments: </b>
              {assignments}
            </p>
            <p class="answer">{reel.trace.moves[position - 1]?.[2] ?? "No move yet."}</p>
            {position === length &&
              (reel.trace.isWhole ? (
                <Answer verdict={reel.trace.verdict} task={task} />
              ) : (
                <p>The search goes on, and only this much of it is kept.</p>
              ))}
          </div>
        </>
      ) : (
        <p class="quiet">Choose one to see its search on the board, move by move.</p>
      )}
    </Card>
  );
}
