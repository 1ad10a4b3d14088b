import { useEffect, useState } from "react";
import { chooseHome, chosenHome } from "../browser/home.ts";
import { moduleHref } from "../routes.ts";

export interface HomeCandidate {
  file: string;
  reason: string;
}

export default function HomeChooser({ candidates }: { candidates: HomeCandidate[] }) {
  // Until this runs in the browser nothing can be remembered, so the choices are disabled and only the links work.
  const [state, setState] = useState<{ choice?: string }>();
  useEffect(() => setState({ choice: chosenHome(candidates.map(({ file }) => file)) }), [candidates]);

  function choose(choice: string): void {
    chooseHome(choice);
    setState({ choice });
  }

  return (
    <fieldset className="chooser">
      <legend>These entry points tie for Home. Choose yours, and this browser remembers it.</legend>
      {candidates.map(({ file, reason }) => (
        <div key={file}>
          <label>
            <input
              type="radio"
              name="home"
              disabled={!state}
              checked={state?.choice === file}
              onChange={() => choose(file)}
            />
            <code>{file}</code> <small>{reason}</small>
          </label>
          <a href={moduleHref(file)} aria-label={`Open ${file}`}>
            Open
          </a>
        </div>
      ))}
    </fieldset>
  );
}
