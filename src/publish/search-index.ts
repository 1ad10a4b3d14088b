import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import * as pagefind from "pagefind";
import { by, groupBy } from "../model/collections.ts";
import type { SymbolRecord } from "../model/graph.ts";
import { entityRoute, qualifiedNameOf, slugOf } from "../model/ids.ts";
import type { Entity } from "../model/services.ts";
import { partsOf, wordsOf } from "../model/words.ts";
import { type Declaration, type RecordMeta, shardCountFor, shardFile, shardOf } from "../site/search/format.ts";
import type { Module } from "../views/modules/schema.ts";
import type { Atlas } from "../views/schema.ts";

/** Longer runs are hashes and encoded data, which nobody types. */
const LONGEST_WORD = 64;

interface RankedDeclaration {
  row: Declaration;
  test: boolean;
  nested: boolean;
  uses: number;
}

/** Writes `pagefind/`, with a record for each module and entity, and `declarations/`. */
export async function writeSearchIndex(atlas: Atlas, siteDir: string): Promise<void> {
  const { index } = checked(await pagefind.createIndex({ forceLanguage: "en" }));
  if (!index) throw new Error("Pagefind made no index");
  const declarations: RankedDeclaration[] = [];
  try {
    let previous: Promise<unknown> = Promise.resolve();
    for (const file of atlas.modules) {
      const module = atlas.module(file);
      const ranked = declarationsOf(module);
      for (const declaration of ranked) declarations.push(declaration);
      // The next record is prepared while Pagefind works on the last one.
      const record = recordOf(module, ranked, atlas.source(file)?.text);
      await previous;
      previous = index.addCustomRecord(record).then(checked);
    }
    await previous;
    for (const entity of atlas.services?.entities ?? []) checked(await index.addCustomRecord(entityRecordOf(entity)));
    checked(await index.writeFiles({ outputPath: path.join(siteDir, "pagefind") }));
  } finally {
    await pagefind.close();
  }
  removeStockInterfaces(path.join(siteDir, "pagefind"));
  writeDeclarations(declarations, shardCountFor(atlas.modules.length), siteDir);
}

/** The site has a dialog of its own, and these weigh more than a small atlas. */
function removeStockInterfaces(folder: string): void {
  for (const name of readdirSync(folder)) {
    if (/-(ui|highlight)\.(js|css)$/.test(name)) rmSync(path.join(folder, name));
  }
}

function checked<T extends { errors: string[] }>(response: T): T {
  if (response.errors.length > 0) throw new Error(`Pagefind failed: ${response.errors.join("; ")}`);
  return response;
}

const likeliestFirst = by<RankedDeclaration>(
  ({ test }) => Number(test),
  ({ nested }) => Number(nested),
  ({ uses }) => -uses,
);

function declarationsOf({
  file,
  symbols,
  incoming,
  components,
  category = "",
  tags = [],
}: Module): RankedDeclaration[] {
  const uses = groupBy(incoming, (edge) => edge.to);
  const rowOf = ({ id, name, kind }: SymbolRecord): Declaration => [
    qualifiedNameOf(id, file.path),
    name,
    kind,
    file.path,
    file.language,
    components[0] ?? "",
    category,
    tags.join(" "),
  ];
  return symbols
    .map((symbol) => ({
      row: rowOf(symbol),
      test: file.test,
      nested: symbol.parent !== undefined,
      uses: uses.get(symbol.id)?.length ?? 0,
    }))
    .sort(likeliestFirst);
}

function recordOf(module: Module, declarations: RankedDeclaration[], source = ""): pagefind.CustomRecord {
  const { file, summary, symbols, components, category, tags = [] } = module;
  const meta: RecordMeta = { title: file.path, summary, symbols: declarations.map(({ row }) => row[0]).join("\n") };
  const described = symbols.flatMap(({ name, signature, doc }) => [name, signature, doc ?? ""]);
  return {
    url: `/modules/${slugOf(file.path)}/`,
    language: "en",
    content: distinctWords([file.path, file.doc ?? "", ...described, source]).join(" "),
    meta,
    filters: {
      language: [file.language],
      component: components.slice(0, 1),
      category: category ? [category] : [],
      tag: tags,
    },
  };
}

function entityRecordOf({
  id,
  kind,
  name,
  technology = "",
  summary = "",
  aliases = [],
  service = "",
}: Entity): pagefind.CustomRecord {
  const serviceName = service.slice(service.indexOf(":") + 1);
  const meta: RecordMeta = {
    title: name,
    summary: summary || [technology, serviceName].filter(Boolean).join(", "),
    symbols: "",
    entity: id,
  };
  const content = distinctWords([name, kind, technology, summary, serviceName, ...aliases]).join(" ");
  return { url: `/${entityRoute(id)}`, language: "en", content, meta };
}

/** Each word once, and its parts: Pagefind's memory grows with every occurrence that it is given. */
export function distinctWords(texts: string[]): string[] {
  const terms = new Set<string>();
  for (const word of new Set(texts.flatMap(wordsOf))) {
    if (word.length > LONGEST_WORD) continue;
    const parts = partsOf(word);
    for (const term of [parts.join(""), ...parts]) if (term) terms.add(term);
  }
  return [...terms];
}

function writeDeclarations(declarations: RankedDeclaration[], shardCount: number, siteDir: string): void {
  const rows = declarations.sort(likeliestFirst).map(({ row }) => row);
  const shards = groupBy(rows, ([, name]) => shardOf(name, shardCount));
  for (let shard = 0; shard < shardCount; shard++) {
    const file = path.join(siteDir, shardFile(shard));
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, gzipSync(JSON.stringify(shards.get(shard) ?? [])));
  }
}
