// Opening a puzzle: from text, a file, the samples or earlier work.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Progress } from "../engine/questions";
import { SAMPLES } from "../samples";
import { saveAll } from "../state/backup";
import { load, type Shelf } from "../state/shelf";
import { remove } from "../state/storage";
import type { Session } from "../state/useSession";
import type { Work } from "../state/work";
import { Text } from "./parts";
import type { Opener } from "./useOpener";

export function Open({
  session,
  opener: { isReading, reading, message, show, read, search },
}: {
  session: Session;
  opener: Opener;
}): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [text, setText] = useState("");
  const [shelf, setShelf] = useState<Shelf>({ works: [], unreadable: 0 });
  const refresh = (): void => void load().then(setShelf);
  useEffect(refresh, [message]);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it properly gives the focus back to where it was.
    return () => element?.close();
  }, []);

  function open(source: Progress | Work): void {
    session.open(source, reading?.notes);
    show(false);
  }

  return (
    <dialog ref={dialog} aria-label="Open a puzzle" onCancel={() => show(false)}>
      <div class="row spread">
        <h2>Open a puzzle</h2>
        <button onClick={() => show(false)}>Close</button>
      </div>
      <Text label="Paste one in any layout, or a link to one" value={text} onInput={setText} />
      <div class="row">
        <button class="main" onClick={() => read(text)}>
          Read
        </button>
        <label class="grows">
          Or choose a file
          <input
            type="file"
            onChange={({ currentTarget: { files } }) => files?.[0] && read(files[0])}
          />
        </label>
      </div>
      <div role="status">
        {isReading && <progress aria-label="Reading" />}
        {message && <p>{message}</p>}
        {reading?.errors.map((error) => (
          <pre key={error} class="error" tabIndex={0}>
            Error at {error}
          </pre>
        ))}
        {reading?.notes.map((note) => (
          <p key={note}>Line {note}</p>
        ))}
      </div>
      {reading && reading.count > 1 && (
        <>
          <h3>Its {reading.count.toLocaleString("en")} puzzles</h3>
          <label>
            Find one by its number, its title, its author or some of its cells
            <input onInput={(event) => search(event.currentTarget.value)} />
          </label>
          <div class="row">
            {reading.puzzles.map(({ number, title, progress }) => (
              <button key={number} class="small plain" onClick={() => open(progress)}>
                {title}
              </button>
            ))}
            {reading.puzzles.length === 0 && <p>None is found.</p>}
          </div>
        </>
      )}
      <h3>Samples</h3>
      <div class="row">
        {SAMPLES.map(([title, sample]) => (
          <button key={title} class="small" onClick={() => read(sample, title)}>
            {title}
          </button>
        ))}
      </div>
      <h3>Your puzzles</h3>
      <ul class="list">
        {shelf.works.map(({ work, title }) => (
          <li key={work.id}>
            <button class="grows plain" onClick={() => open(work)}>
              {title ?? "Untitled"} <small>{new Date(work.time).toLocaleString()}</small>
            </button>
            <button
              class="small"
              disabled={work.id === session.work.id}
              onClick={() =>
                confirm("Forget this puzzle and your work on it?") && (remove(work.id), refresh())
              }
            >
              Forget
            </button>
          </li>
        ))}
      </ul>
      <div class="row">
        <button onClick={saveAll}>Save all work as a file</button>
        <p class="quiet grows">To bring it back, here or in another browser, open that file.</p>
      </div>
    </dialog>
  );
}
