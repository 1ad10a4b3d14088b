import { readdirSync, rmSync } from "node:fs";
import path from "node:path";
import * as pagefind from "pagefind";
import { memoize } from "../../model/collections.ts";
import { entityRoute, slugOf } from "../../model/ids.ts";
import type { Entity } from "../../model/services.ts";
import { partsOf, wordsOf } from "../../model/words.ts";
import type { RecordMeta } from "../../site/search/format.ts";
import type { Module } from "../../views/modules/schema.ts";
import { serviceNameOf } from "./names.ts";

/** Longer runs are hashes and encoded data, which nobody types. */
const LONGEST_WORD = 64;

export type WordRecord = pagefind.CustomRecord;

export async function writePagefind(records: Iterable<WordRecord>, folder: string): Promise<void> {
  const { index } = checked(await pagefind.createIndex({ forceLanguage: "en" }));
  if (!index) throw new Error("Pagefind made no index");
  try {
    // The next record is prepared while Pagefind works on the last one.
    let previous: Promise<unknown> = Promise.resolve();
    for (const record of records) {
      await previous;
      previous = index.addCustomRecord(record).then(checked);
    }
    await previous;
    checked(await index.writeFiles({ outputPath: folder }));
  } finally {
    await pagefind.close();
  }
  // The site has a dialog of its own and one language, and the stock interfaces weigh more than a small atlas.
  for (const name of readdirSync(folder)) {
    if (/-(ui|highlight)\.(js|css)$|^wasm\.unknown\./.test(name)) rmSync(path.join(folder, name));
  }
}

function checked<T extends { errors: string[] }>(response: T): T {
  if (response.errors.length > 0) throw new Error(`Pagefind failed: ${response.errors.join("; ")}`);
  return response;
}

export function moduleRecordOf({ file, symbols, components, category, tags = [] }: Module, source = ""): WordRecord {
  const described = symbols.flatMap(({ name, signature, doc }) => [name, signature, doc ?? ""]);
  return {
    url: `/modules/${slugOf(file.path)}/`,
    language: "en",
    content: distinctWords([file.path, file.doc ?? "", ...described, source]).join(" "),
    meta: { title: file.path } satisfies RecordMeta,
    filters: {
      language: [file.language],
      component: components.slice(0, 1),
      category: category ? [category] : [],
      tag: tags,
    },
  };
}

export function entityRecordOf(entity: Entity): WordRecord {
  const { id, kind, name, technology = "", summary = "", aliases = [], columns = [] } = entity;
  const texts = [name, kind, technology, summary, serviceNameOf(entity), ...aliases];
  return {
    url: `/${entityRoute(id)}`,
    language: "en",
    content: distinctWords([...texts, ...columns.map((column) => column.name)]).join(" "),
    meta: { title: name, entity: id } satisfies RecordMeta,
  };
}

const termsOf = memoize((word: string): string[] => {
  const parts = partsOf(word);
  return [parts.join(""), ...parts].filter(Boolean);
});

/** Each word once, and its parts: Pagefind's memory grows with every occurrence that it is given. */
export function distinctWords(texts: string[]): string[] {
  const terms = new Set<string>();
  for (const word of new Set(texts.flatMap(wordsOf))) {
    if (word.length > LONGEST_WORD) continue;
    for (const term of termsOf(word)) terms.add(term);
  }
  return [...terms];
}
