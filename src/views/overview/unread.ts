import { by, groupBy } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import type { Overview } from "./schema.ts";

/** Nearly every repository has some of these, beside the code that it is about. */
const SCRIPTS = new Set(["shell", "powershell"]);

const LABELS: Record<string, string> = {
  fsharp: "F#",
  ocaml: "OCaml",
  coffeescript: "CoffeeScript",
  powershell: "PowerShell",
  "visual-basic": "Visual Basic",
  notebook: "Jupyter notebooks",
};

/** The languages that no adapter reads, largest first. Scripts count only where there is no other code. */
export function unreadLanguages({ files }: Graph): Overview["unread"] {
  const isCode = files.some(({ language }) => !SCRIPTS.has(language));
  const unread = files.filter(
    ({ reason, language }) => reason === "unsupported-language" && !(isCode && SCRIPTS.has(language)),
  );
  if (unread.length === 0) return undefined;
  return [...groupBy(unread, ({ language }) => language)]
    .map(([id, { length }]) => ({
      id,
      label: LABELS[id] ?? id.replace(/\b\w/g, (first) => first.toUpperCase()),
      files: length,
    }))
    .sort(
      by(
        (each) => -each.files,
        ({ id }) => id,
      ),
    );
}
