import type { Effects, SymbolAddress } from "../../languages/contract/binder.ts";
import type { Use } from "../../languages/contract/facts.ts";
import { by, memoize, unique } from "../../model/collections.ts";
import type { Project } from "../../model/graph.ts";
import { asDetour, type Cut, collectCuts, noteCut, workingAt } from "../../model/limits.ts";
import type { Code, Inference, LinkedProgram, NameTest, Site, SourceFile, TracedValues } from "../../model/linked.ts";
import type { Questions } from "../../model/questions.ts";
import type { Tree } from "../../model/tree.ts";
import { trackedByKey, trackedOnce } from "../../store/reads.ts";
import { calleesOf } from "../evaluation/call-results.ts";
import type { Evaluation } from "../evaluation/evaluation.ts";
import type { Evaluator } from "../evaluation/evaluator.ts";
import { asTask, currentFrame, type MemoTask } from "../evaluation/memo.ts";
import { lastNameOf, type ResolvedValue } from "../evaluation/values.ts";
import { unwrapModules } from "../lookup/modules.ts";
import { type NamedFunction, nameInlineFunctions } from "../program/inline-functions.ts";
import type { FileInfo } from "../program/inputs.ts";
import { type CompilationUnit, type Decl, partsOfAddress } from "../program/unit.ts";
import type { ProgramIndexes, UnitLoader } from "../program/unit-loader.ts";
import { type FileContext, outsidePathsOf, type WorkspaceSummary } from "../program/workspaces.ts";
import { moduleOf } from "../surface/entries.ts";
import { Callers, isCall } from "./callers.ts";
import { CodeView } from "./code-view.ts";
import { SiteView } from "./site-view.ts";
import { UseStructure } from "./structure.ts";
import type { PlacedExpr, UseInContext } from "./trace.ts";
import { TracedView } from "./traced-view.ts";
import { Tracer } from "./tracer.ts";
import type { ViewContext } from "./view-context.ts";

/** Defines the framework rules' questions. It must ask none yet. */
export type Infer = (program: LinkedProgram, questions: Questions) => Inference;

type Compute = (program: LinkedProgram) => unknown;

/** The program as framework rules see it. All of it is worked out when asked for. */
export class ProgramView implements LinkedProgram, ViewContext {
  readonly tree: Tree;
  readonly callers: Callers;
  readonly tracer: Tracer;
  readonly inference: Inference;
  readonly namedIn: (path: string) => NamedFunction[];
  private readonly allProjects: () => Project[];
  private readonly calledIn: (path: string) => [names: string[], cuts: Cut[]];

  constructor(
    questions: Questions,
    private readonly indexes: ProgramIndexes,
    private readonly units: UnitLoader,
    readonly evaluator: Evaluator,
    infer: Infer,
    private readonly effectsOf: (path: string) => Effects,
  ) {
    const { inputs, workspaces } = indexes;
    this.tree = inputs.tree;
    this.inference = infer(this, questions);
    this.callers = new Callers(questions, inputs, units, evaluator, this.inference.callbacksOf);
    this.tracer = new Tracer(evaluator, this.callers);
    this.allProjects = questions.saved("projects", () =>
      inputs
        .families()
        .flatMap((family) => workspaces.summaryOf(family).projects)
        .sort(by((each) => each.manifest)),
    );
    this.calledIn = questions.saved("called names", (path) => {
      const unit = units.at(path);
      return collectCuts(() => (unit ? unique(unit.facts.uses.flatMap((use) => this.namesOf(unit, use))).sort() : []));
    });
    this.namedIn = questions.saved("named functions", (path) => {
      const file = inputs.file(path);
      const names = file ? this.inference.handlerNamesIn(path) : [];
      return file && names.length > 0
        ? nameInlineFunctions(
            file,
            names.map(([address, name]) => [Number.parseInt(address, 10), name]),
          )
        : [];
    });
  }

  get projects(): Project[] {
    return this.allProjects();
  }

  private readonly allFiles = trackedOnce(() => this.indexes.inputs.paths().map(this.fileOf));

  get files(): SourceFile[] {
    return this.allFiles();
  }

  file(path: string): SourceFile | undefined {
    return this.indexes.inputs.fileInfo(path) ? this.fileOf(path) : undefined;
  }

  codeAt(address: string): Code | undefined {
    const decl = this.units.declAt(...partsOfAddress(address));
    return decl && this.code(decl);
  }

  workspaceSummaryOf(family: string): WorkspaceSummary {
    return this.indexes.workspaces.summaryOf(family);
  }

  readonly structure = memoize((unit: CompilationUnit) => new UseStructure(unit));
  readonly code = memoize((decl: Decl): Code => new CodeView(this, decl));

