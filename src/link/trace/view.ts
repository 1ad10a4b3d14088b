import type { Tree } from "../../model/adapter.ts";
import { memoize } from "../../model/collections.ts";
import type { Use } from "../../model/facts.ts";
import type { Project, SymbolRecord } from "../../model/graph.ts";
import { asDetour, workingAt } from "../../model/limits.ts";
import type { Code, LinkedProgram, Site, SourceFile, Term } from "../../model/linked.ts";
import { moduleOf } from "../entries.ts";
import type { Evaluation } from "../evaluation.ts";
import type { Evaluator } from "../evaluator.ts";
import { nameInlineFunctions } from "../inline.ts";
import { unwrapModules } from "../modules.ts";
import type { Entity, Unit } from "../program.ts";
import { calleesOf } from "../results.ts";
import type { Answer } from "../values.ts";
import { Callers, isCall } from "./callers.ts";
import { CodeView } from "./code-view.ts";
import { lastNameOf, SiteView } from "./site-view.ts";
import { Structure } from "./structure.ts";
import type { SeenUse } from "./trace.ts";
import { TracedView } from "./traced-view.ts";
import { Tracer } from "./tracer.ts";
import type { Viewer } from "./viewer.ts";

/** The program as framework rules see it. All of it is worked out when asked for. */
export class ProgramView implements LinkedProgram, Viewer {
  readonly files: SourceFile[];
  readonly callers: Callers;
  readonly tracer: Tracer;
  /** The inline functions that were named. */
  readonly symbols: SymbolRecord[] = [];
  private readonly units: Map<string, Unit>;

  constructor(
    private readonly linker: Evaluator,
    units: Unit[],
    readonly tree: Tree,
    readonly projects: Project[],
  ) {
    this.callers = new Callers(linker);
    this.tracer = new Tracer(linker, this.callers);
    this.units = new Map(units.map((unit) => [unit.path, unit]));
    this.files = units.map(this.fileOf);
  }

  readonly structure = memoize((unit: Unit) => new Structure(unit));
  readonly code = memoize((entity: Entity): Code => new CodeView(this, entity));

  readonly fileOf = memoize((unit: Unit): SourceFile => {
    const view = this;
    const { path, family, test, suite, facts, resolutions } = unit;
    const outside = resolutions.flatMap((each) => (each.scope === "external" ? each.path : []));
    return {
      program: this,
      path,
      family: family.id,
      test,
      suite,
      imports: [...outside, ...(family.workspace.openedNamespaces?.(path) ?? [])],
      packageName: facts.packageName,
      mainLine: facts.main?.line,
      unreadLines: facts.problems.flatMap(({ line }) => line ?? []),
      get symbols() {
        return unit.entities.filter((entity) => entity.declaration.listing && !entity.whole).map(view.code);
      },
      get sites() {
        return view.sitesOwnedBy(unit, undefined);
      },
      exported: (name) => this.term((by) => by.member(moduleOf(unit), name, "value")),
    };
  });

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

  term(ask: (by: Evaluation) => Answer[], by: Evaluation = this.tracer): Term {
    this.tracer.refresh();
    return unwrapModules(by, ask(by), "value").map((each) => new TracedView(this, each));
  }

  file(path: string): SourceFile | undefined {
    const unit = this.units.get(path);
    return unit && this.fileOf(unit);
  }

  expectCallbacks(family: string, names: ReadonlySet<string>): void {
    this.callers.callbackNames.set(family, names);
  }

  sitesNamed({ path }: SourceFile, names: ReadonlySet<string>): Site[] {
    const unit = this.units.get(path) as Unit;
    // A plain name may be an alias, and only what it stands for tells.
    const isAliased = (use: Use): boolean =>
      (use.target.is !== "member" || !use.name) &&
      calleesOf(this.linker, unit, use).some(
        ({ value }) => value.is === "external" && names.has(lastNameOf(value.path)),
      );
    const isWanted = (use: Use): boolean =>
      use.kind === "lookup"
        ? names.has("[]")
        : (isCall(use) || use.args !== undefined) && (names.has(use.name) || isAliased(use));
    return asDetour(() =>
      unit.facts.uses.flatMap((use) => {
        workingAt(path, use.line);
        return isWanted(use) ? this.site({ unit, use, by: this.tracer }) : [];
      }),
    );
  }

  nameInline(names: ReadonlyMap<Code, string>): void {
    const named = nameInlineFunctions([...names].map(([code, name]) => [code.key as Entity, name]));
    for (const symbol of named) this.symbols.push(symbol);
  }
}
