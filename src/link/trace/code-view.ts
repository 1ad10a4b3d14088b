import type { Binding, TypeExpr } from "../../languages/contract/facts.ts";
import { unique } from "../../model/collections.ts";
import type { SymbolKind } from "../../model/graph.ts";
import { Limit } from "../../model/limits.ts";
import type { Code, Site, SourceFile, TracedValues, Variable } from "../../model/linked.ts";
import { isDecl } from "../classes/hierarchy.ts";
import { ownSlots } from "../classes/holders.ts";
import { MemoCell, valueIn } from "../evaluation/memo.ts";
import { contains } from "../program/inline-functions.ts";
import {
  type CompilationUnit,
  type Decl,
  declOf,
  fieldOf,
  isFunction,
  isType,
  memberTable,
  type Slot,
} from "../program/unit.ts";
import { isCall } from "./callers.ts";
import { pathsOf } from "./traced-view.ts";
import type { ViewContext } from "./view-context.ts";

const ANCESTORS = new Limit(100, "ancestors of a class that a framework may use");

const isCode = (decl: Decl | undefined): decl is Decl => !!decl && (isFunction(decl) || isType(decl));

const writtenBasesOf = (decl: Decl): { unit: CompilationUnit; type: TypeExpr }[] =>
  (decl.parts ?? [decl]).flatMap(({ unit, declaration }) =>
    (declaration.bases ?? []).map(({ type }) => ({ unit, type })),
  );

/** Implements `Code`: one declaration, as a framework rule sees it. */
export class CodeView implements Code {
  readonly name: string;
  readonly kind: SymbolKind;
  readonly line: number;
  readonly startLine: number;
  readonly endLine: number;
  readonly signature: string;
  readonly doc?: string;
  readonly exported: boolean;
  readonly test: boolean;
  readonly traits: string[];
  private bases?: MemoCell<string[]>;
  private ownBases?: MemoCell<string[]>;

  constructor(
    private readonly program: ViewContext,
    readonly key: Decl,
  ) {
    const { name, kind, listing, inline, traits = [] } = key.declaration;
    this.name = name;
    this.kind = kind;
    this.traits = traits;
    this.line = listing?.line ?? inline?.line ?? 1;
    this.startLine = listing?.startLine ?? this.line;
    this.endLine = listing?.endLine ?? inline?.endLine ?? this.line;
    this.signature = listing?.signature ?? "";
    this.doc = listing?.doc;
    this.exported = listing?.exported ?? false;
    this.test = key.unit.test || (listing?.test ?? false);
  }

  get id(): string | undefined {
    return this.key.id;
  }

  get namedId(): string | undefined {
    const { id, index, unit } = this.key;
    return id ?? this.program.namedIn(unit.path).find((each) => each.index === index)?.symbol.id;
  }

  get file(): SourceFile {
    return this.program.fileOf(this.key.unit.path);
  }

  get parent(): Code | undefined {
    const { listing, inline } = this.key.declaration;
    const parent = this.key.unit.decls[listing?.parent ?? inline?.owner ?? -1];
    return parent && this.program.code(parent.whole ?? parent);
  }

  private get parts(): Decl[] {
    return this.key.parts ?? [this.key];
  }

  private sitesAt(unit: CompilationUnit, uses: number[] = []): Site[] {
    const { tracer: by } = this.program;
    return uses.flatMap((index) => unit.facts.uses[index] ?? []).map((use) => this.program.site({ unit, use, by }));
  }

  get decorators(): Site[] {
    return this.parts.flatMap(({ unit, declaration }) => this.sitesAt(unit, declaration.decorators));
  }

  private variable(unit: CompilationUnit, { name, type, value, decorators }: Omit<Binding, "at">): Variable {
    const { program } = this;
    return {
      name,
      decorators: this.sitesAt(unit, decorators),
      get type() {
        return type ? program.term((by) => by.instancesOf(unit, type)) : [];
      },
      get value() {
        return value ? program.term((by) => by.evaluate(unit, value)) : [];
      },
    };
  }