  /** Getting a file depends on its `FileInfo` alone. Its facts are read only when a rule asks for them. */
  readonly fileOf = trackedByKey((path: string): SourceFile => {
    const view = this;
    const { inputs, workspaces } = this.indexes;
    const unit = (): CompilationUnit => this.units.at(path) as CompilationUnit;
    const imports = trackedOnce(() => outsidePathsOf(workspaces.contextOf(path) as FileContext));
    return {
      program: this,
      path,
      ...(inputs.fileInfo(path) as FileInfo),
      get imports() {
        return imports();
      },
      get setup() {
        return workspaces.contextOf(path)?.setup ?? {};
      },
      get packageName() {
        return unit().facts.packageName;
      },
      get mainLine() {
        return unit().facts.main?.line;
      },
      get unreadLines() {
        return unit().facts.problems.flatMap(({ line }) => line ?? []);
      },
      get writtenNames() {
        return unit().facts.writtenNames ?? [];
      },
      get statements() {
        return view.effectsOf(path).statements.map(({ by, through, ...rest }) => ({
          ...rest,
          by: view.actorAt(by),
          through: through && view.actorAt(through),
        }));
      },
      get symbols() {
        return unit()
          .decls.filter((decl) => decl.declaration.listing && !decl.whole)
          .map(view.code);
      },
      get sites() {
        return view.sitesOwnedBy(unit(), undefined);
      },
      exported: (name) => this.term((by) => by.member(moduleOf(unit()), name, "value")),
    };
  });

  private readonly declsById = memoize((unit: CompilationUnit) => new Map(unit.decls.map((each) => [each.id, each])));

  private actorAt({ id, file }: SymbolAddress): Code | SourceFile {
    const unit = id === file ? undefined : this.units.at(file);
    const decl = unit && this.declsById(unit).get(id);
    return decl ? this.code(decl) : this.fileOf(file);
  }

  sitesOwnedBy(unit: CompilationUnit, owner: number | undefined): Site[] {
    return this.structure(unit)
      .callsOwnedBy(owner)
      .map((use) => this.site({ unit, use, by: this.tracer }));
  }

  private readonly plainSites = new Map<Use, Site>();

  site(seen: UseInContext, blame?: Site): Site {
    if (seen.by !== this.tracer) return new SiteView(this, seen, blame);
    const site = this.plainSites.get(seen.use) ?? new SiteView(this, seen);
    this.plainSites.set(seen.use, site);
    return site;
  }

  term(ask: (by: Evaluation) => ResolvedValue[], by: Evaluation = this.tracer, source?: PlacedExpr): TracedValues {
    this.tracer.resetBudget();
    return unwrapModules(by, ask(by), "value").map((each) => new TracedView(this, each, source));
  }

  /** The names by which a rule may ask for a use. A plain name may be an alias, and only what it stands for tells. */
  private namesOf(unit: CompilationUnit, use: Use): string[] {
    if (use.kind === "lookup") return ["[]"];
    if (!isCall(use) && use.args === undefined) return [];
    workingAt(unit.path, use.line);
    const names = [use.name];
    if (use.target.is !== "member" || !use.name)
      for (const { value } of calleesOf(this.evaluator, unit, use))
        if (value.is === "external") names.push(lastNameOf(value.path));
    return names;
  }

  sitesNamed({ path }: SourceFile, names: NameTest): Site[] {
    // The saved names are tested first, so that a search of all files depends only on the facts of those with such a
    // call.
    const [called, cuts] = this.calledIn(path);
    for (const cut of cuts) noteCut(cut);
    if (!called.some((name) => names.has(name))) return [];
    const unit = this.units.at(path) as CompilationUnit;
    return asDetour(() =>
      unit.facts.uses
        .filter((use) => this.namesOf(unit, use).some((name) => names.has(name)))
        .map((use) => this.site({ unit, use, by: this.tracer })),
    );
  }

  private readonly sharedValues = trackedByKey((compute: Compute) => collectCuts(() => asTask(() => compute(this))));
  private readonly localValues = new WeakMap<MemoTask, Map<Compute, unknown>>();

  shared<T>(compute: (program: LinkedProgram) => T): T {
    const [value, cuts] = this.sharedValues(compute);
    for (const cut of cuts) noteCut(cut);
    return value as T;
  }

  local<T>(compute: (program: LinkedProgram) => T): T {
    const { task } = currentFrame();
    const values = this.localValues.get(task) ?? new Map<Compute, unknown>();
    this.localValues.set(task, values);
    if (!values.has(compute)) values.set(compute, compute(this));
    return values.get(compute) as T;
  }
}
