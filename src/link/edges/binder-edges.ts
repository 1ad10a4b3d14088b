import type {
  Binder,
  BindingContext,
  BindingSource,
  Bound,
  BoundEntry,
  BoundUse,
  Effects,
  SymbolAddress,
} from "../../languages/contract/binder.ts";
import { append, groupBy, memoize, unique } from "../../model/collections.ts";
import type { EntrySignal } from "../../model/graph.ts";
import { type Cut, collectCuts, noteCut, workingAt } from "../../model/limits.ts";
import { trackedByKey } from "../../store/reads.ts";
import { isCertain } from "../evaluation/values.ts";
import type { LedgerQuestions } from "../program/questions.ts";
import { symbolIdsOf } from "../program/symbols.ts";
import type { ProgramIndexes } from "../program/unit-loader.ts";
import { type EdgeTarget, type FileEdges, targetAt } from "./file-edges.ts";

/** What the binder, in reading one file, found out about another. */
interface CrossFileUses {
  /** The uses in the other file's text. Present if that file is copied in. */
  uses?: BoundUse[];
  entries?: BoundEntry[];
  isCalled?: boolean;
}

const NOTHING: Bound = { uses: [], copied: [], statements: [], entries: [] };

const calledBy = ({ uses }: Bound, path: string): string[] =>
  unique(
    uses.flatMap(({ kind, to, access }) =>
      kind !== "flow" && !access && "id" in to && to.file !== path ? to.file : [],
    ),
  );

function crossFileUsesOf(bound: Bound, path: string): [string, CrossFileUses][] {
  const uses = groupBy(bound.uses, ({ from }) => from.file);
  return [
    ...bound.copied.map((file): [string, CrossFileUses] => [file, { uses: uses.get(file) ?? [] }]),
    ...bound.entries.flatMap((entry): [string, CrossFileUses][] =>
      entry.target.file === path ? [] : [[entry.target.file, { entries: [entry] }]],
    ),
    ...calledBy(bound, path).map((file): [string, CrossFileUses] => [file, { isCalled: true }]),
  ];
}

const keyOf = ({ to }: BoundUse): string => ("id" in to ? to.id : "outside" in to ? to.outside : `?${to.unresolved}`);

/** Each use once. A name in copied text that means one thing here and another there is only possibly either. */
function merged(lists: BoundUse[][]): BoundUse[] {
  if (lists.length === 1) return lists[0] as BoundUse[];
  const bySite = new Map<string, BoundUse[]>();
  for (const use of lists.flat())
    append(bySite, `${use.kind} ${use.from.id} ${use.line} ${use.name ?? keyOf(use)} ${use.access}`, use);
  return [...bySite.values()].flatMap((uses) => {
    const distinct = [...groupBy(uses, keyOf).values()].map(
      (same) => same.find(({ rule }) => isCertain(rule)) ?? (same[0] as BoundUse),
    );
    const hasRivals = distinct.filter(({ to }) => "id" in to).length > 1;
    return distinct.map(
      (use): BoundUse =>
        hasRivals && "id" in use.to && isCertain(use.rule) ? { ...use, rule: "several-bindings" } : use,
    );
  });
}

function targetOf({ to, rule, access, mismatch }: BoundUse): EdgeTarget {
  if ("unresolved" in to) return { to: to.unresolved, scope: "unresolved", certainty: "unresolved", rule };
  if ("outside" in to)
    return { to: to.outside, scope: "external", certainty: isCertain(rule) ? "certain" : "possible", rule };
  const target = { ...targetAt(to.id, to.file, rule), access };
  return mismatch && isCertain(rule) ? { ...target, misfit: true, mismatch } : target;
}

/**
 * Runs the binders of the families that have one, such as COBOL, and turns their results into edges. A file that is
 * copied in gets the uses that were found in it by each file that copies it.
 */
export class BoundFiles {
  readonly effectsOf: (path: string) => Effects;
  private readonly bound: (path: string) => [Bound, Cut[]];
  private readonly crossFileUses: (family: string, path: string) => CrossFileUses[];

