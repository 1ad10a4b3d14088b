import { once } from "../../model/collections.ts";
import { pageHref } from "../routes.ts";
import type { ColourRun } from "./theme.ts";
import type { ColouredLines, ColourRequest } from "./worker.ts";

/** For each request to the worker, the text that is still plain, last first. */
const unpainted: Text[][] = [];

const worker = once(() => {
  const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  started.addEventListener("message", ({ data: { id, lines } }: MessageEvent<ColouredLines>) => {
    for (const runs of lines) paint(unpainted[id] ?? [], [...runs, ["\n".length, ""]]);
  });
  return started;
});

/** Colours blocks of code in place, keeping their lines and links. Each lies in an element that names its grammar. */
export function colourOnceInView(blocks: Iterable<Element>): void {
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      watcher.unobserve(target);
      colour(target);
    }
  });
  for (const block of blocks) watcher.observe(block);
}

function colour(block: Element): void {
  const grammar = block.closest<HTMLElement>("[data-grammar]")?.dataset.grammar;
  if (!grammar) return;
  const texts: Text[] = [];
  for (const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT); walker.nextNode(); )
    texts.push(walker.currentNode as Text);
  worker().postMessage({
    id: unpainted.push(texts.reverse()) - 1,
    lines: block.textContent.split("\n"),
    grammar,
    grammarUrl: pageHref(`grammars/${grammar}.json.gz`),
  } satisfies ColourRequest);
}

function paint(texts: Text[], runs: ColourRun[]): void {
  for (const [length, className] of runs) {
    for (let left = length; left > 0; ) {
      const text = texts.pop();
      if (!text) return;
      if (text.length > left) texts.push(text.splitText(left));
      left -= text.length;
      if (!className) continue;
      const coloured = Object.assign(document.createElement("i"), { className });
      text.replaceWith(coloured);
      coloured.append(text);
    }
  }
}
