// The steps that can be taken now, for a player to look through and pick from.

import type { JSX } from "preact";
import type { OpenSteps } from "../../engine/questions";

interface Props {
  open: OpenSteps;
  /** The index of the step that is on the board. */
  picked?: number;
  pick: (index: number) => void;
}

export function Steps({ open, picked, pick }: Props): JSX.Element {
  if (open.steps.length === 0) return <p class="answer said">{open.remark}</p>;
  const techniques = [...new Set(open.steps.map(([technique]) => technique))];
  return (
    <div class="steps" role="group" aria-label="Open steps">
      {techniques.map((technique) => {
        const own = [...open.steps.entries()].filter(([, [name]]) => name === technique);
        return (
          <details key={technique}>
            <summary>
              {technique} ({own.length})
            </summary>
            {own.map(([index, [, place]]) => (
              <button
                key={index}
                class="small"
                aria-pressed={index === picked}
                onClick={() => pick(index)}
              >
                {place}
              </button>
            ))}
          </details>
        );
      })}
    </div>
  );
}
