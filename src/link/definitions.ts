import type { Linkage } from "../languages/contract/facts.ts";
import { by, unique } from "../model/collections.ts";
import type { SymbolRecord } from "../model/graph.ts";
import { digest } from "../store/digest.ts";
import { trackedByKey } from "../store/reads.ts";
import { termsAt } from "./builds.ts";
import type { Entity } from "./program.ts";
import { type LedgerQuestions, pairKey, pairOf } from "./questions.ts";
import { preferring } from "./sight.ts";
import { symbolIdsOf } from "./symbols.ts";
import type { Groundwork, Units } from "./units.ts";

/** A prototype or a definition. It holds no place in the text, so most edits leave it as it is. */
export interface Linked extends Omit<Linkage, "names"> {
  id: string;
  path: string;
  test: boolean;
  arity?: number;
  /** The build conditions that it stands under. */
  terms: string[];
}

interface Pairing {
  prototype: Linked;
  definitions: Linked[];
}

export const isSameFunction = (a: Pick<Linkage, "signature">, b: Pick<Linkage, "signature">): boolean =>
  a.signature === undefined || b.signature === undefined || a.signature === b.signature;

/** Joins each prototype to its definitions. Names are looked up among prototypes, and edges end at definitions. */
export class Definitions {
  /** The prototypes and definitions that may have a full name. */
  readonly named: (family: string, name: string) => Linked[];
  private readonly pairings: (familyAndName: string) => Pairing[];

  constructor(
    questions: LedgerQuestions,
    private readonly groundwork: Groundwork,
    private readonly units: Units,
  ) {
    const { inputs } = groundwork;
    const linkedIn = questions.saved("linked names", (path) => {
      const file = inputs.file(path);
      if (!file) return [];
      const [facts, ids] = [file.facts(), symbolIdsOf(file)];
      return facts.declarations.flatMap(({ linkage, listing, parameters }, index) => {
        const id = ids[index];
        if (!linkage || !id) return [];
        const { names, ...rest } = linkage;
        const linked: Linked = {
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

  private definitionsAmong(prototype: Linked, all: Linked[], unmatched: Linked[]): Linked[] {
    const includes = (from: Linked, to: Linked): boolean =>
      this.groundwork.placements.sightFrom(from.path).has(to.path);
    const mayJoin = (each: Linked): boolean => {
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

  private readonly entitiesIn = trackedByKey(
    (path: string) => new Map(this.units.at(path)?.entities.map((entity) => [entity.id, entity])),
  );

  entityAt(path: string, id: string): Entity | undefined {
    return this.entitiesIn(path).get(id);
  }

  private pairingsOf({ unit, declaration }: Entity): Pairing[] {
    return (declaration.linkage?.names ?? []).flatMap((name) => this.pairings(pairKey(unit.family.id, name)));
  }

  /** Empty for anything but a prototype that has some. */
  definitionsOf(entity: Entity): Linked[] {
    if (entity.declaration.linkage?.defines !== false) return [];
    return this.pairingsOf(entity).find(({ prototype }) => prototype.id === entity.id)?.definitions ?? [];
  }

  private prototypesOf(entity: Entity): Entity[] {
    return this.pairingsOf(entity)
      .filter(({ definitions }) => definitions.some(({ id }) => id === entity.id))
      .flatMap(({ prototype }) => this.entityAt(prototype.path, prototype.id) ?? []);
  }

  /** A file's symbols, less the prototypes that have a definition. A definition takes in what its prototypes say. */
  joined(path: string, symbols: SymbolRecord[]): SymbolRecord[] {
    return symbols.flatMap((symbol) => {
      const entity = this.entityAt(path, symbol.id);
      const linkage = entity?.declaration.linkage;
      if (!entity || !linkage) return symbol;
      if (linkage.defines) return withPrototypes(symbol, this.prototypesOf(entity));
      return this.definitionsOf(entity).length > 0 ? [] : { ...symbol, declaredOnly: !symbol.abstract || undefined };
    });
  }
}

function withPrototypes(symbol: SymbolRecord, prototypes: Entity[]): SymbolRecord {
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
