import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { groupBy } from "../../model/collections.ts";
import { foreignDefinitionPaths } from "../../model/conventions.generated.ts";
import type { SymbolRecord } from "../../model/graph.ts";
import { pathTest } from "../../model/paths.ts";
import type { Comparison } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { plainName } from "../pairing.ts";
import { LineTracker, oncePerFile } from "./sites.ts";
import { shown } from "./types.ts";

/** Files that may define a function, and are not read. */
const isOtherCode = pathTest(foreignDefinitionPaths, "i");

/** What a prototype is known by: its file and its name with its class, however either file spells the rest. */
const keyOf = (file: string, symbol: SymbolRecord): string => `${file}\0${plainName(symbol).split(".").slice(-2)}`;

function usesOf({ head }: Comparison, prototype: SymbolRecord): { file: string; line: number }[] {
  return indexed(head.graph)
    .edgesTo(prototype.id)
    .filter(
      ({ kind, rule }) => (kind === "call" || kind === "reference") && rule !== "name-only" && rule !== "unparsed",
    );
}

/** Prototypes that had a definition, and now have none. Their users still compile, and no longer link. */
export function lostDefinitions(comparison: Comparison): FindingDraft[] {
  const { head, differing, inHead, changedFiles } = comparison;
  const after = indexed(head.graph);
  const bare = (symbols: SymbolRecord[], place: (file: string) => string): Map<string, SymbolRecord[]> =>
    groupBy(
      symbols.filter(({ declaredOnly }) => declaredOnly),
      (each) => keyOf(place(each.file), each),
    );
  const [bareBefore, bareNow] = [bare(differing.base.symbols, inHead), bare(differing.head.symbols, (file) => file)];
  if (bareNow.size === 0) return [];
  const definedBefore = new Map(
    differing.base.symbols
      .filter(
        ({ declaredOnly, id }) =>
          !declaredOnly && (after.symbol(inHead(id))?.declaredOnly ?? !after.symbol(inHead(id))?.prototypes),
      )
      .flatMap((old) => [old, ...(old.prototypes ?? [])].map(({ file }) => [keyOf(inHead(file), old), old] as const)),
  );
  const sites = new LineTracker(comparison);
  return [...bareNow].flatMap(([key, prototypes]) => {
    const old = definedBefore.get(key);
    const known = new Set(bareBefore.get(key)?.map(({ signatureHash }) => signatureHash));
    if (!old || prototypes.length <= (bareBefore.get(key)?.length ?? 0)) return [];
    const home = after.file(inHead(old.file));
    const stands = after.symbol(inHead(old.id));
    // A macro that the change wrote, or code that is not read, may define it now.
    const doubtful =
      (home !== undefined && home.status !== "parsed") ||
      (sites.wordsWritten().has(old.name) && (!stands || stands.declaredOnly === true)) ||
      changedFiles.some(
        ({ path, status }) => status !== "removed" && (isOtherCode(path) || after.file(path)?.status === "skipped"),
      );
    return prototypes
      .filter(({ signatureHash }) => !known.has(signatureHash))
      .flatMap((prototype) => {
        const uses = usesOf(comparison, prototype);
        const fate = stands && !stands.declaredOnly ? "no longer fits it" : "is gone";
        const message = `${shown(prototype)} is declared in ${quote(prototype.file)}, but its definition in ${quote(old.file)} ${fate}.`;
        return oncePerFile(
          (uses.length > 0 ? uses : [prototype]).map(
            ({ file, line }): FindingDraft => ({
              rule: "dangling-reference",
              file,
              line,
              message,
              identity: `${file}\0${prototype.name}`,
              doubtful: doubtful || uses.length === 0,
            }),
          ),
        );
      });
  });
}

/** A function that was defined once for each of several builds, of which one file has dropped it. */
export function lostRivals({ base, head, differing, inHead }: Comparison): FindingDraft[] {
  const [before, after] = [indexed(base.graph), indexed(head.graph)];
  const gone = differing.base.symbols.filter(
    ({ id, file, prototypes }) =>
      prototypes && !after.symbol(inHead(id)) && after.file(inHead(file))?.status === "parsed",
  );
  if (gone.length === 0) return [];
  const defined = groupBy(
    head.graph.symbols.filter(({ prototypes }) => prototypes),
    (each) => keyOf(each.prototypes?.[0]?.file ?? "", each),
  );
  return gone.flatMap((old): FindingDraft[] => {
    const left = defined.get(keyOf(inHead(old.prototypes?.[0]?.file ?? ""), old)) ?? [];
    const [other] = left;
    const isRival = before.edgesTo(old.id).some(({ rule }) => rule === "rival-definitions");
    if (!other || !isRival || left.some(({ id, file }) => !before.symbol(id) || file === inHead(old.file))) return [];
    return [
      {
        rule: "dangling-reference",
        ...(other.prototypes?.[0] ?? { file: other.file, line: other.line }),
        message: `${shown(old)} is no longer defined in ${quote(old.file)}. A build that lacks ${quote(other.file)} may not link.`,
        identity: old.id,
        doubtful: true,
      },
    ];
  });
}
