import { by, memoize } from "../model/collections.ts";
import type { Edge, EntrySignal, Graph, OverrideGroup, SourceLink, SymbolRecord } from "../model/graph.ts";
import { type Cut, collectCuts, workingAt } from "../model/limits.ts";
import type { DeclaredTypes, OutsideName, PublicNames } from "../model/outgoing.ts";
import type { IndexEntry } from "../model/questions.ts";
import type { LedgerQuestion } from "../store/ledger.ts";
import type { BoundFiles } from "./edges/binder-edges.ts";
import { addClassEdges } from "./edges/class-edges.ts";
import { leadToDefinitions } from "./edges/definition-edges.ts";
import { addActualEdges } from "./edges/expect-actual-edges.ts";
import { FileEdges, targetAt } from "./edges/file-edges.ts";
import { addImplementationEdges } from "./edges/implementation-edges.ts";
import { implicitOverrides, methodSetsIn } from "./edges/implicit-interfaces.ts";
import { addImportEdges } from "./edges/import-edges.ts";
import { UseLinker } from "./edges/use-edges.ts";
import type { Evaluation } from "./evaluation/evaluation.ts";
import type { Definitions } from "./program/definitions.ts";
import type { NamedFunction } from "./program/inline-functions.ts";
import type { Inputs } from "./program/inputs.ts";
import type { LedgerQuestions } from "./program/questions.ts";
import { classesIn } from "./program/subclasses.ts";
import { listSymbols } from "./program/symbols.ts";
import type { CompilationUnit } from "./program/unit.ts";
import type { UnitLoader } from "./program/unit-loader.ts";
import { declaredTypesOf } from "./surface/declared-types.ts";
import { entrySignalsOf, publicNamesOf } from "./surface/entries.ts";
import { OutsideNames } from "./surface/outside-names.ts";

/** What a file adds to the graph besides its lists. */
interface FileNotes {
  builtinCalls: number;
  entrySignals: EntrySignal[];
  cuts: Cut[];
}

interface LinkedFile extends Pick<FileEdges, "edges" | "links" | "absentNames"> {
  outsideNames: OutsideName[];
  publicNames: PublicNames[];
  notes: FileNotes;
}

function withoutOverlaps(links: SourceLink[]): SourceLink[] {
  const kept: SourceLink[] = [];
  for (const link of links.sort(
    by(
      (each) => each.line,
      (each) => each.column,
    ),
  )) {
    const last = kept.at(-1);
    if (!last || last.line < link.line || last.column + last.length <= link.column) kept.push(link);
  }
  return kept;
}

/** The code around an inline function that has become a symbol refers to it, by passing it on. */
function addInlineFunctionReferences(out: FileEdges): void {
  for (const handler of out.named) {
    const { span, symbol } = handler;
    const others = out.named.filter((each) => each !== handler);
    out.add("reference", out.ownerOf(span, others), targetAt(symbol.id, symbol.file, "scope"), { line: span.line });
  }
}

/** The edges of a file's classes. One may start in another file, at a part of the class or at a member that it inherits. */
function classEdgesOf(evaluator: Evaluation, unit: CompilationUnit | undefined): { edges: Edge[]; cuts: Cut[] } {
  const outputs: FileEdges[] = [];
  const edgesOf = memoize((home: CompilationUnit) => outputs[outputs.push(new FileEdges(home)) - 1] as FileEdges);
  const [, cuts] = collectCuts(() => {
    for (const decl of classesIn(unit)) {
      workingAt(decl.unit.path, decl.declaration.listing?.line);
      addClassEdges(evaluator, decl, edgesOf);
    }
    if (unit) addActualEdges(evaluator, unit, edgesOf);
  });
  return { edges: outputs.flatMap((out) => out.edges), cuts };
}

const inSourceOrder = by<SymbolRecord>(
  (each) => each.startLine,
  (each) => each.line,
);

/** Each file's share of the graph's lists. */
export class FileResults {
  readonly symbols: LedgerQuestion<Graph["symbols"]>;
  readonly edges: LedgerQuestion<Graph["edges"]>;
  readonly links: LedgerQuestion<Graph["links"]>;
  readonly idioms: LedgerQuestion<Graph["idioms"]>;
  readonly absentNames: LedgerQuestion<Graph["absentNames"]>;
  readonly outsideNames: LedgerQuestion<OutsideName[]>;
  readonly publicNames: LedgerQuestion<PublicNames[]>;
  readonly declaredTypes: LedgerQuestion<DeclaredTypes[]>;
  readonly notes: LedgerQuestion<FileNotes>;
  readonly overrideGroups: (family: string) => OverrideGroup[];
  private readonly classEdges: (path: string) => { edges: Edge[]; cuts: Cut[] };
  private readonly classEdgesFromAfar: (family: string, path: string) => IndexEntry<Edge>[];
  private readonly implicitEdges: (path: string) => Edge[];

