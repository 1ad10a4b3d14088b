import type { Declaration, SymbolListing } from "../../languages/contract/facts.ts";
import { by, groupBy, once } from "../../model/collections.ts";
import type { SymbolRecord } from "../../model/graph.ts";
import { symbolId } from "../../model/ids.ts";
import { baseNameOf } from "../../model/paths.ts";
import type { ExtractedFile } from "./inputs.ts";
import { isPrototype, isStored } from "./unit.ts";

interface Listed {
  index: number;
  declaration: Declaration;
  listing: SymbolListing;
  /** What comes before the name in the id, with no last dot. */
  outer: string;
  qualified: string;
}

const dotted = (first = "", second = ""): string => (first && second ? `${first}.${second}` : first || second);

/** The listed declarations of a file, in their order. */
function listedIn({ facts }: ExtractedFile): Listed[] {
  const listed = new Map<number | undefined, Listed>();
  for (const [index, declaration] of facts().declarations.entries()) {
    const { listing, name } = declaration;
    if (!listing) continue;
    const outer = dotted(listed.get(listing.parent)?.qualified, listing.qualifier);
    listed.set(index, { index, declaration, listing, outer, qualified: dotted(outer, name) });
  }
  return [...listed.values()];
}

/** Gives each of some namesakes a name that is not yet taken. */
function nameApart(qualified: string, group: Listed[], taken: Set<string>): [Listed, name: string][] {
  // A field never takes the plain id from another declaration of its name, so adding a field renames nothing else.
  const unstored = group.filter(({ declaration }) => !isStored(declaration));
  // Nor does a prototype, which is no symbol once it has a definition.
  const defined = unstored.filter(({ declaration }) => !isPrototype(declaration));
  const claimants = [defined, unstored, group].find((each) => each.length > 0) ?? group;
  const plain = claimants.find((each) => !each.listing.tag) ?? claimants[0];
  let order = 1;
  return group.toSorted(by(({ declaration }) => Number(isPrototype(declaration)))).map((each) => {
    let name = qualified;
    const { overloadTag } = each.listing;
    if (
      overloadTag &&
      group.some((other) => other !== each && other.listing.overloadTag && other.listing.overloadTag !== overloadTag)
    ) {
      name += overloadTag;
      while (taken.has(name)) name = `${qualified}${overloadTag}~${++order}`;
    } else if (each !== plain) {
      const { tag = claimants.includes(each) ? undefined : isStored(each.declaration) ? "field" : "declared" } =
        each.listing;
      if (tag && tag !== plain?.listing.tag) name = `${qualified}~${tag}`;
      while (taken.has(name)) name = `${qualified}~${++order}`;
    }
    taken.add(name);
    return [each, name];
  });
}

function idsIn(file: ExtractedFile): (string | undefined)[] {
  const ids = new Array<string | undefined>(file.facts().declarations.length).fill(undefined);
  const namesakes = groupBy(listedIn(file), (each) => each.qualified);
  const taken = new Set(namesakes.keys());
  for (const [qualified, group] of namesakes) {
    if (group.length === 1) ids[(group[0] as Listed).index] = symbolId(file.path, qualified);
    else for (const [{ index }, name] of nameApart(qualified, group, taken)) ids[index] = symbolId(file.path, name);
  }
  return ids;
}

const knownIds = new WeakMap<ExtractedFile, (string | undefined)[]>();

/** The id of each declaration that is a symbol, by its index. */
export function symbolIdsOf(file: ExtractedFile): (string | undefined)[] {
  const ids = knownIds.get(file) ?? idsIn(file);
  knownIds.set(file, ids);
  return ids;
}

/** Whether a method is marked as an override, by a modifier, an annotation or a decorator. */
const saysItOverrides = ({ kind, name, listing, traits, decorators = [] }: Declaration, file: ExtractedFile): boolean =>
  kind === "method" &&
  (traits?.includes("overrider") ||
    /\boverride\s/.test(listing?.signature.split(`${name}(`)[0] ?? "") ||
    decorators.some((use) => /^override$/i.test(file.facts().uses[use]?.name ?? "")));

export function listSymbols(file: ExtractedFile): SymbolRecord[] {
  const [listed, ids] = [listedIn(file), symbolIdsOf(file)];
  const namesakes = once(() => groupBy(listed, (each) => each.qualified));
  return listed.map(({ index, declaration, listing, outer }) => {
    const declaredOutside = listing.qualifier ? namesakes().get(outer)?.[0] : undefined;
    return {
      id: ids[index] as string,
      name: listing.namedAfterFile ? baseNameOf(file.path).replace(/\.\w+$/, "") : declaration.name,
      kind: declaration.kind,
      file: file.path,
      line: listing.line,
      startLine: listing.startLine,
      endLine: listing.endLine,
      parent: ids[declaredOutside?.index ?? listing.parent ?? -1],
      signature: listing.signature,
      bareSignature: listing.bareSignature,
      doc: listing.doc,
      exported: listing.exported,
      test: listing.test,
      signatureHash: listing.signatureHash,
      bodyHash: listing.bodyHash,
      wholeHash: listing.wholeHash,
      stored: isStored(declaration) || undefined,
      abstract: declaration.abstract ?? (declaration.traits?.includes("abstract") ? "always" : undefined),
      baseCount: declaration.bases?.length,
      arity: declaration.parameterKey?.length,
      overrides: saysItOverrides(declaration, file) || undefined,
      behaviour: listing.behaviour,
    };
  });
}