  constructor(
    questions: LedgerQuestions,
    private readonly indexes: ProgramIndexes,
    private readonly binders: ReadonlyMap<string, Binder>,
  ) {
    const { inputs } = indexes;
    const offers = questions.saved("offers", (path) => {
      const file = inputs.file(path);
      return (file?.facts().offers ?? []).map(({ name, declaration = -1, detail }) => {
        const id = (file && symbolIdsOf(file)[declaration]) ?? path;
        return [name, { id, file: path, detail, test: file?.test ?? false }] as const;
      });
    });
    const offered = questions
      .index("offer", inputs.paths, offers)
      .lookUp("of", (found) => found.map(({ item }) => item));
    const perFile = memoize((compute: (source: BindingSource) => unknown) => trackedByKey(compute));
    this.bound = questions.unsaved("bound file", (path) => {
      const [source, family = ""] = [this.sourceOf(path), inputs.fileInfo(path)?.family];
      const context: BindingContext = {
        source: this.sourceOf,
        offered: (name) => offered(family, name),
        effectsOf: (file) => this.effectsOf(file),
        perFile: <T>(compute: (source: BindingSource) => T, of: BindingSource) => perFile(compute)(of) as T,
      };
      return collectCuts(() => {
        workingAt(path);
        return (source && binders.get(family)?.(source, context)) ?? NOTHING;
      });
    });
    const isWhole = questions.saved("is whole", (path) => inputs.file(path)?.facts().isWhole ?? false);
    const crossFileUses = questions.saved("shares", (path) =>
      isWhole(path) ? crossFileUsesOf(this.bound(path)[0], path) : [],
    );
    this.crossFileUses = questions
      .index("share", inputs.paths, crossFileUses)
      .lookUp("of", (found) => found.map(({ item }) => item));
    // A complete program must not ask which files copy it. That would be a cycle, since binding a job reads its
    // programs' effects.
    this.standsAlone = (path) => isWhole(path) || this.crossFileUsesIn(path).every(({ uses }) => !uses);
    this.effectsOf = questions.saved("effects", (path) => {
      const [bound] = this.hasBinder(path) && this.standsAlone(path) ? this.bound(path) : [NOTHING];
      return { statements: bound.statements, called: calledBy(bound, path).filter(isWhole) };
    });
  }

  private readonly standsAlone: (path: string) => boolean;

  private hasBinder(path: string): boolean {
    return this.binders.has(this.indexes.inputs.fileInfo(path)?.family ?? "");
  }

  private crossFileUsesIn(path: string): CrossFileUses[] {
    return this.crossFileUses(this.indexes.inputs.fileInfo(path)?.family ?? "", path);
  }

  private readonly sourceOf = trackedByKey((path: string): BindingSource | undefined => {
    const { inputs, workspaces } = this.indexes;
    const [file, context] = [inputs.file(path), workspaces.contextOf(path)];
    if (!file || !context) return undefined;
    return {
      path,
      dialect: file.language.dialect.id,
      test: file.test,
      facts: file.facts(),
      text: () => inputs.tree.text(path) ?? "",
      ids: symbolIdsOf(file),
      resolutions: workspaces.resolutionsOf(path, context),
    };
  });

  /** Adds a file's edges, and returns its entry points. */
  addEdges(out: FileEdges): EntrySignal[] {
    const { path, family, test } = out.unit;
    if (!this.binders.has(family.id)) return [];
    const crossFileUses = this.crossFileUsesIn(path);
    const [own, cuts] = this.standsAlone(path) ? this.bound(path) : [NOTHING, []];
    for (const cut of cuts) noteCut(cut);
    const isHere = ({ file }: SymbolAddress): boolean => file === path;
    const lists = [own.uses.filter(({ from }) => isHere(from)), ...crossFileUses.map(({ uses = [] }) => uses)];
    for (const use of merged(lists.filter((uses) => uses.length > 0))) {
      const { kind, from, to, line, column, name } = use;
      const target = targetOf(use);
      if (name && "absent" in to && to.absent) out.absentNames.push({ file: path, line, name });
      if (kind === "call" || ("id" in to && to.id !== from.id)) out.add(kind, from.id, target, { line, name });
      if (name && column !== undefined && kind !== "flow") out.link({ line, column, length: name.length }, target);
    }
    const entries = [...crossFileUses.flatMap((each) => each.entries ?? []), ...own.entries].filter(({ target }) =>
      isHere(target),
    );
    const isReached =
      crossFileUses.some(({ isCalled, uses }) => isCalled || uses) || entries.some(({ unlessCalled }) => !unlessCalled);
    return entries
      .filter(({ unlessCalled }) => !test && !(unlessCalled && isReached))
      .map(({ target, kind, reason, seenAt }) => ({
        file: path,
        symbol: target.id === path ? undefined : target.id,
        kind,
        reason,
        seenAt,
      }));
  }
}
