import type { Use } from "../../languages/contract/facts.ts";
import { baseNameOf, extensionOf } from "../../model/paths.ts";
import type { EdgeRule } from "../../model/rules.ts";
import { isCertain, isGuess, type ResolvedValue, weaker } from "../evaluation/values.ts";
import { isFunction, isType } from "../program/unit.ts";
import { type EdgeTarget, type FileEdges, symbolTarget } from "./file-edges.ts";
import { symbolsIn } from "./mentions.ts";

/** The imports that a file makes with no statement: by naming another file's type, or through an autoloader. */
export class ImpliedImports {
  private readonly imported = new Set<string>();

  constructor(private readonly out: FileEdges) {}

  addNamed(use: Use, resolved: ResolvedValue[]): void {
    const { unit } = this.out;
    if (!unit.rules.importsByNaming || use.target.is === "declaration") return;
    const { importsItems } = unit.rules;
    if (importsItems && use.kind === "link") this.importModules(use, resolved);
    const named = symbolsIn(resolved, "named");
    for (const [decl, rule] of named) {
      // Of a class in parts, the file that is named after it stands for all.
      const paths = (decl.parts ?? [decl]).map((part) => part.unit.path);
      const main = paths.find((each) => baseNameOf(each) === decl.declaration.name + extensionOf(each));
      const path = paths.includes(unit.path) ? unit.path : (main ?? decl.unit.path);
      if (isType(decl) || (importsItems && decl.declaration.kind !== "method")) this.importFile(use, path, rule);
      else if (decl.unit.rules.importedByTopLevel && decl.declaration.listing?.parent === undefined) {
        // Whichever overload is meant, its file is the same.
        const isOneFile = named.length > 1 && named.every(([other]) => other.unit === decl.unit);
        // Unlike a type, a function may give way to one that is inherited from outside.
        this.importFile(use, path, isOneFile ? "named-type" : rule === "outside-base" ? "several-bindings" : rule);
      }
    }
  }

  private importModules(use: Use, resolved: ResolvedValue[]): void {
    for (const { value, rule } of resolved) {
      if (value.is === "module") this.importFile(use, value.module.path, rule);
      else if (value.is === "object") this.importFile(use, value.unit.path, rule);
    }
  }

  private importFile(use: Use, path: string, rule: EdgeRule): void {
    const { unit } = this.out;
    if (path === unit.path || this.imported.has(path)) return;
    // Which file declares a type is settled when it compiles, whatever may be overridden later.
    const certain = !isGuess(rule);
    if (certain) this.imported.add(path);
    const target: EdgeTarget = {
      to: path,
      toFile: path,
      scope: "project",
      certainty: certain ? "certain" : "possible",
      rule: certain ? "named-type" : rule,
    };
    this.out.add("import", unit.path, target, { line: use.line, name: use.name, timing: "load" });
  }

  addAutoloaded(use: Use, resolved: ResolvedValue[]): void {
    const { unit } = this.out;
    if (!unit.context.hasAutoloader) return;
    const owner = unit.decls[use.owner ?? -1];
    const timing = owner && isFunction(owner) ? "deferred" : "load";
    for (const [decl, rule] of symbolsIn(resolved, "named")) {
      const home = (decl.parts ?? [decl]).find(
        (part) => part.id && unit.family.workspaces.autoloads(part.unit.path, use.name),
      );
      const to = home?.unit.path;
      if (!to || to === unit.path || isFunction(decl) || this.imported.has(`${timing} ${to}`)) continue;
      if (isCertain(rule)) this.imported.add(`${timing} ${to}`);
      const target = { ...symbolTarget(decl, weaker(rule, "named-type")), to, toFile: to };
      this.out.add("import", unit.path, target, { line: use.line, name: use.name, timing });
    }
  }
}
