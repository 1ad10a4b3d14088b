import { by } from "../model/collections.ts";
import type { Graph } from "../model/graph.ts";
import { noticesOf } from "../model/limits.ts";
import type { Ledger } from "../store/ledger.ts";
import type { GraphEntries, Summary } from "../store/saved-graph.ts";
import { BoundFiles } from "./edges/binder-edges.ts";
import { Evaluator } from "./evaluation/evaluator.ts";
import { FileResults } from "./file-results.ts";
import { Attachments } from "./program/attachments.ts";
import { Definitions } from "./program/definitions.ts";
import { FileLists } from "./program/file-lists.ts";
import { withImplementedMembers } from "./program/implementations.ts";
import { type ExtractedProgram, Inputs } from "./program/inputs.ts";
import { ProgramNames } from "./program/names.ts";
import { partFinder } from "./program/partial-classes.ts";
import { LedgerQuestions } from "./program/questions.ts";
import { indexSubclasses } from "./program/subclasses.ts";
import { type ProgramIndexes, UnitLoader } from "./program/unit-loader.ts";
import { Workspaces } from "./program/workspaces.ts";
import { type Infer, ProgramView } from "./trace/program-view.ts";

function indexesOf(questions: LedgerQuestions, extracted: ExtractedProgram): ProgramIndexes {
  const inputs = new Inputs(questions, extracted);
  const lists = new FileLists(questions);
  const workspaces = new Workspaces(questions, inputs, lists);
  const names = new ProgramNames(questions, inputs, workspaces, lists);
  return { inputs, lists, workspaces, names, findParts: partFinder(questions, inputs, workspaces) };
}

const byFile = by<Graph["warnings"][number]>((each) => each.file);

/**
 * Turns the facts of all files into symbols and edges. Every stage is a set of questions to the ledger, which
 * recomputes only those that a change has invalidated. The result does not depend on the order of the files.
 */
export function link(extracted: ExtractedProgram, ledger: Ledger, infer: Infer): Omit<GraphEntries, "sources"> {
  const questions = new LedgerQuestions(ledger);
  const indexes = indexesOf(questions, extracted);
  const { inputs, workspaces } = indexes;
  const attachments = new Attachments(questions, indexes);
  const units = new UnitLoader(indexes, withImplementedMembers(questions, indexes, attachments));
  // Subclasses are derived from base classes, so the bases are resolved by an evaluator that knows of no subclasses.
  const subclasses = indexSubclasses(questions, inputs, units, () => evaluator);
  const evaluator: Evaluator = new Evaluator(new Evaluator().hierarchy.withSubclasses(subclasses));
  const bound = new BoundFiles(questions, indexes, extracted.binders ?? new Map());
  const program = new ProgramView(questions, indexes, units, evaluator, infer, bound.effectsOf);
  const definitions = new Definitions(questions, indexes, units);
  const results = new FileResults(
    questions,
    inputs,
    units,
    evaluator,
    program.namedIn,
    program.inference.edgesIn,
    bound,
    definitions,
  );

  const summary = questions.saved("summary", (): Summary => {
    const families = inputs.families();
    const summaries = families.map((family) => workspaces.summaryOf(family));
    const { warnings, cuts, ...inferred } = program.inference.inferred();
    const notes = inputs.paths().map((path) => results.notes(path));
    const notices = noticesOf([
      ...[...summaries, ...notes].flatMap((each) => each.cuts),
      ...families.flatMap((family) => attachments.cuts(family)),
      ...cuts,
    ]);
    return {
      ...inferred,
      overrideGroups: families.flatMap((family) => results.overrideGroups(family)),
      builtinCalls: notes.reduce((sum, each) => sum + each.builtinCalls, 0),
      packages: summaries
        .flatMap((each) => each.packages)
        .sort(
          by(
            (each) => each.name,
            (each) => each.family,
          ),
        ),
      packageFolders: summaries.flatMap((each) => each.packageFolders).sort(by((each) => each.folder)),
      projects: program.projects,
      entrySignals: notes.flatMap((each) => each.entrySignals),
      warnings: [...summaries.flatMap((each) => each.warnings), ...warnings, ...notices.warnings].sort(byFile),
      approximations: notices.approximations,
    };
  });

  // The files are linked in the order given, so that tests can show that no result depends on it.
  for (const { path } of extracted.files) results.edges.entry(path);
  const ofEach = (list: keyof Omit<GraphEntries, "sources" | "summary">) =>
    inputs.paths().map((path) => results[list].entry(path));
  return {
    symbols: ofEach("symbols"),
    edges: ofEach("edges"),
    links: ofEach("links"),
    idioms: ofEach("idioms"),
    absentNames: ofEach("absentNames"),
    outsideNames: ofEach("outsideNames"),
    publicNames: ofEach("publicNames"),
    declaredTypes: ofEach("declaredTypes"),
    summary: [summary.entry()],
  };
}
