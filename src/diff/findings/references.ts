import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { memoize, once } from "../../model/collections.ts";
import type { Change } from "../../model/diff.ts";
import type { Edge } from "../../model/graph.ts";
import { symbolId } from "../../model/ids.ts";
import { baseNameOf } from "../../model/paths.ts";
import { isConvention } from "../../model/rules.ts";
import type { Comparison } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { isPart, isRootMember } from "./lineage.ts";
import { lostUses } from "./lost-uses.ts";
import { oncePerFile } from "./sites.ts";

function fateOf(id: string, changes: Change[]): string {
  const moved = changes.find((change) => change.from === id);
  if (moved) return `which is now ${quote(moved.id)}`;
  return changes.some((change) => change.id === id && change.change === "removed")
    ? "which this change removes"
    : "which it can no longer reach";
}

/** Names that led to a declaration in the base, and provably lead nowhere now. */
function danglingNames({ base, head, inHead }: Comparison, changes: Change[]): FindingDraft[] {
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

  return head.graph.absentNames.flatMap(({ file, line, name, module }): FindingDraft[] => {
    const identity = `${file}\0${name}`;
    if (alreadyAbsent.has(identity)) return [];
    const declared = module === undefined ? undefined : indexed(base.graph).symbol(symbolId(module, name))?.id;
    const former = declared ?? formerTargets(file).get(name);
    if (!former || (module === undefined && isRootMember(name))) return [];
    const owner = indexed(base.graph).symbol(former)?.parent;
    if (owner && isPart(indexed(head.graph).symbol(inHead(owner)))) return [];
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
function danglingImports({ head, differing, inHead, changedFiles }: Comparison, changes: Change[]): FindingDraft[] {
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
  return leadingOut.flatMap(({ kind, scope, file, line, name = "", to }): FindingDraft[] => {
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

/** No other language takes a declaration from these. */
const STANDS_ALONE = new Set(["shell", "powershell", "notebook"]);

/** A changed file that was not read, to which a declaration may have moved. */
function unreadChange({ head, changedFiles }: Comparison): string | undefined {
  return changedFiles.find(({ path }) => {
    const file = indexed(head.graph).file(path);
    return file?.status === "skipped" && file.reason !== "binary" && !STANDS_ALONE.has(file.language);
  })?.path;
}

export function danglingReferences(comparison: Comparison, changes: Change[]): FindingDraft[] {
  const proven = [...danglingImports(comparison, changes), ...danglingNames(comparison, changes)];
  const told = new Set(proven.map(({ identity }) => identity));
  const lost = new Map(
    lostUses(comparison, changes).map(({ target, name, file, line, doubt }): [string, FindingDraft] => [
      `${file}\0${line}\0${name}`,
      {
        rule: "dangling-reference",
        file,
        line,
        message: `${quote(name)} led to ${quote(target)}, ${fateOf(target, changes)}.${doubt ? ` ${doubt}` : ""}`,
        identity: `${file}\0${name}`,
        doubtful: doubt !== undefined,
      },
    ]),
  );
  const all = oncePerFile([...proven, ...[...lost.values()].filter(({ identity }) => !told.has(identity))]);
  const unread = all.length > 0 ? unreadChange(comparison) : undefined;
  return all.map((each) =>
    unread && !each.doubtful
      ? {
          ...each,
          doubtful: true,
          message: `${each.message} It may have moved to ${quote(unread)}, which is not read.`,
        }
      : each,
  );
}
