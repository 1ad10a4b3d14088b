import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ask, type Graph, loadGraph, loadSurface, type PeerLink } from "archatlas";
import { printHead, printRow } from "../markdown.ts";

// Usage: npm run bench:apart -- ROOT FOLDER... [--list]
// Analyses ROOT whole, then each folder as a repository of its own, and compares what crosses from folder to folder.

const [root = ".", ...folders] = process.argv
  .slice(2)
  .filter((each) => each !== "--list")
  .map((each) => each.replace(/\/$/, ""));
const folderOf = (file = ""): string | undefined => folders.find((folder) => file.startsWith(`${folder}/`));
const crosses = (from?: string, to?: string): boolean =>
  Boolean(folderOf(from) && folderOf(to)) && folderOf(from) !== folderOf(to);

/** Drops what tells overloads and namesakes apart, since a surface does not know them. */
const plain = (id: string): string => id.replace(/\(.*\)|~\w+/g, "");

type Kind = "links" | "requests" | "names" | "overrides";
type Found = Record<Kind, Set<string>>;
const nothing = (): Found => ({ links: new Set(), requests: new Set(), names: new Set(), overrides: new Set() });

/** What crosses between folders in the graph of the whole: for certain, and by any edge or link at all. */
function inWhole({ files, symbols, edges, entities, relations, links }: Graph): [sure: Found, any: Found] {
  const [sure, any] = [nothing(), nothing()];
  const tests = new Set([
    ...files.flatMap(({ path, test }) => (test ? path : [])),
    ...symbols.flatMap(({ id, test }) => (test ? id : [])),
  ]);
  const byId = new Map(entities.map((each) => [each.id, each]));
  for (const { kind, from, to, codeFile = "" } of relations) {
    const server = `${byId.get(byId.get(to)?.service ?? "")?.folder}/`;
    if (kind !== "consumes" || tests.has(codeFile) || tests.has(from) || !crosses(codeFile, server)) continue;
    for (const found of [sure, any]) {
      found.links.add(`${folderOf(codeFile)} -> ${folderOf(server)}`);
      found.requests.add(`${from} -> ${folderOf(server)} ${byId.get(to)?.name}`);
    }
  }
  const classes = new Map(
    symbols.flatMap(({ id, kind, parent }) => (kind === "constructor" && parent ? [[id, parent]] : [])),
  );
  const named = (file: string, to: string): string => `${file} -> ${plain(classes.get(to) ?? to)}`;
  for (const { kind, from, to, file, toFile, certainty, rule } of edges) {
    if (kind === "import" || to === toFile || tests.has(file) || tests.has(from) || !crosses(file, toFile)) continue;
    if (kind === "override") {
      for (const found of certainty === "certain" ? [sure, any] : [any]) found.overrides.add(named(plain(from), to));
      continue;
    }
    any.names.add(named(file, to));
    if (certainty === "certain" || rule === "declared-type") sure.names.add(named(file, to));
  }
  for (const { file, spans } of links) for (const { to } of spans) any.names.add(named(file, to));
  return [sure, any];
}

async function apart(scratch: string): Promise<Found> {
  const found = nothing();
  const fileOf = (folder: string): string => join(scratch, `${folders.indexOf(folder)}.json`);
  for (const folder of folders)
    writeFileSync(fileOf(folder), JSON.stringify(await loadSurface({ dir: join(root, folder) })));
  for (const folder of folders) {
    const peers = folders.flatMap((other, at) => (other === folder ? [] : `${at}=${fileOf(other)}`));
    const { json } = await ask("services", { limit: 1_000_000 }, { dir: join(root, folder), peers });
    for (const { kind, direction, name, here, there, overrides } of json.peers as PeerLink[]) {
      const other = folders[Number(there.peer)];
      if (direction === "in") continue;
      if (kind === "export" && there.code?.includes("#")) {
        const target = `${other}/${plain(name.endsWith(".new") ? there.code.replace(/\.[^.]+?(\(.*)?$/, "") : there.code)}`;
        if (overrides) found.overrides.add(`${folder}/${plain(here.code ?? "")} -> ${target}`);
        else found.names.add(`${folder}/${here.file} -> ${target}`);
      }
      if (kind !== "endpoint") continue;
      found.links.add(`${folder} -> ${other}`);
      found.requests.add(`${folder}/${here.code} -> ${other} ${name}`);
    }
  }
  return found;
}

const scratch = mkdtempSync(join(tmpdir(), "archatlas-bench-"));
try {
  const [[sure, any], split] = [inWhole(await loadGraph({ dir: root })), await apart(scratch)];
  printHead(["What crosses"], ["Whole", "Of those, apart", "Only apart"]);
  for (const kind of ["links", "requests", "names", "overrides"] as const) {
    const lost = [...sure[kind]].filter((each) => !split[kind].has(each));
    const extra = [...split[kind]].filter((each) => !any[kind].has(each));
    printRow([kind, ...[sure[kind].size, sure[kind].size - lost.length, extra.length].map(String)]);
    if (process.argv.includes("--list"))
      for (const each of [...lost.map((it) => `- ${it}`), ...extra.map((it) => `+ ${it}`)]) console.error(each);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
