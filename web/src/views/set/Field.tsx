// A field for a part of the puzzle. What is typed is a draft until the library has taken it, and a draft that
// is not in force says so.

import type { JSX, Ref } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Drafts } from "../../state/useDrafts";

interface Props {
  label: string;
  /** The name of its draft. */
  name: string;
  drafts: Drafts;
  /** Its text as the puzzle has it. */
  inForce: string;
  /** How to say what is in force. */
  standing?: string;
  /** It is rejected with the library's error. With `amends`, this and the last change are one step. */
  apply: (text: string, amends: boolean) => Promise<unknown>;
  /** Whether each key is applied. Otherwise Enter applies the text, as does leaving the field. */
  isLive?: boolean;
  input?: Ref<HTMLInputElement>;
}

export function Field(props: Props): JSX.Element {
  const { label, name, drafts, inForce, standing, isLive } = props;
  const draft = drafts.get(name);
  const [error, setError] = useState("");
  const [isTyping, setTyping] = useState(false);
  /** The text that was last sent since the field got the focus. */
  const sent = useRef<string | undefined>(undefined);

  function apply(text: string | undefined): void {
    if (text === undefined || text === sent.current) return;
    const amends = sent.current !== undefined;
    sent.current = text;
    props.apply(text, amends).then(
      () => sent.current === text && drafts.set(name, undefined),
      (refusal: Error) => setError(refusal.message),
    );
  }

  function type(text: string): void {
    setError("");
    drafts.set(name, text === inForce && !isLive ? undefined : text);
    if (isLive) apply(text);
    else sent.current = undefined;
  }

  useEffect(() => void (isLive && apply(draft)), []);

  return (
    <>
      <label class="grows">
        {label}
        <input
          ref={props.input}
          spellcheck={false}
          value={draft ?? inForce}
          aria-invalid={error !== ""}
          onInput={(event) => type(event.currentTarget.value)}
          onKeyDown={({ key }) => key === "Enter" && apply(drafts.get(name))}
          onFocus={() => (setTyping(true), draft === undefined && (sent.current = undefined))}
          onBlur={() => (setTyping(false), apply(drafts.get(name)))}
        />
      </label>
      {draft !== undefined && !isLive && (error || (!isTyping && sent.current === undefined)) && (
        <p class="refusal wide" role="alert">
          {error ? `Refused: ${error}.` : "This change is not applied yet."} Still in force:{" "}
          <code>{standing ?? inForce}</code>{" "}
          {!error && (
            <button class="small" onClick={() => apply(draft)}>
              Apply
            </button>
          )}{" "}
          <button class="small" onClick={() => (setError(""), drafts.set(name, undefined))}>
            Revert
          </button>
        </p>
      )}
    </>
  );
}
