// What the library says of the puzzle after each edit. Its box has a fixed height, so that nothing moves while
// the answers come and go.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { halosOf } from "../../board/Halos";
import { nameOf, symbolOf } from "../../board/places";
import type { Scene, Tone } from "../../board/scene";
import type { About, Verdict } from "../../engine/questions";
import { useStateFor, type Task } from "../../engine/useTask";
import type { Session } from "../../state/useSession";
import { Answer, Check, Oracle } from "../parts";

/** The board rings every given that would leave one solution. This many of them also get a button. */
const MOST_SETTLING = 18;

type Found = Partial<Record<About, Verdict>>;

export interface StandingState {
  found: Found;
  /** What is the matter with the clues that the explanation points at. */
  tone: Tone;
  scene: Scene;
  showsCandidates: boolean;
  setShowsCandidates: (shows: boolean) => void;
  refresh: () => void;
  /** How far a solver gets, while that is on the board in place of the candidates. */
  draft?: Verdict;
  toggleDraft: () => void;
}

export function useStanding({ work, board }: Session, task: Task): StandingState {
  const [found = {}, setFound] = useStateFor<Found>(board.problem);
  const [showsCandidates, setShowsCandidates] = useState(true);

  function refresh(): void {
    task.start("Looking at the puzzle", async (ask) => {
      let all: Found = {};
      async function find(about: About, oracle: boolean): Promise<void> {
        all = { ...all, [about]: await ask("verdict", { puzzle: work.puzzle, about, oracle }) };
        setFound(all);
      }
      for (const oracle of [false, true]) {
        await find("count", oracle);
        await find("candidates", oracle);
      }
      // With several solutions, the candidates say all that there is to say.
      if ((all.count?.count ?? Infinity) < 2) await find("explanation", true);
    });
  }
  useEffect(refresh, [board.problem]);

  const [draft, setDraft] = useStateFor<Verdict>(board.problem);
  const toggleDraft = (): void =>
    draft
      ? setDraft(undefined)
      : task.start("Solving by hand", async (ask) => setDraft(await ask("draft", work.puzzle)));

  const tone = found.count?.count === 0 ? "conflicts" : "not needed";
  const { overlay, values } = draft ?? ((showsCandidates && found.candidates) || {});
  const halos = found.explanation && halosOf(found.explanation, tone, board);
  const scene = { overlay, values, halos };
  return { found, tone, scene, showsCandidates, setShowsCandidates, refresh, draft, toggleDraft };
}

interface Props {
  session: Session;
  standing: StandingState;
  task: Task;
}

export function Standing({ session, standing, task }: Props): JSX.Element {
  const { board } = session;
  const { count, candidates, explanation } = standing.found;
  const settling = count?.count === 1 ? [] : (candidates?.settling ?? []);
  return (
    <section class="card" aria-label="As it stands">
      <div class="row spread">
        <h3>As it stands</h3>
        <Check
          label="Show the candidates"
          isChecked={standing.showsCandidates}
          onChange={standing.setShowsCandidates}
        />
      </div>
      <div class="told steady" tabIndex={0}>
        <div class="told" role="status">
          {count && <Answer label="Solutions" verdict={count} task={task} />}
          {standing.draft && <Answer label="By hand" verdict={standing.draft} task={task} />}
          {explanation && <Answer verdict={explanation} task={task} />}
          {!standing.draft && candidates?.overlay && (
            <p class="answer">
              <b>Candidates: </b>the values that some solution has.{" "}
              <Oracle verdict={candidates} task={task} />
            </p>
          )}
        </div>
        {settling.length > 0 && (
          <div class="row" role="group" aria-label="Givens that would settle it">
            <p class="wide">
              Any one of these {settling.length} givens, ringed on the board, would leave one
              solution:
            </p>
            {settling.slice(0, MOST_SETTLING).map(([cell, value]) => (
              <button
                key={`${cell} ${value}`}
                class="small"
                onClick={() => void session.edit({ type: "given", cells: [cell], value })}
              >
                {nameOf(cell, board)}={symbolOf(value, board)}
              </button>
            ))}
          </div>
        )}
        {!task.doing && !candidates?.isConfirmed && (
          <div class="row">
            <button class="small" onClick={standing.refresh}>
              Look again
            </button>
          </div>
        )}
      </div>
      <div class="row">
        <button aria-pressed={standing.draft !== undefined} onClick={standing.toggleDraft}>
          How far a solver gets
        </button>
      </div>
    </section>
  );
}
