import { append } from "../model/collections.ts";
import type { Graph } from "../model/graph.ts";
import { groundedIn, withFallbacks } from "../model/grounding.ts";
import { workingAt } from "../model/limits.ts";
import type { Code, LinkedProgram, SourceFile } from "../model/linked.ts";
import type { Place } from "../model/services.ts";
import { documentsOf } from "./readers/document.ts";
import { type Framework, isFrom, matches, namesOf, type Rule } from "./rule.ts";
import type { Seen, Sighting } from "./sightings.ts";

interface Active {
  framework: Framework;
  rule: Rule;
}

const idOf = ({ framework, rule }: Active): string => `${framework.id}/${rule.id}@v${rule.version ?? 1}`;

function stamp(active: Active, sightings: Sighting[], at: Place, test: boolean, guessed = false): Seen[] {
  const id = idOf(active);
  return sightings.map((each) => ({
    ...each,
    at: each.at ?? at,
    rule: id,
    technology: active.framework.label,
    grounding: withFallbacks(groundedIn("ast", id), [
      ...(each.fallbacks ?? []),
      ...(guessed ? (["possible-link"] as const) : []),
    ]),
    test,
  }));
}

function inUse(frameworks: Framework[], files: SourceFile[], program: LinkedProgram, family: string): Framework[] {
  const listed = program.projects.filter((project) => project.family === family).flatMap((each) => each.dependencies);
  const known = [...new Set([...files.flatMap((file) => file.imports), ...listed])];
  return frameworks.filter(({ uses }) => !uses || isFrom(known, uses));
}

const fitsSymbol = (rule: Rule, code: Code): boolean =>
  rule.symbol !== undefined
    ? rule.symbol(code)
    : rule.extends !== undefined &&
      (code.kind === "class" || code.kind === "interface") &&
      isFrom(code.outsideBases, rule.extends) &&
      (rule.where?.(code) ?? true);

/** A family's rules, ready to be held against its files. */
class Scanner {
  private readonly byCall = new Map<string, Active[]>();
  private readonly names: Record<"product" | "tests", Set<string>>;
  private readonly warned = new Set<string>();

  constructor(
    private readonly program: LinkedProgram,
    private readonly rules: Active[],
    private readonly warnings: Graph["warnings"],
  ) {
    for (const each of rules)
      for (const name of each.rule.call !== undefined ? namesOf(each.rule.call) : []) append(this.byCall, name, each);
    const inTests = [...this.byCall].filter(([, found]) => found.some(({ rule }) => rule.inTests));
    this.names = { product: new Set(this.byCall.keys()), tests: new Set(inTests.map(([name]) => name)) };
  }

  /** A fault costs only what was to be seen at that place. The warning quotes no error, which could hold source. */
  private attempt<T>(active: Active | undefined, at: Place, look: () => T[]): T[] {
    workingAt(at.file, at.line);
    try {
      return look();
    } catch (error) {
      const who = active ? `The rule ${idOf(active)}` : "The search for frameworks";
      const cause = error instanceof RangeError ? "the code is nested too deeply" : "a bug of archatlas";
      const key = `${who}\0${at.file}`;
      if (!this.warned.has(key))
        this.warnings.push({ ...at, message: `${who} failed here (${cause}), so the service map may lack something.` });
      this.warned.add(key);
      return [];
    }
  }

  calls(file: SourceFile): Seen[] {
    const names = this.names[file.test ? "tests" : "product"];
    const sites = this.attempt(undefined, { file: file.path, line: 1 }, () => this.program.sitesNamed(file, names));
    return sites.flatMap((site) => {
      const at = { file: file.path, line: site.line };
      return (this.byCall.get(site.name) ?? []).flatMap((each) =>
        this.attempt(each, at, () => {
          const { rule } = each;
          const test = file.test || (site.owner?.test ?? false);
          if (rule.call === undefined || (test && !rule.inTests) || !matches(site, rule)) return [];
          const guessed = site.callee.every((value) => value.guessed || value.paths.length === 0);
          return stamp(each, rule.emit(site, this.program), at, test, guessed);
        }),
      );
    });
  }

  declarations(file: SourceFile): Seen[] {
    const rules = this.rules.filter(({ rule }) => !file.test || rule.inTests);
    const onSymbols = rules.filter(({ rule }) => rule.symbol || rule.extends);
    const ofSymbols = (onSymbols.length > 0 ? file.symbols : []).flatMap((code) => {
      const at = { file: code.file.path, line: code.line };
      return onSymbols.flatMap((each) =>
        this.attempt(each, at, () => {
          const { rule } = each;
          if (rule.symbol === undefined && rule.extends === undefined) return [];
          if ((code.test && !rule.inTests) || !fitsSymbol(rule, code)) return [];
          return stamp(each, rule.emit(code, this.program), at, code.test);
        }),
      );
    });
    const top = { file: file.path, line: 1 };
    const ofFile = rules.flatMap((each) => {
      const { rule } = each;
      if (!rule.file?.test(file.path)) return [];
      return this.attempt(each, top, () => stamp(each, rule.emit(file, this.program), top, file.test));
    });
    return [...ofSymbols, ...ofFile];
  }

  documents(): Seen[] {
    const { program } = this;
    return this.rules.flatMap((each) => {
      const { rule } = each;
      if (rule.document === undefined) return [];
      return program.tree.paths
        .filter((path) => rule.document.test(path))
        .flatMap((path) => {
          const [at, text] = [{ file: path, line: 1 }, documentsOf(program).text(path, rule.check)];
          return this.attempt(each, at, () => stamp(each, rule.emit({ path, text }, program), at, false));
        });
    });
  }
}

/** Holds the rules of every framework that a program uses against it. */
export function scan(
  program: LinkedProgram,
  registry: Record<string, Framework[]>,
  warnings: Graph["warnings"] = [],
): Seen[] {
  return Object.entries(registry).flatMap(([family, all]) => {
    const files = program.files.filter((file) => file.family === family);
    if (files.length === 0) return [];
    const frameworks = inUse(all, files, program, family);
    program.expectCallbacks(
      family,
      new Set(frameworks.flatMap(({ callbacks }) => (callbacks ? namesOf(callbacks) : []))),
    );
    const scanner = new Scanner(
      program,
      frameworks.flatMap((framework) => framework.rules.map((rule) => ({ framework, rule }))),
      warnings,
    );
    return [
      ...files.flatMap((file) => [...scanner.calls(file), ...scanner.declarations(file)]),
      ...scanner.documents(),
    ];
  });
}
