import type { Address, Effects } from "../../languages/contract/binder.ts";
import type { Use } from "../../languages/contract/facts.ts";
import { by, memoize, unique } from "../../model/collections.ts";
import type { Project } from "../../model/graph.ts";
import { asDetour, type Cut, collectCuts, noteCut, workingAt } from "../../model/limits.ts";
import type { Code, Inference, LinkedProgram, NameTest, Site, SourceFile, Term } from "../../model/linked.ts";
import type { Questions } from "../../model/questions.ts";
import type { Tree } from "../../model/tree.ts";
import { trackedByKey, trackedOnce } from "../../store/reads.ts";
import { moduleOf } from "../entries.ts";
import type { Evaluation } from "../evaluation.ts";
import type { Evaluator } from "../evaluator.ts";
import { type NamedFunction, nameInlineFunctions } from "../inline.ts";
import type { Heading } from "../inputs.ts";
import { asTask, currentFrame, type Task } from "../memo.ts";
import { unwrapModules } from "../modules.ts";
import { outsidePathsOf, type Placement, type Survey } from "../placements.ts";
import { type Entity, partsOfAddress, type Unit } from "../program.ts";
import { calleesOf } from "../results.ts";
import type { Groundwork, Units } from "../units.ts";
import type { Answer } from "../values.ts";
import { Callers, isCall } from "./callers.ts";
import { CodeView } from "./code-view.ts";
import { lastNameOf, SiteView } from "./site-view.ts";
import { Structure } from "./structure.ts";
import type { PlacedExpr, SeenUse } from "./trace.ts";
import { TracedView } from "./traced-view.ts";
import { Tracer } from "./tracer.ts";
import type { Viewer } from "./viewer.ts";

/** Defines the framework rules' questions. It must ask none yet. */
export type Infer = (program: LinkedProgram, questions: Questions) => Inference;

type Compute = (program: LinkedProgram) => unknown;

/** The program as framework rules see it. All of it is worked out when asked for. */
export class ProgramView implements LinkedProgram, Viewer {
  readonly tree: Tree;
  readonly callers: Callers;
  readonly tracer: Tracer;
  readonly inference: Inference;
  readonly namedIn: (path: string) => NamedFunction[];
  private readonly allProjects: () => Project[];
  private readonly calledIn: (path: string) => [names: string[], cuts: Cut[]];

  constructor(
    questions: Questions,
    private readonly groundwork: Groundwork,
    private readonly units: Units,
    readonly linker: Evaluator,
    infer: Infer,
    private readonly effectsOf: (path: string) => Effects,
  ) {
    const { inputs, placements } = groundwork;
    this.tree = inputs.tree;
    this.inference = infer(this, questions);
    this.callers = new Callers(questions, inputs, units, linker, this.inference.callbacksOf);
    this.tracer = new Tracer(linker, this.callers);
    this.allProjects = questions.saved("projects", () =>
      inputs
        .families()
        .flatMap((family) => placements.survey(family).projects)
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

  private readonly allFiles = trackedOnce(() => this.groundwork.inputs.paths().map(this.fileOf));

  get files(): SourceFile[] {
    return this.allFiles();
  }

  file(path: string): SourceFile | undefined {
    return this.groundwork.inputs.heading(path) ? this.fileOf(path) : undefined;
  }

  codeAt(address: string): Code | undefined {
    const entity = this.units.entityAt(...partsOfAddress(address));
    return entity && this.code(entity);
  }

  surveyOf(family: string): Survey {
    return this.groundwork.placements.survey(family);
  }

  readonly structure = memoize((unit: Unit) => new Structure(unit));
  readonly code = memoize((entity: Entity): Code => new CodeView(this, entity));

  /** Holding a file rests on its heading alone. Its facts are read when a rule asks for them. */
  readonly fileOf = trackedByKey((path: string): SourceFile => {
    const view = this;
    const { inputs, placements } = this.groundwork;
    const unit = (): Unit => this.units.at(path) as Unit;
    const imports = trackedOnce(() => outsidePathsOf(placements.of(path) as Placement));
    return {
      program: this,
      path,
      ...(inputs.heading(path) as Heading),
      get imports() {
        return imports();
      },
      get setup() {
        return placements.of(path)?.setup ?? {};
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
          .entities.filter((entity) => entity.declaration.listing && !entity.whole)
          .map(view.code);
      },
      get sites() {
        return view.sitesOwnedBy(unit(), undefined);
      },
      exported: (name) => this.term((by) => by.member(moduleOf(unit()), name, "value")),
    };
  });

  private readonly entitiesById = memoize((unit: Unit) => new Map(unit.entities.map((each) => [each.id, each])));

  private actorAt({ id, file }: Address): Code | SourceFile {
    const unit = id === file ? undefined : this.units.at(file);
    const entity = unit && this.entitiesById(unit).get(id);
    return entity ? this.code(entity) : this.fileOf(file);
  }

  sitesOwnedBy(unit: Unit, owner: number | undefined): Site[] {
    return this.structure(unit)
      .callsOwnedBy(owner)
      .map((use) => this.site({ unit, use, by: this.tracer }));
  }

  private readonly plainSites = new Map<Use, Site>();

  site(seen: SeenUse, blame?: Site): Site {
    if (seen.by !== this.tracer) return new SiteView(this, seen, blame);
    const site = this.plainSites.get(seen.use) ?? new SiteView(this, seen);
    this.plainSites.set(seen.use, site);
    return site;
  }

  term(ask: (by: Evaluation) => Answer[], by: Evaluation = this.tracer, source?: PlacedExpr): Term {
    this.tracer.refresh();
    return unwrapModules(by, ask(by), "value").map((each) => new TracedView(this, each, source));
  }

  /** The names by which a rule may ask for a use. A plain name may be an alias, and only what it stands for tells. */
  private namesOf(unit: Unit, use: Use): string[] {
    if (use.kind === "lookup") return ["[]"];
    if (!isCall(use) && use.args === undefined) return [];
    workingAt(unit.path, use.line);
    const names = [use.name];
    if (use.target.is !== "member" || !use.name)
      for (const { value } of calleesOf(this.linker, unit, use))
        if (value.is === "external") names.push(lastNameOf(value.path));
    return names;
  }

  sitesNamed({ path }: SourceFile, names: NameTest): Site[] {
    // A search through all files then rests on the facts of those alone that have such a call.
    const [called, cuts] = this.calledIn(path);
    for (const cut of cuts) noteCut(cut);
    if (!called.some((name) => names.has(name))) return [];
    const unit = this.units.at(path) as Unit;
    return asDetour(() =>
      unit.facts.uses
        .filter((use) => this.namesOf(unit, use).some((name) => names.has(name)))
        .map((use) => this.site({ unit, use, by: this.tracer })),
    );
  }

  private readonly sharedValues = trackedByKey((compute: Compute) => collectCuts(() => asTask(() => compute(this))));
  private readonly localValues = new WeakMap<Task, Map<Compute, unknown>>();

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
