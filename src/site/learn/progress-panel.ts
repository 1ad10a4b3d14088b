import { downloadJson } from "../browser/download.ts";
import { element } from "../browser/element.ts";
import { canRemember } from "../browser/storage.ts";
import { moduleHref } from "../routes.ts";
import { count, number } from "../text/numbers.ts";
import { clearProgress, exportProgress, importProgress, onProgress, readProgress, standingOf } from "./progress.ts";

/** A module in `learn/modules.json.gz`, which has a list of them for each top-level component. */
export type Listed = [path: string, hash: string, checks: number];

const MOST_CHANGED = 30;
const UNREACHABLE = "The list of modules could not be loaded. Reload the page to try again.";

let listing: Promise<Listed[][]> | undefined;

function loadParts(): Promise<Listed[][]> {
  listing ??= downloadJson("learn/modules.json.gz");
  return listing;
}

export function setUpProgressPanel(panel: HTMLElement): void {
  const part = <Found extends HTMLElement>(name: string): Found => panel.querySelector(`[data-${name}]`) as Found;
  const say = (message: string): void => part("message").replaceChildren(message);

  async function show(): Promise<void> {
    const { explored: visited, understood: passed } = readProgress();
    const parts = visited.size + passed.size > 0 ? await loadParts() : [];
    const progress = readProgress();
    const tally = (modules: Listed[] = []) => {
      const standing = (wanted: string): Listed[] =>
        modules.filter(([path, hash]) => standingOf(progress, path, hash) === wanted);
      const explored = modules.filter(([path]) => progress.explored.has(path));
      return { explored, understood: standing("understood"), changed: standing("changed") };
    };
    const all = tally(parts.flat());
    for (const [name, { length }] of Object.entries(all)) part(name).textContent = number(length);

    for (const [index, row] of panel.querySelectorAll<HTMLElement>(".progress-parts li").entries()) {
      const { explored, understood } = tally(parts[index]);
      const total = parts[index]?.length || 1;
      row.style.setProperty("--explored", String(explored.length / total));
      row.style.setProperty("--understood", String(understood.length / total));
      const words = `${number(explored.length)} explored, ${number(understood.length)} understood`;
      row.querySelector("span")?.replaceChildren(explored.length + understood.length > 0 ? `${words} of ` : "");
    }

    const again = all.changed
      .slice(0, MOST_CHANGED)
      .map(([path]) =>
        element("li", {}, element("a", { className: "path", href: `${moduleHref(path)}#checks` }, path)),
      );
    const rest = all.changed.length - again.length;
    part("again").hidden = again.length === 0;
    part("again")
      .querySelector("ul")
      ?.replaceChildren(...again, ...(rest > 0 ? [element("li", {}, `and ${count(rest, "other")}`)] : []));
    part("blocked").hidden = canRemember();
  }

  part("export").addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([exportProgress()], { type: "application/json" }));
    element("a", { href, download: "archatlas-progress.json" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });

  const chooser = part<HTMLInputElement>("file");
  part("import").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    const text = await chooser.files?.[0]?.text();
    // Without this, choosing the same file again would fire no event.
    chooser.value = "";
    if (text === undefined) return;
    const parts = await loadParts().catch(() => undefined);
    const hashes = new Map(parts?.flat().map(([path, hash]) => [path, hash]));
    say(parts ? (importProgress(text, (path) => hashes.get(path)) ?? "Added to your progress.") : UNREACHABLE);
  });

  part("clear").addEventListener("click", () => {
    if (!confirm("Forget all that you have explored and understood in this repository?")) return;
    clearProgress();
    say("Your progress was cleared.");
  });

  const refresh = (): void => void show().catch(() => say(UNREACHABLE));
  onProgress(refresh);
  refresh();
}
