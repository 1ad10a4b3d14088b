import { append } from "../model/collections.ts";
import type { Graph } from "../model/graph.ts";
import { groundedIn, withFallbacks } from "../model/grounding.ts";
import { workingAt } from "../model/limits.ts";
import type { Code, LinkedProgram, SourceFile } from "../model/linked.ts";
import type { Place } from "../model/services.ts";
import { type Detection, placeOf, type Stamped } from "./detections.ts";
import { documentsOf } from "./readers/document.ts";
import { type Framework, isFrom, matches, namesOf, type Rule } from "./rule.ts";

interface Active {
  framework: Framework;
  rule: Rule;
}

const idOf = ({ framework, rule }: Active): string => `${framework.id}/${rule.id}@v${rule.version ?? 1}`;

function stamp(active: Active, detections: Detection[], at: Place, test: boolean, guessed = false): Stamped[] {
  const id = idOf(active);
  return detections.map((each) => ({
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

/** Of a family's frameworks, those that the program may use. */
export function inUse(frameworks: Framework[], program: LinkedProgram, family: string): Framework[] {
  const listed = program.projects.filter((project) => project.family === family).flatMap((each) => each.dependencies);
  const known = [...program.workspaceSummaryOf(family).outsidePaths, ...listed];
  return frameworks.filter(({ uses, isPresent }) => (uses ? isFrom(known, uses) : !isPresent) || isPresent?.(program));
}

const fitsSymbol = (rule: Rule, code: Code): boolean =>
  rule.symbol !== undefined
    ? rule.symbol(code)
    : rule.extends !== undefined &&
      (code.kind === "class" || code.kind === "interface") &&
      isFrom(code.outsideBases, rule.extends) &&
      (rule.where?.(code) ?? true);

/** A family's rules, ready to be held against its files. */
export class RuleBook {
  readonly rules: Active[];
  readonly byCall = new Map<string, Active[]>();
  readonly names: Record<"product" | "tests", Set<string>>;
  readonly callbacks: Set<string>;

  constructor(frameworks: Framework[]) {
    this.rules = frameworks.flatMap((framework) => framework.rules.map((rule) => ({ framework, rule })));
    this.callbacks = new Set(frameworks.flatMap(({ callbacks }) => (callbacks ? namesOf(callbacks) : [])));
    for (const each of this.rules)
      for (const name of each.rule.call !== undefined ? namesOf(each.rule.call) : []) append(this.byCall, name, each);
    const inTests = [...this.byCall].filter(([, found]) => found.some(({ rule }) => rule.inTests));
    this.names = { product: new Set(this.byCall.keys()), tests: new Set(inTests.map(([name]) => name)) };
  }
}

/** Holds the rules against one file, or against the documents. */
export class Scanner {
  readonly warnings: Graph["warnings"] = [];
  private readonly warned = new Set<string>();

  constructor(
    private readonly program: LinkedProgram,
    private readonly book: RuleBook,
  ) {}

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

  calls(file: SourceFile): Stamped[] {
    const names = this.book.names[file.test ? "tests" : "product"];
    const sites = this.attempt(undefined, { file: file.path, line: 1 }, () => this.program.sitesNamed(file, names));
    return sites.flatMap((site) => {
      const at = { file: file.path, line: site.line };
      return (this.book.byCall.get(site.name) ?? []).flatMap((each) =>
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

  declarations(file: SourceFile): Stamped[] {
    const rules = this.book.rules.filter(({ rule }) => !file.test || rule.inTests);
    const onSymbols = rules.filter(({ rule }) => rule.symbol || rule.extends);
    const ofSymbols = (onSymbols.length > 0 ? file.symbols : []).flatMap((code) => {
      const at = placeOf(code);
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

  documents(): Stamped[] {
    const { program } = this;
    return this.book.rules.flatMap((each) => {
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
