import type { Cycle } from "../../analysis/schema.ts";
import { plural } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupBy } from "../../model/collections.ts";
import type { Edge, Graph } from "../../model/graph.ts";
import { UNTAGGED } from "../../model/grounding.ts";
import { isConvention, RULES } from "../../model/rules.ts";
import { codeEndOf, roleKindSchema } from "../../model/services.ts";
import type { Component } from "../shared/components/schema.ts";
import type { ValidationReport } from "./schema.ts";

const MAX_FAILURES = 50;

type Check = ValidationReport["checks"][number];

function check<T>(name: string, items: T[], holds: (item: T) => boolean, describe: (item: T) => string): Check {
  const failing = items.filter((item) => !holds(item));
  const failures = failing.slice(0, MAX_FAILURES).map(describe);
  if (failing.length > MAX_FAILURES) failures.push(`and ${plural(failing.length - MAX_FAILURES, "other")}`);
  return { name, checked: items.length, failures };
}

/** Whether the records agree with each other. A failure is a fault in archatlas, not in the repository. */
export function checkReferences(graph: Graph, components: Component[], cycles: Cycle[]): Check[] {
  const { symbol: symbolOf, entity: entityOf, edgesOfKind } = indexed(graph);
  const modules = indexed(graph).modules();
  const linesOf = new Map(modules.map((file) => [file.path, file.lines]));
  const holders = groupBy(
    components.flatMap((component) => component.modules),
    (path) => path,
  );
  const certainImports = new Set(
    edgesOfKind("import")
      .filter((edge) => edge.certainty === "certain")
      .map((edge) => `${edge.file}:${edge.line}`),
  );
  const hasLine = (file: string, line: number): boolean => line >= 1 && line <= (linesOf.get(file) ?? 0);
  const isIn = (id: string, file: string): boolean => (id === file ? linesOf.has(file) : symbolOf(id)?.file === file);
  const describeEdge = ({ file, line, kind, from, to }: Edge): string =>
    `${file}:${line}: ${kind} from ${from} to ${to}`;

  return [
    check(
      "Symbol ids are unique",
      graph.symbols,
      (symbol) => symbolOf(symbol.id) === symbol,
      ({ id }) => id,
    ),
    check(
      "Each symbol lies within its file, and its parent is there too",
      graph.symbols,
      ({ file, line, startLine, endLine, parent }) =>
        startLine <= line && line <= endLine && hasLine(file, endLine) && (!parent || isIn(parent, file)),
      ({ id }) => id,
    ),
    check(
      "Each edge starts at a symbol or file, on a line that exists",
      graph.edges,
      ({ from, file, fromFile, line }) => isIn(from, fromFile ?? file) && hasLine(file, line),
      describeEdge,
    ),
    check(
      "Each edge within the project ends at a symbol or file, unless it imports an asset or folder",
      graph.edges.filter((edge) => edge.scope === "project"),
      ({ kind, to, toFile }) => (toFile === undefined ? kind === "import" : isIn(to, toFile)),
      describeEdge,
    ),
    check(
      "Each edge names a known rule, and its certainty fits its scope",
      graph.edges,
      ({ rule, scope, certainty }) =>
        (rule in RULES || isConvention(rule)) && (scope === "unresolved") === (certainty === "unresolved"),
      describeEdge,
    ),
    ...(graph.overrideGroups?.length
      ? [
          check(
            "Each group of overrides joins symbols",
            graph.overrideGroups,
            ({ overriders, bases }) => [...overriders, ...bases].every(symbolOf),
            ({ name }) => name,
          ),
        ]
      : []),
    check(
      "Each file's source links lead to a symbol or file",
      graph.links,
      ({ file, spans }) => spans.every(({ line, to, toFile }) => hasLine(file, line) && isIn(to, toFile)),
      ({ file }) => file,
    ),
    check(
      "Each entry point is a module, and its exports exist",
      graph.entrySignals,
      ({ file, symbol, exports = [] }) =>
        linesOf.has(file) && [...exports, symbol ?? file].every((id) => symbolOf(id) !== undefined || linesOf.has(id)),
      ({ file, reason }) => `${file}: ${reason}`,
    ),
    check(
      "Each role is a known one, on a symbol or file, and seen on lines that exist",
      graph.roles,
      ({ role, target, targetFile, file, line, endLine }) =>
        roleKindSchema.safeParse(role).success &&
        isIn(target, targetFile) &&
        line >= 1 &&
        line <= endLine &&
        // An empty file has no line, and a file that is not source, such as a table of routes, has no count of them.
        endLine <= Math.max(linesOf.get(file) ?? endLine, 1),
      ({ file, line, role, target }) => `${file}:${line}: ${role} of ${target}`,
    ),
    check(
      "Entity ids are unique",
      graph.entities,
      (entity) => entityOf(entity.id) === entity,
      ({ id }) => id,
    ),
    check(
      "Each relation joins entities, or an entity and a symbol or file",
      graph.relations,
      (relation) =>
        [relation.from, relation.to].every((id) =>
          id === codeEndOf(relation) ? isIn(id, relation.codeFile ?? "") : entityOf(id) !== undefined,
        ),
      ({ file, line, kind, from, to }) => `${file}:${line}: ${kind} from ${from} to ${to}`,
    ),
    check(
      "Each entity and relation says where it comes from",
      [...graph.entities, ...graph.relations],
      ({ grounding }) => !grounding.evidence.extractors.includes(UNTAGGED),
      (fact) => ("id" in fact ? fact.id : `${fact.kind} from ${fact.from} to ${fact.to}`),
    ),
    check(
      "Each module is in exactly one component",
      modules,
      ({ path }) => holders.get(path)?.length === 1,
      ({ path }) => path,
    ),
    check(
      "Each cycle's loop is a closed path of certain imports",
      cycles,
      ({ loop }) =>
        loop.length > 1 &&
        loop.every(
          ({ to, file, line }, position) =>
            certainImports.has(`${file}:${line}`) && to === loop[(position + 1) % loop.length]?.from,
        ),
      ({ id }) => id,
    ),
  ];
}
