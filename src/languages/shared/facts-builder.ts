import { append } from "../../model/collections.ts";
import {
  type Binding,
  type Declaration,
  type Expr,
  type Facts,
  type Import,
  type Inline,
  LONGEST_SQL,
  LONGEST_TEXT,
  MOST_ITEMS,
  type Scope,
  type SymbolListing,
  type TypeExpr,
  type Use,
} from "../contract/facts.ts";
import { type FieldAssignment, listAssignedFields } from "./assigned-fields.ts";
import { Fingerprint } from "./fingerprint.ts";
import { LineIndex, offsetsAt } from "./lines.ts";

export const UNKNOWN: Expr = { is: "unknown" };
export const NOTHING: Expr = { is: "nothing" };
export const LITERAL: Expr = { is: "literal" };

const SQL_START = /^\s*(--.*\s+)?(select|insert|update|delete|with|create|alter)\s/i;

export const stringLiteral = (value: string): Expr =>
  value.length <= LONGEST_TEXT || (value.length <= LONGEST_SQL && SQL_START.test(value))
    ? { is: "literal", value }
    : { is: "literal", cut: true };

/** A value that rules may follow, while edges know no more of it than `type`. */
export const forTracing = (of: Expr, type: TypeExpr | "unknown" | "builtin" = "unknown"): Expr => ({
  is: "typed",
  type: typeof type === "string" ? { is: type } : type,
  of,
});

/** A container's first few items say as much about its elements as all of them. */
export const sample = (items: Expr[]): Expr[] =>
  items.length > MOST_ITEMS ? [...items.slice(0, MOST_ITEMS), { is: "unknown", cut: "items" }] : items;

export function either(alternatives: Expr[]): Expr {
  const flat = alternatives.flatMap((each) => (each.is === "either" ? each.of : each));
  return flat.length === 1 ? (flat[0] as Expr) : { is: "either", of: sample(flat) };
}

const isText = (part: Expr): boolean =>
  part.is === "template" ? !part.maybe : part.is === "literal" && typeof part.value === "string";

/** `left + right`, where either is a text or both may be. Nothing for what is plainly arithmetic. */
export function concatenation(left: Expr, right: Expr): Extract<Expr, { is: "template" }> | undefined {
  const isSure = isText(left) || isText(right);
  if (!isSure && ![left, right].every(({ is }) => /^(name|member|result|either|template|in|import)$/.test(is)))
    return undefined;
  const parts = sample([left, right].flatMap((part) => (part.is === "template" ? part.parts : part)));
  return { is: "template", parts, maybe: isSure ? undefined : true };
}

