// The list of a puzzle's rules. Choosing one shows it on the board.

import type { JSX } from "preact";
import { spotName } from "../../board/places";
import type { Board, Clue } from "../../engine/questions";
import type { Drafts } from "../../state/useDrafts";
import { Card } from "../parts";
import type { StandingState } from "./Standing";
import { hasDraft, type Bench } from "./useBench";

interface Props {
  board: Board;
  bench: Bench;
  drafts: Drafts;
  standing: StandingState;
}

export function Clues({ board, bench, drafts, standing }: Props): JSX.Element {
  const { explanation } = standing.found;
  function remarksOn(clue: Clue): string[] {
    const isMarked =
      explanation?.markedRules.includes(clue.text) ||
      (clue.kind.name === "regions" && explanation?.markedRegions.length);
    const remarks = [
      isMarked ? standing.tone : "",
      hasDraft(clue, drafts) ? "has a change that is not in force" : "",
    ];
    return remarks.filter(Boolean);
  }

  if (board.clues.length === 0) return <></>;
  return (
    <Card title="Rules and clues">
      <ul class="list">
        {board.clues.map((clue, index) => (
          <li key={index}>
            <button
              class="grows plain small"
              aria-pressed={clue === bench.chosen}
              onClick={() => bench.choose(clue === bench.chosen ? undefined : clue)}
            >
              {clue.kind.textTitle ? "" : clue.kind.title} {clue.numbers}{" "}
              <small>{clue.kind.textTitle ? clue.text : clue.spots.map(spotName).join(" ")}</small>{" "}
              {remarksOn(clue).map((remark) => (
                <em key={remark}>{remark} </em>
              ))}
            </button>
            <button
              class="small"
              aria-label={`Remove rule ${index + 1}`}
              onClick={() => bench.remove(clue)}
            >
              Remove
            </button>
          </li>
        ))}
      </ul>
    </Card>
  );
}
