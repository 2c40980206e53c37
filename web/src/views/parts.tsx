// Small pieces that the views share.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Board, Verdict } from "../engine/questions";
import type { Task } from "../engine/useTask";
import { textOf } from "../files";

/** Work that is over sooner than this is not worth showing. */
const NOTICEABLE = 300;

export function Card({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="card" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** What is being done and for how long, with a button that stops it; or what went wrong. */
export function Status({ task }: { task: Task }): JSX.Element {
  const [elapsed, setElapsed] = useState(0);
  useEffect(() => {
    const start = Date.now();
    const timer = task.doing
      ? setInterval(() => setElapsed(Date.now() - start), NOTICEABLE)
      : undefined;
    setElapsed(0);
    return () => clearInterval(timer);
  }, [task.doing]);
  if (task.error)
    return (
      <p class="status error" role="alert">
        {task.error}
        <button onClick={task.stop}>Close</button>
      </p>
    );
  if (!task.doing || elapsed === 0) return <></>;
  return (
    <p class="status">
      <progress aria-label={task.doing} />
      {task.doing}: {Math.floor(elapsed / 1000)} s<button onClick={task.stop}>Stop</button>
    </p>
  );
}

/** What the oracle has confirmed of a verdict. Dots show that the work on it goes on. */
export function Oracle({ verdict, task }: { verdict: Verdict; task: Task }): JSX.Element {
  if (verdict.isConfirmed) return <span class="oracle confirmed">✓ {verdict.assurance}</span>;
  return (
    <span class="oracle">
      {task.doing && "… "}
      {verdict.assurance}
    </span>
  );
}

export function Answer({
  label,
  verdict,
  task,
}: {
  label?: string;
  verdict: Verdict;
  task: Task;
}): JSX.Element {
  return (
    <p class="answer">
      {label && <b>{label}: </b>}
      <span class="said">{verdict.words}</span> <Oracle verdict={verdict} task={task} />
    </p>
  );
}

interface ChoiceProps {
  label: string;
  value: string;
  options: string[];
  onChange: (value: string) => void;
}

export function Choice({ label, value, options, onChange }: ChoiceProps): JSX.Element {
  return (
    <label>
      {label}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}

interface CheckProps {
  label: string;
  isChecked: boolean;
  onChange: (isChecked: boolean) => void;
}

export function Check({ label, isChecked, onChange }: CheckProps): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={isChecked} onChange={() => onChange(!isChecked)} />
      {label}
    </label>
  );
}

interface TextProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  /** Whether a file that is dropped or pasted here fills the field. Otherwise it is opened as a puzzle. */
  takesFiles?: boolean;
}

export function Text({ label, value, onInput, takesFiles }: TextProps): JSX.Element {
  function receive(event: Event, data: DataTransfer | null): void {
    const file = data?.files[0];
    if (!file || !takesFiles) return;
    event.preventDefault();
    event.stopPropagation();
    textOf(file).then(onInput, (error: Error) => alert(error.message));
  }

  return (
    <label class="wide" onDrop={(event) => receive(event, event.dataTransfer)}>
      {label}
      <textarea
        rows={4}
        spellcheck={false}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
        onPaste={(event) => receive(event, event.clipboardData)}
      />
    </label>
  );
}

export function RulesInWords({ board }: { board: Board }): JSX.Element {
  if (board.words.length === 0) return <></>;
  return (
    <ul class="words" aria-label="Rules">
      {board.words.map((words) => (
        <li key={words}>{words}</li>
      ))}
    </ul>
  );
}

/** Every block shape up to 32x32, by the side of its grid. */
export const SHAPES: string[] = Array.from({ length: 31 }, (_, index) => index + 2).flatMap(
  (side) =>
    Array.from({ length: side }, (_, index) => index + 1)
      .filter((rows) => side % rows === 0 && rows < side)
      .map((rows) => `${rows}x${side / rows}`),
);
