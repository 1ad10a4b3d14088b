import type { Use } from "../languages/contract/facts.ts";
import { baseNameOf, extensionOf } from "../model/paths.ts";
import type { Rule } from "../model/rules.ts";
import { type FileEdges, symbolTarget, type Target } from "./edges.ts";
import { symbolsIn } from "./mentions.ts";
import { isFunction, isType } from "./program.ts";
import { type Answer, isCertain, isGuess, weaker } from "./values.ts";

/** The imports that a file makes with no statement: by naming another file's type, or through an autoloader. */
export class ImpliedImports {
  private readonly imported = new Set<string>();

  constructor(private readonly out: FileEdges) {}

  addNamed(use: Use, answers: Answer[]): void {
    const { unit } = this.out;
    if (!unit.rules.importsByNaming || use.target.is === "declaration") return;
    const { importsItems } = unit.rules;
    if (importsItems && use.kind === "link") this.importModules(use, answers);
    const named = symbolsIn(answers, "named");
    for (const [entity, rule] of named) {
      // Of a class in parts, the file that is named after it stands for all.
      const paths = (entity.parts ?? [entity]).map((part) => part.unit.path);
      const main = paths.find((each) => baseNameOf(each) === entity.declaration.name + extensionOf(each));
      const path = paths.includes(unit.path) ? unit.path : (main ?? entity.unit.path);
      if (isType(entity) || (importsItems && entity.declaration.kind !== "method")) this.importFile(use, path, rule);
      else if (entity.unit.rules.importedByTopLevel && entity.declaration.listing?.parent === undefined) {
        // Whichever overload is meant, its file is the same.
        const isOneFile = named.length > 1 && named.every(([other]) => other.unit === entity.unit);
        // Unlike a type, a function may give way to one that is inherited from outside.
        this.importFile(use, path, isOneFile ? "named-type" : rule === "outside-base" ? "several-bindings" : rule);
      }
    }
  }

  private importModules(use: Use, answers: Answer[]): void {
    for (const { value, rule } of answers) {
      if (value.is === "module") this.importFile(use, value.module.path, rule);
      else if (value.is === "object") this.importFile(use, value.unit.path, rule);
    }
  }

  private importFile(use: Use, path: string, rule: Rule): void {
    const { unit } = this.out;
    if (path === unit.path || this.imported.has(path)) return;
    // Which file declares a type is settled when it compiles, whatever may be overridden later.
    const certain = !isGuess(rule);
    if (certain) this.imported.add(path);
    const target: Target = {
      to: path,
      toFile: path,
      scope: "project",
      certainty: certain ? "certain" : "possible",
      rule: certain ? "named-type" : rule,
    };
    this.out.add("import", unit.path, target, { line: use.line, name: use.name, timing: "load" });
  }

  addAutoloaded(use: Use, answers: Answer[]): void {
    const { unit } = this.out;
    if (!unit.placement.hasAutoloader) return;
    const owner = unit.entities[use.owner ?? -1];
    const timing = owner && isFunction(owner) ? "deferred" : "load";
    for (const [entity, rule] of symbolsIn(answers, "named")) {
      const home = (entity.parts ?? [entity]).find(
        (part) => part.id && unit.family.placements.autoloads(part.unit.path, use.name),
      );
      const to = home?.unit.path;
      if (!to || to === unit.path || isFunction(entity) || this.imported.has(`${timing} ${to}`)) continue;
      if (isCertain(rule)) this.imported.add(`${timing} ${to}`);
      const target = { ...symbolTarget(entity, weaker(rule, "named-type")), to, toFile: to };
      this.out.add("import", unit.path, target, { line: use.line, name: use.name, timing });
    }
  }
}
