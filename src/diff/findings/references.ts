import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupBy, memoize, once } from "../../model/collections.ts";
import type { Change } from "../../model/diff.ts";
import type { Edge, Graph } from "../../model/graph.ts";
import { qualifiedNameOf, symbolId } from "../../model/ids.ts";
import { baseNameOf } from "../../model/paths.ts";
import { isConvention } from "../../model/rules.ts";
import type { Comparison } from "../comparison.ts";
import type { Observation } from "../wording.ts";
import { lostUses } from "./members.ts";

const oncePerFile = (observations: Observation[]): Observation[] =>
  [...groupBy(observations, (each) => each.identity).values()].map((group) => {
    const first = group[0] as Observation;
    return group.length > 1
      ? { ...first, message: `${first.message} It stands ${group.length} times in this file.` }
      : first;
  });

function fateOf(id: string, changes: Change[]): string {
  const moved = changes.find((change) => change.from === id);
  if (moved) return `which is now ${quote(moved.id)}`;
  return changes.some((change) => change.id === id && change.change === "removed")
    ? "which this change removes"
    : "which it can no longer reach";
}

/** Names that led to a declaration in the base, and provably lead nowhere now. */
function danglingNames({ base, head, inHead }: Comparison, changes: Change[]): Observation[] {
  const links = once(() => new Map(base.graph.links.map((each) => [inHead(each.file), each])));
  const formerTargets = memoize((file: string): Map<string, string> => {
    const { file: path = file, spans = [] } = links().get(file) ?? {};
    const lines = spans.length > 0 ? base.textOf(path).split("\n") : [];
    return new Map(
      spans
        .filter((span) => span.certain)
        .map(({ line, column, length, to }) => [lines[line - 1]?.slice(column, column + length) ?? "", to]),
    );
  });
  const alreadyAbsent = new Set(base.graph.absentNames.map(({ file, name }) => `${inHead(file)}\0${name}`));
  const importedNames = new Set(
    head.graph.absentNames.flatMap(({ file, name, module }) => (module ? `${file}\0${name}` : [])),
  );
  const wasBound = (file: string, name: string): boolean =>
    indexed(base.graph)
      .edgesIn(links().get(file)?.file ?? file)
      .some((edge) => edge.name === name && edge.certainty === "certain");

  return head.graph.absentNames.flatMap(({ file, line, name, module }): Observation[] => {
    const identity = `${file}\0${name}`;
    if (alreadyAbsent.has(identity)) return [];
    const declared = module === undefined ? undefined : indexed(base.graph).symbol(symbolId(module, name))?.id;
    const former = declared ?? formerTargets(file).get(name);
    if (!former) return [];
    // A member's name alone may be another object's; only a use that was bound before counts.
    if (!importedNames.has(identity) && !wasBound(file, name)) return [];
    return [
      {
        rule: "dangling-reference",
        file,
        line,
        message: `${quote(name)} led to ${quote(former)}, ${fateOf(former, changes)}.`,
        identity,
      },
    ];
  });
}

/** Imports that led to a file in the base, and lead to none now. */
function danglingImports({ head, differing, inHead, changedFiles }: Comparison, changes: Change[]): Observation[] {
  // A module or a route that a framework knows by a name counts as imported.
  const isImport = ({ kind, rule }: Edge): boolean => kind === "import" || (kind === "reference" && isConvention(rule));
  const former = new Map(
    differing.base.edges
      .filter((edge) => isImport(edge) && edge.scope === "project" && edge.certainty === "certain")
      .map((edge) => [`${inHead(edge.file)}\0${edge.name}`, edge.to]),
  );
  const standard = new Set(head.graph.packages.filter((each) => each.standard).map((each) => each.name));
  // The target may now be built or installed, and no longer committed.
  const setupChanged = changedFiles.some(({ path, manifest }) => manifest?.setup || baseNameOf(path) === ".gitignore");
  const leadingOut = differing.head.edges.filter((edge) => isImport(edge) && edge.scope !== "project");
  return leadingOut.flatMap(({ kind, scope, file, line, name = "", to }): Observation[] => {
    const identity = `${file}\0${name}`;
    const target = former.get(identity);
    if (!target || (scope === "external" && (setupChanged || standard.has(to)))) return [];
    return [
      {
        rule: "dangling-reference",
        file,
        line,
        message: `The ${kind === "import" ? "import of" : "name"} ${quote(name)} led to ${quote(target)}, ${fateOf(target, changes)}.`,
        identity,
        // The name may now be registered in a way that cannot be read.
        doubtful: setupChanged || kind !== "import",
      },
    ];
  });
}

export function danglingReferences(comparison: Comparison, changes: Change[]): Observation[] {
  const names = danglingNames(comparison, changes);
  const told = new Set(names.map(({ identity }) => identity));
  const members = lostUses(comparison, changes).map(
    ({ member, name, ...rest }): Observation => ({
      rule: "dangling-reference",
      ...rest,
      message: `${quote(name)} led to ${quote(member)}, ${fateOf(member, changes)}.`,
      identity: `${rest.file}\0${name}`,
    }),
  );
  return oncePerFile([
    ...danglingImports(comparison, changes),
    ...names,
    ...members.filter(({ identity }) => !told.has(identity)),
  ]);
}

/** Calls that fitted a signature, or are new, and don't fit what it has become. */
export function staleCallers({ base, head, inHead }: Comparison, changes: Change[]): Observation[] {
  const misfits = ({ edges }: Graph): Edge[] => edges.filter((edge) => edge.misfit);
  const signatures = new Map(
    changes.flatMap(({ id, signature }) => (signature ? [[id, signature.after] as const] : [])),
  );
  if (signatures.size === 0) return [];
  // A call that didn't fit before either is more likely our misreading than the author's fault.
  const unfitBefore = new Set(misfits(base.graph).map(({ from, to }) => `${inHead(from)}\0${inHead(to)}`));
  return oncePerFile(
    misfits(head.graph).flatMap(({ from, to, toFile = "", file, line }): Observation[] => {
      const signature = signatures.get(to);
      if (!signature || unfitBefore.has(`${from}\0${to}`)) return [];
      return [
        {
          rule: "stale-caller",
          file,
          line,
          message: `This call of ${quote(qualifiedNameOf(to, toFile))} no longer fits ${quote(signature)}.`,
          identity: `${file}\0${to}`,
        },
      ];
    }),
  );
}
