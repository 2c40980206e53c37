// The player's time. It runs while the puzzle is in sight, is not paused, and is not solved.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { clockOf, setPaused, tick, timeInWords } from "../../state/clock";
import { keyOf } from "../../state/storage";

/** In milliseconds. */
const TICK = 1000;

/** Whether a work is paused, in this tab or in another. */
export function usePause(id: string): [boolean, (isPaused: boolean) => void] {
  const [, show] = useState<boolean>();
  const { isPaused } = clockOf(id);
  useEffect(() => {
    const ending = new AbortController();
    const look = (): void => show(clockOf(id).isPaused);
    addEventListener("storage", ({ key }) => key === keyOf("clock", id) && look(), ending);
    look();
    return () => ending.abort();
  }, [id]);
  return [isPaused, (wanted) => (setPaused(id, wanted), show(wanted))];
}

interface Props {
  id: string;
  isPaused: boolean;
  isOver: boolean;
  setPaused: (isPaused: boolean) => void;
}

export function Timer({ id, isPaused, isOver, setPaused }: Props): JSX.Element {
  const [, showTick] = useState(0);
  useEffect(() => {
    if (isPaused || isOver) return;
    let lastTick = Date.now();
    const timer = setInterval(() => {
      if (!document.hidden) tick(id, lastTick);
      showTick((lastTick = Date.now()));
    }, TICK);
    return () => clearInterval(timer);
  }, [id, isPaused, isOver]);
  return (
    <>
      <span class="timer" role="timer">
        {timeInWords(clockOf(id).elapsed)}
      </span>
      <button
        class="small"
        aria-pressed={isPaused}
        disabled={isOver && !isPaused}
        onClick={() => setPaused(!isPaused)}
      >
        Pause
      </button>
    </>
  );
}
