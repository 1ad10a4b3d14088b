import type { Linkage } from "../../languages/contract/facts.ts";
import { by, unique } from "../../model/collections.ts";
import type { SymbolRecord } from "../../model/graph.ts";
import { pairKey, pairOf } from "../../model/questions.ts";
import { digest } from "../../store/digest.ts";
import { trackedByKey } from "../../store/reads.ts";
import { preferring } from "../lookup/includes.ts";
import { termsAt } from "./build-conditions.ts";
import type { LedgerQuestions } from "./questions.ts";
import { symbolIdsOf } from "./symbols.ts";
import type { Decl } from "./unit.ts";
import type { ProgramIndexes, UnitLoader } from "./unit-loader.ts";

/**
 * A prototype or a definition of a function with linkage. It holds no line number, so most edits leave it unchanged.
 */
export interface LinkageEntry extends Omit<Linkage, "names"> {
  id: string;
  path: string;
  test: boolean;
  arity?: number;
  /** The build conditions that it stands under. */
  terms: string[];
}

interface Pairing {
  prototype: LinkageEntry;
  definitions: LinkageEntry[];
}

export const isSameFunction = (a: Pick<Linkage, "signature">, b: Pick<Linkage, "signature">): boolean =>
  a.signature === undefined || b.signature === undefined || a.signature === b.signature;

/** Joins each prototype to its definitions. Names are looked up among prototypes, and edges end at definitions. */
export class Definitions {
  /** The prototypes and definitions that may have a full name. */
  readonly named: (family: string, name: string) => LinkageEntry[];
  private readonly pairings: (familyAndName: string) => Pairing[];

  constructor(
    questions: LedgerQuestions,
    private readonly indexes: ProgramIndexes,
    private readonly units: UnitLoader,
  ) {
    const { inputs } = indexes;
    const linkedIn = questions.saved("linked names", (path) => {
      const file = inputs.file(path);
      if (!file) return [];
      const [facts, ids] = [file.facts(), symbolIdsOf(file)];
      return facts.declarations.flatMap(({ linkage, listing, parameters }, index) => {
        const id = ids[index];
        if (!linkage || !id) return [];
        const { names, ...rest } = linkage;
        const linked: LinkageEntry = {
          ...rest,
          id,
          path,
          test: file.test,
          arity: parameters?.length,
          terms: termsAt(facts, listing?.line),
        };
        return names.map((name) => [name, linked] as const);
      });
    });
    this.named = questions
      .index("linked name", inputs.paths, linkedIn)
      .lookUp("places", (found) => found.map(({ item }) => item));
    this.pairings = questions.saved("pairings", (key) => {
      const all = this.named(...pairOf(key));
      const [prototypes, definitions] = [all.filter(({ defines }) => !defines), all.filter(({ defines }) => defines)];
      const unmatched = definitions.filter((each) => !prototypes.some((other) => isSameFunction(each, other)));
      return prototypes.map((prototype) => ({
        prototype,
        definitions: this.definitionsAmong(prototype, definitions, unmatched),
      }));
    });
  }

  private definitionsAmong(prototype: LinkageEntry, all: LinkageEntry[], unmatched: LinkageEntry[]): LinkageEntry[] {
    const includes = (from: LinkageEntry, to: LinkageEntry): boolean =>
      this.indexes.workspaces.visibleFilesOf(from.path).has(to.path);
    const mayJoin = (each: LinkageEntry): boolean => {
      // What a test defines in the product's place must not draw an arrow from the product into the test.
      if (each.test && !prototype.test) return false;
      if (!prototype.internal && !each.internal) return true;
      return includes(prototype, each) || (prototype.internal === true && includes(each, prototype));
    };
    const alike = all.filter((each) => isSameFunction(each, prototype) && mayJoin(each));
    // The two may spell one type in different ways.
    const fitting =
      alike.length > 0 ? alike : unmatched.filter((each) => each.arity === prototype.arity && mayJoin(each));
    return preferring(
      preferring(fitting, (each) => each.path === prototype.path),
      (each) => includes(each, prototype),
    );
  }

  private readonly declsIn = trackedByKey(
    (path: string) => new Map(this.units.at(path)?.decls.map((decl) => [decl.id, decl])),
  );

  declAt(path: string, id: string): Decl | undefined {
    return this.declsIn(path).get(id);
  }

  private pairingsOf({ unit, declaration }: Decl): Pairing[] {
    return (declaration.linkage?.names ?? []).flatMap((name) => this.pairings(pairKey(unit.family.id, name)));
  }

  /** Empty for anything but a prototype that has some. */
  definitionsOf(decl: Decl): LinkageEntry[] {
    if (decl.declaration.linkage?.defines !== false) return [];
    return this.pairingsOf(decl).find(({ prototype }) => prototype.id === decl.id)?.definitions ?? [];
  }

  private prototypesOf(decl: Decl): Decl[] {
    return this.pairingsOf(decl)
      .filter(({ definitions }) => definitions.some(({ id }) => id === decl.id))
      .flatMap(({ prototype }) => this.declAt(prototype.path, prototype.id) ?? []);
  }

  /** A file's symbols, less the prototypes that have a definition. A definition takes in what its prototypes say. */
  joined(path: string, symbols: SymbolRecord[]): SymbolRecord[] {
    return symbols.flatMap((symbol) => {
      const decl = this.declAt(path, symbol.id);
      const linkage = decl?.declaration.linkage;
      if (!decl || !linkage) return symbol;
      if (linkage.defines) return withPrototypes(symbol, this.prototypesOf(decl));
      return this.definitionsOf(decl).length > 0 ? [] : { ...symbol, declaredOnly: !symbol.abstract || undefined };
    });
  }
}

function withPrototypes(symbol: SymbolRecord, prototypes: Decl[]): SymbolRecord {
  const listings = prototypes
    .flatMap(({ unit, declaration }) =>
      declaration.listing ? { ...declaration.listing, file: unit.path, declaration } : [],
    )
    .sort(
      by(
        ({ exported }) => Number(!exported),
        ({ doc }) => Number(!doc),
      ),
    );
  const [first] = listings;
  if (!first) return symbol;
  const { kind, traits, parameters } = first.declaration;
  const isMember = first.parent !== undefined;
  // Only the prototype has the default arguments, and a member's specifiers.
  const shown = isMember || parameters?.some(({ optional }) => optional) ? first : symbol;
  const hashes = unique([symbol.signatureHash, ...listings.map(({ signatureHash }) => signatureHash).sort()]);
  const elsewhere = listings.filter(({ file }) => file !== symbol.file).map(({ file, line }) => ({ file, line }));
  return {
    ...symbol,
    kind,
    signature: shown.signature,
    bareSignature: shown.bareSignature,
    doc: first.doc ?? symbol.doc,
    exported: isMember ? first.exported : symbol.exported,
    overrides: traits?.includes("overrider") || undefined,
    signatureHash: hashes.length > 1 ? digest(...hashes).slice(0, 16) : symbol.signatureHash,
    prototypes: elsewhere.length > 0 ? elsewhere : undefined,
  };
}