/** What a formatter adds, drops or swaps. */
const LAYOUT = /[\s,;()'"]+/g;
const ENVIRONMENT = /^\$?_?env(iron)?$/i;

export interface Span {
  start: number;
  end: number;
}

function hashImports({ scopes, imports, publicNames = [] }: Facts): string {
  const bound = scopes
    .filter((scope) => scope.kind === "module")
    .flatMap((scope) => scope.bindings)
    .flatMap(({ name, value }) =>
      value?.is === "import" ? `${name} ${imports[value.import]?.specifier} ${value.name}` : [],
    );
  const loaded = imports.filter((each) => each.timing !== "deferred" && !each.silent).map((each) => each.specifier);
  const hash = new Fingerprint();
  for (const entry of [...new Set([...bound, ...loaded, ...publicNames])].sort()) hash.add(entry);
  return hash.digest();
}

/** Gathers one file's facts while an adapter walks its syntax. */
export class FactsBuilder {
  readonly lines: LineIndex;
  readonly facts: Facts = {
    scopes: [{ kind: "module", bindings: [] }],
    declarations: [],
    uses: [],
    imports: [],
    attachments: [],
    exports: 0,
    writtenMembers: [],
    problems: [],
  };
  private readonly mentions: Use[] = [];
  private readonly assignments: { scope: number; name: string; value: Expr }[] = [];
  private readonly fieldAssignments: FieldAssignment[] = [];
  private readonly written = new Set<string>();
  private readonly indexes = new Map<Scope, { size: number; names: Map<string, Binding[]> }>();

  constructor(text: string) {
    this.lines = new LineIndex(text);
  }

  scope(kind: Scope["kind"], parent?: number): number {
    return this.facts.scopes.push({ kind, parent, bindings: [] }) - 1;
  }

  scopeAt(index: number): Scope {
    return this.facts.scopes[index] as Scope;
  }

  bind(scope: number, binding: Binding): void {
    this.scopeAt(scope).bindings.push(binding);
  }

  wildcard(scope: number, wildcard: NonNullable<Scope["wildcards"]>[number]): void {
    const target = this.scopeAt(scope);
    target.wildcards ??= [];
    target.wildcards.push(wildcard);
  }

  /** Assigns to a name that some enclosing scope declares, perhaps further down. */
  reassign(scope: number, name: string, value: Expr): void {
    this.assignments.push({ scope, name, value });
  }

  /** Notes a loop before its body is walked, and gives its index. */
  loop(over: Expr, span: Span): number {
    const { startLine: line, endLine } = this.linesOf(span.start, span);
    this.facts.loops ??= [];
    return this.facts.loops.push({ over, line, endLine }) - 1;
  }

  assignField(assignment: FieldAssignment): void {
    this.fieldAssignments.push(assignment);
  }

  writeMember(name: string): void {
    this.written.add(name);
  }

  declare(declaration: Declaration): number {
    return this.facts.declarations.push(declaration) - 1;
  }

  declarationAt(index: number): Declaration {
    return this.facts.declarations[index] as Declaration;
  }

  linesOf(nameAt: number, whole: Span): Pick<SymbolListing, "line" | "startLine" | "endLine"> {
    const { lines } = this;
    return {
      ...offsetsAt(nameAt, whole),
      line: lines.line(nameAt),
      startLine: lines.line(whole.start),
      endLine: lines.line(Math.max(nameAt, whole.end - 1)),
    };
  }

  /** For a function with no name. `code` is the source with its comments blanked. */
  inline(code: string, { start, end }: Span, owner: number | undefined): Inline {
    const hash = new Fingerprint();
    hash.add(code.slice(start, end).replace(LAYOUT, ""));
    const last = this.lines.position(end);
    return { owner, ...this.lines.position(start), endLine: last.line, endColumn: last.column, hash: hash.digest() };
  }

  /** Notes a read by key from what may be the environment. Other tables are far too many to keep. */
  lookup(of: Expr, key: Expr, at: number, owner: number | undefined): void {
    if ((of.is === "name" || of.is === "member" || of.is === "import") && ENVIRONMENT.test(of.name ?? ""))
      this.call({ kind: "lookup", target: of, name: "", owner, args: [{ value: key }] }, at);
  }

  import(request: Omit<Import, "line" | "span">, statementAt: number, specifier?: Span): number {
    const span = specifier && { ...this.lines.position(specifier.start), length: specifier.end - specifier.start };
    return this.facts.imports.push({ ...request, line: this.lines.line(statementAt), span }) - 1;
  }

  /** Records a call before its arguments are read, since a callback among them refers back to it. */
  call(use: Omit<Use, "line" | "column">, at: number): { index: number; use: Use } {
    const placed = Object.assign(use, this.lines.position(at));
    return { index: this.facts.uses.push(placed) - 1, use: placed };
  }

  mention(
    kind: "reference" | "type" | "link",
    target: Expr,
    name: string,
    at: number,
    owner: number | undefined,
    unparsed?: true,
  ): void {
    const { line, column } = this.lines.position(at);
    this.mentions.push({ kind, target, name, owner, line, column, ...(unparsed && { unparsed }) });
  }

  /** The nearest scope that binds a name so far. */
  find(start: number, name: string): { scope: number; bindings: Binding[] } | undefined {
    for (let index: number | undefined = start; index !== undefined; index = this.scopeAt(index).parent) {
      const bindings = this.bindingsIn(this.scopeAt(index), name);
      if (bindings) return { scope: index, bindings };
    }
    return undefined;
  }

  private bindingsIn(scope: Scope, name: string): Binding[] | undefined {
    const { bindings } = scope;
    if (bindings.length < 16) {
      let found: Binding[] | undefined;
      for (const binding of bindings) if (binding.name === name) found = found ? [...found, binding] : [binding];
      return found;
    }
    let index = this.indexes.get(scope);
    if (!index) {
      index = { size: 0, names: new Map() };
      this.indexes.set(scope, index);
    }
    for (; index.size < bindings.length; index.size++) {
      const binding = bindings[index.size] as Binding;
      append(index.names, binding.name, binding);
    }
    return index.names.get(name);
  }

  /** Reading a plain local variable leads to no symbol, and most reads are of those. */
  private mayLeadToSymbol({ target }: Use): boolean {
    if (target.is !== "name") return true;
    const found = this.find(target.scope, target.name);
    if (!found || this.scopeAt(found.scope).kind === "class") return true;
    return found.bindings.some((binding) => binding.alias || binding.declaration !== undefined);
  }

  /** Marks the file as read in part, once for each limit. */
  cutAt(offset: number, message: string): void {
    const { problems } = this.facts;
    if (problems.every((each) => each.message !== message)) problems.push({ line: this.lines.line(offset), message });
  }

  finish(): Facts {
    const { facts } = this;
    for (const { scope, name, value } of this.assignments) {
      const found = this.find(scope, name);
      if (found) this.bind(found.scope, { name, value, space: "value" });
    }
    listAssignedFields(facts, this.fieldAssignments);
    for (const use of this.mentions) if (this.mayLeadToSymbol(use)) facts.uses.push(use);
    for (const { listing } of facts.declarations) {
      if (listing?.parent !== undefined)
        listing.exported &&= facts.declarations[listing.parent]?.listing?.exported ?? false;
      if (listing && facts.declarations[listing.parent ?? -1]?.listing?.test) listing.test = true;
    }
    facts.writtenMembers = [...this.written];
    facts.importsHash = hashImports(facts);
    return facts;
  }
}
