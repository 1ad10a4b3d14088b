import type { Language, Tree } from "../model/adapter.ts";
import { by, memoize } from "../model/collections.ts";
import type { Facts, Inline } from "../model/facts.ts";
import type { Graph, SourceLink, SymbolRecord } from "../model/graph.ts";
import { watchLimits, workingAt } from "../model/limits.ts";
import type { LinkedProgram } from "../model/linked.ts";
import type { Inferred } from "../model/services.ts";
import { attachMembers } from "./attachments.ts";
import { addClassEdges } from "./class-edges.ts";
import { FileEdges, symbolTarget } from "./edges.ts";
import { entrySignalsOf } from "./entries.ts";
import { Evaluator } from "./evaluator.ts";
import { addImplementationEdges, addImplementedMembers } from "./implementations.ts";
import { addImplicitOverrides } from "./implicit-interfaces.ts";
import { addImportEdges } from "./import-edges.ts";
import { ownerOf } from "./inline.ts";
import { mergeParts } from "./merging.ts";
import { NameIndex } from "./names.ts";
import { addUnit, type Family, type Unit } from "./program.ts";
import { listSymbols } from "./symbols.ts";
import { ProgramView } from "./trace/view.ts";
import { UseLinker } from "./use-edges.ts";

export interface ExtractedFile {
  path: string;
  language: Language;
  facts: Facts;
  test: boolean;
  suite: boolean;
}

export type Linked = Omit<Graph, "files" | "languages" | "otherFiles">;

function loadFamilies(files: ExtractedFile[], tree: Tree): { families: Family[]; units: Unit[] } {
  const families: Family[] = [];
  const familyOf = memoize((language: Language): Family => {
    const facts = new Map(files.filter((file) => file.language === language).map((file) => [file.path, file.facts]));
    const family = {
      id: language.family,
      rules: language.rules,
      workspace: language.workspace(tree, facts),
      units: new Map(),
    };
    families.push(family);
    return family;
  });
  const units = files.map((file) => addUnit(familyOf(file.language), file));
  return { families, units };
}

/** What the imports lead to besides files: outside packages, and folders that stand for several files. */
function importedPlaces(units: Unit[]): Pick<Graph, "packages" | "packageFolders"> {
  const packages = new Map<string, Graph["packages"][number]>();
  const folders = new Map<string, string[]>();
  for (const { resolutions, family, facts } of units) {
    for (const [index, resolution] of resolutions.entries()) {
      if (facts.imports[index]?.silent) continue;
      if (resolution.scope === "external") {
        packages.set(`${family.id}\0${resolution.package}`, {
          name: resolution.package,
          family: family.id,
          standard: resolution.standard,
        });
      } else if (resolution.scope === "project" && !family.rules.importsByNaming) {
        for (const { path, files } of resolution.modules)
          if (files.length > 0 && !files.includes(path)) folders.set(path, files);
      }
    }
  }
  return {
    packages: [...packages.values()].sort(
      by(
        (each) => each.name,
        (each) => each.family,
      ),
    ),
    packageFolders: [...folders].map(([folder, files]) => ({ folder, files })).sort(by((each) => each.folder)),
  };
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

/** The code around a named inline function hands it on. */
function addHandovers(out: FileEdges): void {
  for (const entity of out.unit.named ?? []) {
    const span = entity.declaration.inline as Inline;
    const outer = ownerOf({ ...out.unit, named: out.unit.named?.filter((each) => each !== entity) }, span);
    out.add("reference", outer?.id ?? out.unit.path, symbolTarget(entity, "scope"), { line: span.line });
  }
}

const inFileOrder = by<SymbolRecord>(
  (each) => each.file,
  (each) => each.startLine,
  (each) => each.line,
);

type Infer = (program: LinkedProgram) => Inferred & Pick<Graph, "warnings">;

function linkAll(files: ExtractedFile[], tree: Tree, infer: Infer): Linked {
  const { families, units } = loadFamilies(files, tree);
  const symbols = units.flatMap(listSymbols);
  mergeParts(units);
  attachMembers(units);
  addImplementedMembers(units);

  const linker = new Evaluator();
  const classes = units.flatMap((unit) =>
    unit.entities.filter((entity) => !entity.whole && (entity.declaration.bases || entity.parts)),
  );
  for (const entity of classes) {
    workingAt(entity.unit.path, entity.declaration.listing?.line);
    linker.hierarchy.register(entity);
  }
  linker.forgetAnswers();

  const projects = families.flatMap((family) => family.workspace.projects).sort(by((each) => each.manifest));
  const program = new ProgramView(linker, units, tree, projects);
  const inferred = infer(program);

  const analysed = new Set(units.map((unit) => unit.path));
  const edgesOf = memoize((unit: Unit) => new FileEdges(unit));
  const namesOf = memoize((family: Family) => new NameIndex(family));
  for (const unit of units) {
    workingAt(unit.path);
    addImportEdges(linker, edgesOf(unit), analysed);
    const uses = new UseLinker(linker, namesOf(unit.family), edgesOf(unit));
    for (const use of unit.facts.uses) {
      workingAt(unit.path, use.line);
      uses.add(use);
    }
    addHandovers(edgesOf(unit));
  }
  for (const entity of classes) {
    workingAt(entity.unit.path, entity.declaration.listing?.line);
    addClassEdges(linker, entity, edgesOf);
  }
  addImplementationEdges(linker, units, edgesOf);

  const overrideGroups = families.flatMap((family) =>
    family.rules.structuralInterfaces ? addImplicitOverrides(linker, family, edgesOf) : [],
  );

  const outputs = units.map(edgesOf);
  return {
    ...inferred,
    symbols: [...symbols, ...program.symbols].sort(inFileOrder),
    edges: outputs.flatMap((out) => out.edges.sort((a, b) => a.line - b.line)),
    overrideGroups,
    links: outputs.map((out) => ({ file: out.unit.path, spans: withoutOverlaps(out.links) })),
    idioms: files.flatMap(({ path, facts }) => (facts.idioms ? { file: path, marks: facts.idioms } : [])),
    absentNames: outputs.flatMap((out) => out.absentNames),
    builtinCalls: outputs.reduce((sum, out) => sum + out.builtinCalls, 0),
    ...importedPlaces(units),
    projects,
    entrySignals: families.flatMap((family) => entrySignalsOf(linker, family)).sort(by((each) => each.file)),
    warnings: [...families.flatMap((family) => family.workspace.warnings), ...inferred.warnings],
  };
}

/**
 * All facts → symbols and edges. `files` must be sorted: answers on a loop depend on where it is entered.
 * `infer` runs before the edges are drawn, since the inline handlers that it names own the calls in them.
 */
export function link(files: ExtractedFile[], tree: Tree, infer: Infer): Linked {
  const [linked, { warnings, approximations }] = watchLimits(() => linkAll(files, tree, infer));
  return { ...linked, warnings: [...linked.warnings, ...warnings].sort(by((each) => each.file)), approximations };
}
