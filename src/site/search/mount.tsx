import { createRoot } from "react-dom/client";
import { SearchResults } from "./SearchResults.tsx";

/** The frame brings the dialog and its field, so that nothing typed while this loads is lost. */
export function mountSearch(dialog: HTMLDialogElement): void {
  const field = dialog.querySelector("input");
  if (field) createRoot(dialog.appendChild(document.createElement("div"))).render(<SearchResults field={field} />);
}
