import { type Document, isCollection, isMap, isNode, isScalar, LineCounter, parseAllDocuments } from "yaml";
import type { Graph } from "../../model/graph.ts";
import type { Place } from "../../model/services.ts";

/** One document of a YAML or JSON file, with the line of each of its values. */
export interface Parsed {
  data: unknown;
  at(...path: (string | number)[]): Place;
}

function offsetOf(document: Document, path: (string | number)[]): number {
  let node: unknown = document.contents;
  let offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
  for (const step of path) {
    if (!isCollection(node)) break;
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
    node = pair ? pair.value : node.get(step, true);
    const named = pair?.key ?? node;
    if (isNode(named)) offset = named.range?.[0] ?? offset;
  }
  return offset;
}

/** A file's documents. One that cannot be read gives a warning that quotes none of it, since it may hold secrets. */
export function parseYaml(file: string, text: string, warnings: Graph["warnings"]): Parsed[] {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => Math.max(lineCounter.linePos(offset).line, 1);
  const options = { lineCounter, merge: true, uniqueKeys: false, prettyErrors: false, logLevel: "silent" } as const;
  return parseAllDocuments(text, options).flatMap((document): Parsed[] => {
    const refuse = (offset: number, cause: string): [] => {
      warnings.push({
        file,
        line: lineAt(offset),
        message: `Not valid YAML (${cause}), so what it declares is missing from the service map.`,
      });
      return [];
    };
    const [error] = document.errors;
    if (error) return refuse(error.pos[0], error.code.toLowerCase().replaceAll("_", " "));
    try {
      return [
        {
          data: document.toJS({ maxAliasCount: 10_000 }),
          at: (...path) => ({ file, line: lineAt(offsetOf(document, path)) }),
        },
      ];
    } catch {
      return refuse(document.range[0], "an alias leads nowhere, or too far");
    }
  });
}
