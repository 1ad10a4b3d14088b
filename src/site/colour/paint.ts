import type { Run } from "./theme.ts";
import type { ColouredLines, ColourRequest } from "./worker.ts";

/** Colours a source listing in place, keeping its lines and links. */
export function colourSource(listing: HTMLElement, grammar: string, grammarUrl: string): void {
  const lines = [...listing.children];
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.addEventListener("message", ({ data }: MessageEvent<ColouredLines>) => {
    for (const [offset, runs] of data.lines.entries()) {
      const line = lines[data.start + offset];
      if (line) paintLine(line, runs);
    }
    if (data.start + data.lines.length >= lines.length) worker.terminate();
  });
  // The browser reads a lone carriage return as a line end, and the worker must count the same lines.
  const texts = lines.map((line) => line.textContent.slice(0, -1).replaceAll("\n", " "));
  worker.postMessage({ lines: texts, grammar, grammarUrl } satisfies ColourRequest);
}

function paintLine(line: Element, runs: Run[]): void {
  const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);

  for (const [length, className] of runs) {
    for (let left = length; left > 0; ) {
      const text = texts.shift();
      if (!text) return;
      if (text.length > left) texts.unshift(text.splitText(left));
      left -= text.length;
      if (!className) continue;
      const coloured = Object.assign(document.createElement("i"), { className });
      text.replaceWith(coloured);
      coloured.append(text);
    }
  }
}
