import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { quick } from "./engine/engine";
import type { Choices } from "./engine/questions";
import { VIEWS } from "./state/address";
import { saveAll } from "./state/backup";
import { hasUnsaved } from "./state/storage";
import { useSession } from "./state/useSession";
import { Learn } from "./views/learn/Learn";
import { Open } from "./views/Open";
import { SetView } from "./views/set/Set";
import { Solve } from "./views/solve/Solve";
import { Unread } from "./views/Unread";
import { useOpener } from "./views/useOpener";

const PAGES = { solve: ["Solve", Solve], set: ["Set", SetView], learn: ["Learn", Learn] } as const;

function isInField({ target }: Event): boolean {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}

export function App(): JSX.Element {
  const { session, notices, tell } = useSession();
  const opener = useOpener(session);
  const [choices, setChoices] = useState<Choices>();
  useEffect(
    () => void quick.ask("choices", null).then(setChoices, (error: Error) => tell([error.message])),
    [],
  );

  // A puzzle can be pasted or dropped anywhere on the page.
  useLayoutEffect(() => {
    const ending = new AbortController();
    function receive(event: Event, data: DataTransfer | null): void {
      const source = data?.files[0] ?? (isInField(event) ? "" : data?.getData("text/plain"));
      if (!source) return;
      event.preventDefault();
      opener.read(source);
    }
    function key(event: KeyboardEvent): void {
      const letter =
        (event.ctrlKey || event.metaKey) && !isInField(event) && event.key.toLowerCase();
      if (letter !== "z" && letter !== "y") return;
      event.preventDefault();
      if (!opener.isOpen) session?.move(letter === "y" || event.shiftKey ? "future" : "past");
    }
    addEventListener("paste", (event) => receive(event, event.clipboardData), ending);
    addEventListener("drop", (event) => receive(event, event.dataTransfer), ending);
    addEventListener("dragover", (event) => event.preventDefault(), ending);
    addEventListener("keydown", key, ending);
    if (hasUnsaved()) addEventListener("beforeunload", (event) => event.preventDefault(), ending);
    return () => ending.abort();
  });

  const view = session?.view;
  const [, View] = PAGES[view ?? "solve"];
  return (
    <>
      <header>
        <h1>satoku</h1>
        <nav aria-label="Views">
          {VIEWS.map((name) => (
            <button
              key={name}
              aria-current={name === view && "page"}
              onClick={() => session?.setView(name)}
            >
              {PAGES[name][0]}
            </button>
          ))}
        </nav>
        <button disabled={!session} onClick={() => opener.show(true)}>
          Open
        </button>
      </header>
      <main>
        {notices.length > 0 && (
          <div class="notices" role="alert">
            <div>
              {notices.map((notice) => (
                <p key={notice} class="said">
                  {notice}
                </p>
              ))}
            </div>
            <button class="small" onClick={() => tell([])}>
              Dismiss
            </button>
          </div>
        )}
        {hasUnsaved() && (
          <div class="notices" role="alert">
            <p>
              This browser does not let the page save your work: its storage is full or forbidden.
            </p>
            <button class="small" onClick={saveAll}>
              Save it as a file
            </button>
          </div>
        )}
        {session && <Unread session={session} />}
        {session && choices ? (
          <View session={session} choices={choices} />
        ) : (
          notices.length === 0 && <progress aria-label="Loading" />
        )}
      </main>
      <footer>
        Everything runs in your browser. The oracle is a SAT solver that shares no logic with the
        engines whose answers it confirms. <a href="licences.txt">Licences</a>
      </footer>
      {session && opener.isOpen && <Open session={session} opener={opener} />}
    </>
  );
}
