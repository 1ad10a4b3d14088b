import type { Use } from "../../languages/contract/facts.ts";
import { once } from "../../model/collections.ts";
import { CONSTRUCTOR, KEYWORDS, type OutsideName } from "../../model/outgoing.ts";
import { isDecl } from "../classes/hierarchy.ts";
import type { FileEdges } from "../edges/file-edges.ts";
import { textOf } from "../edges/unbound-calls.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import type { ResolvedValue, Value } from "../evaluation/values.ts";
import { opened } from "../lookup/opened-scopes.ts";
import { classesIn } from "../program/subclasses.ts";

/** A path ends in a name. A key that is no identifier is data, and is never published. */
const ENDS_IN_NAME = /\.[\p{L}_$][\p{L}\p{N}_$]*$/u;

/** A member that is set is looked up with `=` after its name. */
const SETTER = /(?<=\w)=/g;

/** Each unknown name is noted once for each of them. */
const MOST_NAMESPACES = 4;

/** Collects what one file names of outside packages, which another repository may turn out to offer. */
export class OutsideNames {
  private readonly found = new Map<string, OutsideName>();
  private readonly standard = new Set<string>();
  private readonly imported = new Set<string>();

  constructor(
    private readonly evaluator: Evaluation,
    private readonly out: FileEdges,
  ) {
    const { unit } = out;
    if (unit.test) return;
    for (const [index, resolution] of unit.resolutions.entries()) {
      const request = unit.facts.imports[index];
      if (resolution.scope !== "external" || !request) continue;
      if (resolution.standard) this.standard.add(resolution.package);
      else if (!request.silent && !request.tentative) {
        this.imported.add(resolution.path);
        this.note(resolution.package, resolution.path, unit.path, request.line);
      }
    }
  }

  /** Whether the file has named any so far, its imports first. */
  get hasPackages(): boolean {
    return this.found.size > 0;
  }

  add(use: Use, resolved: ResolvedValue[]): void {
    const { unit } = this.out;
    const value = resolved[0]?.value;
    if (!value || resolved.length > 1 || unit.test) return;
    const from = value.is === "unknown" ? value.origin : value.is === "external" ? value : undefined;
    if (!from?.package) {
      this.addUnbound(use, value);
      return;
    }
    if (this.standard.has(from.package)) return;
    // A default import has the path of its module, and only its import tells the two apart.
    const isDefault = use.target.is === "import" && use.target.name && use.target.name === unit.rules.defaultExport;
    const path = isDefault ? `${from.path}.${unit.rules.defaultExport}` : from.path.replaceAll(SETTER, "");
    // A value of an outside type names nothing until a member is taken from it.
    if (value.is === "unknown" ? !ENDS_IN_NAME.test(path) : path.endsWith("()")) return;
    const owner = this.out.ownerOf(use);
    this.note(from.package, path, owner, use.line);
    if (!this.mayConstruct(use, path)) return;
    this.note(from.package, `${path}().${CONSTRUCTOR}`, owner, use.line);
    for (const { keyword } of use.args ?? [])
      if (keyword) this.note(from.package, `${path}${KEYWORDS}.${keyword}`, owner, use.line);
  }

  /** Only the package of a class's outside base can say which of the class's members it declares too. */
  addOverrides(): void {
    const { unit } = this.out;
    for (const decl of unit.test ? [] : classesIn(unit))
      for (const ancestor of this.evaluator.hierarchy.order(decl)) {
        const base = isDecl(ancestor) ? undefined : ancestor.external;
        if (!base?.package || this.standard.has(base.package)) continue;
        const bindings = [decl.declaration.members, decl.declaration.statics].flatMap(
          (scope) => unit.facts.scopes[scope ?? -1]?.bindings ?? [],
        );
        for (const { id, declaration } of bindings.flatMap((each) => unit.decls[each.declaration ?? -1] ?? [])) {
          const { name, kind, listing, access, assigned } = declaration;
          const path = `${base.path}().${name}`;
          if (id && listing && kind !== "constructor" && access !== "type" && ENDS_IN_NAME.test(path))
            this.note(base.package, path, id, listing.line, assigned ? undefined : { overrides: true });
        }
      }
  }

  /** Where nothing marks a construction, its capital does. */
  private mayConstruct({ kind, args }: Use, path: string): boolean {
    const { constructorNames, overloading, receivers } = this.out.unit.rules;
    if (constructorNames.length === 0 || kind !== "call") return kind === "construct" && constructorNames.length > 0;
    return args !== undefined && (!overloading || receivers !== undefined) && /\.\p{Lu}\w*$/u.test(path);
  }

  /** The outside namespaces that the file imports whole. */
  private readonly namespaces = once(() => {
    const { unit } = this.out;
    const all = unit.facts.scopes
      .flatMap((scope) => (scope.opens?.is === "import" ? opened(this.evaluator, unit, scope) : []))
      .flatMap(({ value }) => (value.is === "external" && this.imported.has(value.path) ? value : []));
    return all.length > MOST_NAMESPACES ? [] : all;
  });

  /** A type's name that nothing declares may come from any of those. */
  private addUnbound(use: Use, value: Value): void {
    if (!this.hasPackages || this.namespaces().length === 0) return;
    const { unit } = this.out;
    let root = use.target;
    while (root.is === "member") root = root.of;
    const isUnbound = (): boolean =>
      this.evaluator.evaluate(unit, root).every((each) => each.value.is === "unknown" && each.value.why === "unbound");
    const written =
      value.is === "unknown" && root.is === "name" && isUnbound() ? textOf(use.target).replace(/\(\)$/, "") : "";
    const path = value.is === "external" ? value.path : written;

    if (!/^\p{Lu}/u.test(path) || path.endsWith("()")) return;
    for (const each of this.namespaces())
      this.note(each.package ?? "", `${each.path}.${path}`, this.out.ownerOf(use), use.line, { isGuess: true });
  }

  private note(name: string, path: string, code: string, line: number, more?: Partial<OutsideName>): void {
    const key = `${path}\0${code}`;
    if (this.found.has(key)) return;
    this.found.set(key, { package: name, path, code, file: this.out.unit.path, line, ...more });
  }

  all(): OutsideName[] {
    return [...this.found.values()];
  }
}