  get parameters(): Variable[] {
    const { unit, declaration } = this.key;
    const bindings = unit.facts.scopes[declaration.scope ?? -1]?.bindings ?? [];
    return (declaration.parameters ?? []).map((each) =>
      this.variable(unit, { ...each, value: bindings.find(({ name }) => name === each.name)?.value }),
    );
  }

  get type(): TracedValues {
    const { unit, declaration } = this.key;
    return this.variable(unit, declaration).type;
  }

  get returned(): TracedValues {
    const { unit, declaration } = this.key;
    return this.program.term((by) => (declaration.returned ?? []).flatMap((expr) => by.evaluate(unit, expr)));
  }

  get sites(): Site[] {
    const { unit, declaration } = this.key;
    const { inline } = declaration;
    if (!inline) return this.parts.flatMap((part) => this.program.sitesOwnedBy(part.unit, part.index));
    const own = unit.facts.uses.flatMap((use, at) =>
      isCall(use) && use.owner === inline.owner && contains(inline, use) ? at : [],
    );
    return this.sitesAt(unit, own);
  }

  private get slots(): Slot[] {
    return (["statics", "members"] as const).flatMap((side) => [...memberTable(this.key, side).values()].flat());
  }

  get members(): Code[] {
    return unique(this.slots.map(declOf).filter(isCode)).map(this.program.code);
  }

  get fields(): Variable[] {
    return this.slots.flatMap((slot) => {
      const decl = declOf(slot);
      const { type = slot.binding.type, decorators = slot.binding.decorators } = decl?.declaration ?? {};
      const symbol = decl ?? fieldOf(slot);
      const code = symbol?.id ? this.program.code(symbol) : undefined;
      if (isCode(decl)) return [];
      const field = this.variable(slot.unit, { ...slot.binding, type, decorators });
      return Object.assign(field, { code });
    });
  }

  member(name: string): TracedValues {
    const owner = this.program.tracer.hierarchy
      .order(this.key)
      .filter(isDecl)
      .find((each) => ownSlots(each, name, true).length + ownSlots(each, name, false).length > 0);
    if (!owner) return [];
    const is = ownSlots(owner, name, true).length > 0 ? "class" : "instance";
    return this.program.term((by) => by.member({ is, decl: this.key, exactness: "exact" }, name, "value"));
  }

  /** Itself, and all that it extends or implements in the project. */
  private get lineage(): Decl[] {
    const seen = new Set([this.key]);
    for (const decl of seen) {
      for (const { ancestor } of ANCESTORS.isPassedBy(seen.size) ? [] : this.program.tracer.hierarchy.bases(decl))
        if (isDecl(ancestor)) seen.add(ancestor);
    }
    return [...seen];
  }

  get ancestors(): Code[] {
    return this.lineage.slice(1).map(this.program.code);
  }

  get outsideBases(): string[] {
    this.bases ??= new MemoCell();
    const search = (): string[] =>
      this.lineage.flatMap((decl) => (this.program.code(decl) as CodeView).ownOutsideBases);
    return valueIn(this.bases, search, []);
  }

  private get ownOutsideBases(): string[] {
    this.ownBases ??= new MemoCell();
    return valueIn(this.ownBases, () => this.findOutsideBases(), []);
  }

  private findOutsideBases(): string[] {
    return writtenBasesOf(this.key).flatMap(({ unit, type }) => {
      if (type.is !== "named") return [];
      const named = (["value", "type"] as const).flatMap((space) =>
        this.program.tracer.resetBudget().evaluate(unit, type.name, space),
      );
      // A name that the project declares in either namespace is no outside one.
      if (named.some(({ value }) => "decl" in value)) return [];
      return unique(
        named.flatMap(({ value }) => (value.is === "external" ? pathsOf(value) : (value.trace?.missingName ?? []))),
      );
    });
  }

  get baseTypeArguments(): TracedValues[] {
    return this.lineage
      .flatMap(writtenBasesOf)
      .flatMap(({ unit, type }) =>
        (type.is === "named" ? (type.args ?? []) : []).map((arg) =>
          this.program.term((by) => by.instancesOf(unit, arg)),
        ),
      );
  }
}
