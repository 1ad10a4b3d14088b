import { indexed } from "../../graph/indexed.ts";
import { groupBy, memoize } from "../../model/collections.ts";
import { globMatcher } from "../../model/globs.ts";
import type { Graph, Project, SymbolRecord } from "../../model/graph.ts";
import { isCallableFromOutside } from "../../model/members.ts";
import { foldersAbove } from "../../model/paths.ts";
import { type Program, programsOf } from "../programs.ts";
import { isType } from "./candidates.ts";
import { fits, usageIn } from "./usage.ts";

/** Whether other repositories may import a program. Code that belongs to none gets the benefit of the doubt. */
function libraryTest(graph: Graph): (program: Program | undefined) => boolean {
  const { programOf } = programsOf(graph);
  const signalsOf = groupBy(graph.entrySignals, ({ file }) => programOf(file));
  return memoize((program: Program | undefined) => {
    if (!program || program.kind === "library") return true;
    // A framework, or a plugin of one, has routes as a server does. But nothing here starts or deploys it.
    const kinds = new Set(
      signalsOf.get(program)?.flatMap(({ kind, file }) => (indexed(graph).isTest(file) ? [] : kind)),
    );
    const isDeployed = indexed(graph).entity(program.service)?.grounding.source === "infra";
    return program.kind === "server" && kinds.has("library") && !kinds.has("app") && !isDeployed;
  });
}

/** What a library offers its users, and what the config says is used from outside. */
export function publicTest(graph: Graph, declared: string[]): (symbol: SymbolRecord) => boolean {
  const index = indexed(graph);
  const isDeclared = globMatcher(declared);
  const isLibrary = libraryTest(graph);
  const { programOf } = programsOf(graph);
  const projects = new Map(graph.projects.map((project) => [`${project.family} ${project.folder}`, project]));
  const projectOf = memoize(
    (file: string): Project | undefined =>
      foldersAbove(file).flatMap((folder) => projects.get(`${index.languageOf(file)?.family} ${folder}`) ?? [])[0],
  );
  const offers = graph.entrySignals.filter(
    ({ file, exports = [] }) => exports.length > 0 && usageIn(graph, file).exportsByName && !projectOf(file)?.private,
  );
  const offering = new Set(offers.map(({ file }) => projectOf(file)));
  const offered = new Set(offers.flatMap(({ exports = [] }) => exports));

  return (symbol) => {
    const { id, file, parent } = symbol;
    if (offered.has(id)) return true;
    if (!symbol.exported && !isCallableFromOutside(symbol, index.symbol(parent))) return false;
    if (isDeclared(file) || offered.has(parent ?? "")) return true;
    const project = projectOf(file);
    if (project?.private || !isLibrary(programOf(file)) || fits(usageIn(graph, file).internalPaths, file)) return false;
    if (project?.wildcardExports === "all" || (project?.wildcardExports === "types" && isType(symbol))) return true;
    // An object of a class that is not exported can still be handed to a library's users.
    return !offering.has(project) || parent !== undefined;
  };
}
