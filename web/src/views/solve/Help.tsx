// Hints, checks and answers for a player.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { halosOf, halosOn } from "../../board/Halos";
import type { Scene } from "../../board/scene";
import type { About, Hint, OpenSteps, Progress, Verdict } from "../../engine/questions";
import { askTwice, useStateFor, type Task } from "../../engine/useTask";
import { clockOf, timeInWords } from "../../state/clock";
import { applied, filled, type Jottings } from "../../state/jottings";
import type { Session } from "../../state/useSession";
import type { Work } from "../../state/work";
import { Answer, Oracle } from "../parts";
import { Steps } from "./Steps";

const QUESTIONS: [About, button: string, label: string][] = [
  ["solution", "Solution", "Solution"],
  ["count", "Count", "Solutions"],
  ["rating", "Rating", "Rating"],
  ["explanation", "Explain", ""],
];
const NEXT_STAGE = ["Show where", "Show everything"];

/** A hint knows the marks for which it was given, and its index if it was picked from the open steps. */
type Told =
  { label: string; verdict: Verdict } | { hint: Hint; stage: number; marks: string; pick?: number };

interface Situation {
  session: Session;
  progress: Progress;
  /** It changes with the entries, and whatever was told is then gone. */
  position: string;
  task: Task;
  isSolved: boolean;
  /** Whether chains are written in Eureka notation. */
  eureka: boolean;
  tidied: (now: Work, change: Jottings, cells: number[], value: number) => Promise<Jottings>;
}

export interface HelpState extends Situation {
  told?: Told;
  tell: (told: Told | undefined) => void;
  /** What the oracle says of a full grid. */
  confirmation?: Verdict;
  scene: Scene;
}

function hasStep({ place, marks }: Hint): boolean {
  return place !== null || marks.length > 0;
}

export function useHelp(situation: Situation): HelpState {
  const { session, progress, position, task, isSolved } = situation;
  const [held, tell] = useStateFor<Told>(position);
  const [confirmation, setConfirmation] = useStateFor<Verdict>(position);
  useEffect(() => {
    if (!isSolved) return;
    task.start("Confirming", async (ask) =>
      setConfirmation(await ask("confirm", { ...progress, marks: [] })),
    );
  }, [isSolved, position]);

  // A step holds whatever the marks are, but a complaint about them is out of date once they change.
  const isStale =
    held && "hint" in held && !hasStep(held.hint) && held.marks !== JSON.stringify(progress.marks);
  const told = isStale ? undefined : held;
  let scene: Scene = {};
  if (told && "hint" in told) {
    const stage = told.hint.stages[told.stage];
    scene = {
      overlay: stage?.overlay,
      halos: halosOn(stage?.marked, "pointed out", session.board),
    };
  } else if (told) {
    const halos = halosOf(told.verdict, "pointed out", session.board);
    scene = { values: told.verdict.values, valuesName: "solution", halos };
  }
  return { ...situation, told, tell, confirmation, scene };
}

export function Help({ help }: { help: HelpState }): JSX.Element {
  const { session, progress, task, told, tell, isSolved, confirmation, tidied, eureka } = help;
  const marks = JSON.stringify(progress.marks);
  const [open, setOpen] = useStateFor<OpenSteps>(`${help.position} ${marks}`);
  const hint = told && "hint" in told ? told : undefined;
  const answer = told && "verdict" in told ? told : undefined;
  const entriesAlone = { ...progress, marks: [] };

  function apply(step: Hint): void {
    tell(undefined);
    session.play((now) => {
      const change = applied(now.cells, step);
      return step.place ? tidied(now, change, [step.place[0]], step.place[1]) : change;
    });
  }

  const askHint = (pick?: number): void =>
    task.start("Looking for a step", async (ask) =>
      tell({ hint: await ask("hint", { progress, eureka, pick }), stage: 0, marks, pick }),
    );
  const toggleSteps = (): void =>
    open
      ? setOpen(undefined)
      : task.start("Looking for every step", async (ask) => setOpen(await ask("steps", progress)));
  const check = (): void =>
    task.start("Checking", async (ask) =>
      tell({ label: "", verdict: await ask("check", entriesAlone) }),
    );
  const fillMarks = (): void =>
    task.start("Finding the marks", async (ask) => {
      const candidates = await ask("marks", entriesAlone);
      session.play((now) => filled(now.cells, candidates));
    });
  const inquire = (about: About, name: string, label: string): void =>
    task.start(name, (ask) =>
      askTwice(ask, progress.puzzle, about, (verdict) => tell({ label, verdict })),
    );

  // One button leads through a hint's stages, so that it keeps the focus and its place.
  function nextMove(): [name: string, act: () => void] {
    if (hint && hint.stage + 1 < hint.hint.stages.length)
      return [NEXT_STAGE[hint.stage] ?? "", () => tell({ ...hint, stage: hint.stage + 1 })];
    return hint && hasStep(hint.hint)
      ? ["Apply", () => apply(hint.hint)]
      : ["Hint", () => askHint()];
  }

  const [name, act] = nextMove();
  const stage = hint?.hint.stages[hint.stage];
  const hide = <button onClick={() => (task.stop(), tell(undefined))}>Hide</button>;
  return (
    <section class="card" aria-label="Help">
      <div class="row">
        <button class="main" onClick={act}>
          {name}
        </button>
        {hint ? (
          hide
        ) : (
          <>
            <button onClick={check}>Check entries</button>
            <button onClick={fillMarks}>Fill marks</button>
          </>
        )}
      </div>
      <div class="told brief" role="status" tabIndex={told ? 0 : undefined}>
        {isSolved && (
          <p class="answer">
            <b class="solved">
              Solved in {timeInWords(clockOf(session.work.id).elapsed)}
              {session.board.unread.length > 0 && ", by the rules that were read"}.
            </b>{" "}
            {confirmation && <Oracle verdict={confirmation} task={task} />}
          </p>
        )}
        {answer && <Answer {...answer} task={task} />}
        {stage && <p class="answer said">{stage.words}</p>}
        {stage?.overlay?.key && <p class="key">{stage.overlay.key}</p>}
      </div>
      <div class="row">
        {QUESTIONS.map(([about, name, label]) => (
          <button key={about} onClick={() => inquire(about, name, label)}>
            {name}
          </button>
        ))}
        <button aria-expanded={open !== undefined} onClick={toggleSteps}>
          Open steps
        </button>
        {answer && hide}
      </div>
      {open && <Steps open={open} picked={hint?.pick} pick={askHint} />}
    </section>
  );
}
