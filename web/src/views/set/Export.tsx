// Setting a puzzle's title and author, and saving it as a file or a link.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { download } from "../../files";
import type { Puzzle } from "../../engine/questions";
import type { Task } from "../../engine/useTask";
import type { Drafts } from "../../state/useDrafts";
import type { Session } from "../../state/useSession";
import { Card, Choice } from "../parts";
import { Field } from "./Field";

const EXTENSIONS: Record<string, string> = {
  svg: "svg",
  csv: "csv",
  array: "json",
  fpuzzles: "json",
};

/** What came of exporting a puzzle. */
interface Made {
  puzzle: Puzzle;
  link?: string;
  remark: string | null;
}

export function Export({
  session,
  drafts,
  formats,
  task,
}: {
  session: Session;
  drafts: Drafts;
  formats: string[];
  task: Task;
}): JSX.Element {
  const { board } = session;
  const [format, setFormat] = useState("rules");
  const [latest, setLatest] = useState<Made>();
  const made = latest?.puzzle === session.work.puzzle ? latest : undefined;

  // A click on a button may be what ends the typing in a field, so each waits for that edit.
  const link = (): void =>
    task.start("Making the link", async (ask) => {
      const puzzle = await session.settled();
      const { text, remark } = await ask("convert", { puzzle, format: "link" });
      setLatest({ puzzle, link: text.trim(), remark });
    });
  const save = (): void =>
    task.start("Writing the file", async (ask) => {
      const puzzle = await session.settled();
      const { text, remark } = await ask("convert", { puzzle, format });
      download(`puzzle.${EXTENSIONS[format] ?? "txt"}`, text);
      setLatest({ puzzle, remark });
    });
  const print = (): void =>
    task.start("Making the booklet", async (ask) =>
      download("puzzle.pdf", await ask("booklet", await session.settled())),
    );

  return (
    <Card title="Publish">
      <div class="row">
        {(["title", "author"] as const).map((type) => (
          <Field
            key={`${session.work.id} ${type}`}
            label={type === "title" ? "Title" : "Author"}
            name={type}
            drafts={drafts}
            inForce={board[type] ?? ""}
            apply={(text, amends) => session.edit({ type, text }, amends)}
            isLive
          />
        ))}
      </div>
      <div class="row">
        <button onClick={link}>SudokuPad link</button>
        <button onClick={print}>PDF booklet</button>
      </div>
      <div class="row">
        <Choice label="Format" value={format} options={formats} onChange={setFormat} />
        <button onClick={save}>Download</button>
      </div>
      <div role="status">
        {made?.link && (
          <p class="row">
            <input
              class="grows"
              readOnly
              aria-label="The link"
              value={made.link}
              onFocus={(event) => event.currentTarget.select()}
            />
            <a href={made.link} target="_blank" rel="noreferrer">
              Open in SudokuPad
            </a>
          </p>
        )}
        {made?.remark && <p>Note: {made.remark}.</p>}
      </div>
      <p class="quiet">This page's own address holds the puzzle too.</p>
    </Card>
  );
}