  constructor(
    questions: LedgerQuestions,
    private readonly inputs: Inputs,
    units: UnitLoader,
    private readonly evaluator: Evaluation,
    namedIn: (path: string) => NamedFunction[],
    private readonly conventionsIn: (path: string) => Edge[],
    private readonly bound: BoundFiles,
    private readonly definitions: Definitions,
  ) {
    this.classEdges = questions.saved("class edges", (path) => classEdgesOf(evaluator, units.at(path)));
    const afar = questions.saved("class edges elsewhere", (path) =>
      this.classEdges(path).edges.flatMap((edge) => (edge.file === path ? [] : [[edge.file, edge] as const])),
    );
    this.classEdgesFromAfar = questions.index("class edge", inputs.paths, afar).lookUp("from", (found) => found);

    const methodSets = questions.saved("method sets", (path) => methodSetsIn(evaluator, units.at(path)));
    const implicit = questions.unsaved("implicit overrides", (family) =>
      implicitOverrides(inputs.paths(family).map((path) => methodSets(path))),
    );
    this.implicitEdges = questions.saved("implicit edges", (path) => {
      const fileInfo = inputs.fileInfo(path);
      return (fileInfo && implicit(fileInfo.family).edges.get(path)) ?? [];
    });
    const groups = questions.saved("override groups", (family) => implicit(family).groups);
    this.overrideGroups = (family) => (inputs.familyById.get(family)?.rules.structuralInterfaces ? groups(family) : []);

    const linked = questions.unsaved("linked file", (path) => {
      const unit = units.at(path);
      return unit && this.link(new FileEdges(unit, namedIn(path)));
    });
    this.edges = questions.saved("edges", (path) => linked(path)?.edges ?? []);
    this.links = questions.saved("links", (file) => [{ file, spans: linked(file)?.links ?? [] }]);
    this.absentNames = questions.saved("absent names", (path) => linked(path)?.absentNames ?? []);
    this.outsideNames = questions.saved("outside names", (path) => linked(path)?.outsideNames ?? []);
    this.publicNames = questions.saved("public names", (path) => linked(path)?.publicNames ?? []);
    // It reads far fewer files than linking does. A limit that it passes costs no edge, so that gives no warning.
    this.declaredTypes = questions.saved("declared types", (path) => {
      const unit = units.at(path);
      return unit ? declaredTypesOf(evaluator, unit) : [];
    });
    this.notes = questions.saved(
      "notes",
      (path) => linked(path)?.notes ?? { builtinCalls: 0, entrySignals: [], cuts: [] },
    );
    this.symbols = questions.saved("symbols", (path) => {
      const file = inputs.file(path);
      if (!file) return [];
      const listed = file.language.dialect.rules.linkage
        ? definitions.joined(path, listSymbols(file))
        : listSymbols(file);
      return [...listed, ...namedIn(path).map(({ symbol }) => symbol)].sort(inSourceOrder);
    });
    this.idioms = questions.saved("idioms", (file) => {
      const marks = inputs.file(file)?.facts().idioms;
      return marks ? [{ file, marks }] : [];
    });
  }

  private link(out: FileEdges): LinkedFile {
    const { evaluator } = this;
    const { unit } = out;
    const { path, family } = unit;
    const own = this.classEdges(path);
    const outside = new OutsideNames(evaluator, out);
    const [[entrySignals, publicNames], cuts] = collectCuts(() => {
      workingAt(path);
      addImportEdges(evaluator, out, (each) => this.inputs.fileInfo(each) !== null);
      const uses = new UseLinker(evaluator, out, outside);
      for (const use of unit.facts.uses) {
        workingAt(path, use.line);
        uses.add(use);
      }
      workingAt(path);
      outside.addOverrides();
      addInlineFunctionReferences(out);
      const here = own.edges.flatMap((item) => (item.file === path ? { path, item } : []));
      for (const { item } of [...here, ...this.classEdgesFromAfar(family.id, path)].sort(by((each) => each.path)))
        out.adopt(item);
      addImplementationEdges(evaluator, out);
      for (const edge of family.rules.structuralInterfaces ? this.implicitEdges(path) : []) out.adopt(edge);
      out.adoptConventions(this.conventionsIn(path));
      const signals = [...this.bound.addEdges(out), ...entrySignalsOf(evaluator, unit)];
      const led = unit.rules.linkage ? leadToDefinitions(this.definitions, out, signals) : signals;
      return [led, publicNamesOf(evaluator, unit)] as const;
    });
    return {
      edges: out.edges.sort((a, b) => a.line - b.line),
      links: withoutOverlaps(out.links),
      absentNames: out.absentNames,
      outsideNames: outside.all(),
      publicNames,
      notes: { builtinCalls: out.builtinCalls, entrySignals, cuts: [...cuts, ...own.cuts] },
    };
  }
}
