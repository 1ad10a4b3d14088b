import { type Node as JsonNode, parseTree } from "jsonc-parser";
import {
  type Document,
  isCollection,
  isMap,
  isNode,
  isScalar,
  LineCounter,
  parseAllDocuments,
  type YAMLMap,
} from "yaml";
import type { DocumentReader } from "../../model/documents.ts";
import type { Place } from "../../model/services.ts";

/** One document of a YAML or JSON file, with the line of each of its values. */
export interface Parsed {
  data: unknown;
  at(...path: (string | number)[]): Place;
}

/** Placeholders such as Helm's and Jinja's make a file no YAML until they are filled in, which is not its fault. */
export const unlessTemplate = (text: string, documents: DocumentReader): Pick<DocumentReader, "warn"> =>
  /\{[{%]/.test(text) ? { warn: () => {} } : documents;

/** Looks up a map's entries by key. A search for each would be quadratic in a file of thousands. */
function indexed<Holder extends object, Entry>(entriesOf: (holder: Holder) => [unknown, Entry][]) {
  const indexes = new WeakMap<Holder, Map<unknown, Entry>>();
  return (holder: Holder, key: string | number): Entry | undefined => {
    if (!indexes.has(holder)) indexes.set(holder, new Map(entriesOf(holder)));
    return indexes.get(holder)?.get(key);
  };
}

const pairOf = indexed((map: YAMLMap) => map.items.map((pair) => [isScalar(pair.key) && String(pair.key.value), pair]));

const propertyOf = indexed((object: JsonNode) =>
  (object.children ?? []).map((each) => [each.children?.[0]?.value, each]),
);

function offsetOf(document: Document, path: (string | number)[]): number {
  let node: unknown = document.contents;
  let offset = isNode(node) ? (node.range?.[0] ?? 0) : 0;
  for (const step of path) {
    if (!isCollection(node)) break;
    const pair = isMap(node) ? pairOf(node, step) : undefined;
    node = pair ? pair.value : isMap(node) ? undefined : node.get(step, true);
    const named = pair?.key ?? node;
    if (isNode(named)) offset = named.range?.[0] ?? offset;
  }
  return offset;
}

/** JSON is YAML too, but generated files are large, and this is many times faster. */
function parseJson(file: string, text: string): Parsed | undefined {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    return undefined;
  }
  const root = parseTree(text);
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
  const at: Parsed["at"] = (...path) => {
    let [node, offset] = [root, root?.offset ?? 0];
    for (const step of path) {
      const property = node?.type === "object" ? propertyOf(node, step) : undefined;
      node = node?.type === "array" ? node.children?.[Number(step)] : property?.children?.[1];
      offset = (property ?? node)?.offset ?? offset;
    }
    return { file, line: lines.linePos(offset).line };
  };
  return { data, at };
}

/** A file's documents. One that cannot be read gives a warning that quotes none of it, since it may hold secrets. */
export function parseYaml(file: string, text: string, documents: Pick<DocumentReader, "warn">): Parsed[] {
  const json = file.endsWith(".json") ? parseJson(file, text) : undefined;
  if (json) return [json];
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => Math.max(lineCounter.linePos(offset).line, 1);
  const options = { lineCounter, merge: true, uniqueKeys: false, prettyErrors: false, logLevel: "silent" } as const;
  return parseAllDocuments(text, options).flatMap((document): Parsed[] => {
    const refuse = (offset: number, cause: string): [] => {
      documents.warn(file, `Not valid ${file.endsWith(".json") ? "JSON" : "YAML"} (${cause})`, lineAt(offset));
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
