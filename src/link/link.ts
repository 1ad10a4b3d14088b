import { by } from "../model/collections.ts";
import type { Graph } from "../model/graph.ts";
import { noticesOf } from "../model/limits.ts";
import type { Ledger } from "../store/ledger.ts";
import type { GraphEntries, Summary } from "../store/saved-graph.ts";
import { Attachments } from "./attachments.ts";
import { BoundFiles } from "./bound.ts";
import { Definitions } from "./definitions.ts";
import { Evaluator } from "./evaluator.ts";
import { FileLists } from "./file-lists.ts";
import { FileResults } from "./file-results.ts";
import { heirsIn } from "./heirs.ts";
import { withImplementedMembers } from "./implementations.ts";
import { Inputs, type Material } from "./inputs.ts";
import { partFinder } from "./merging.ts";
import { NameIndex } from "./names.ts";
import { Placements } from "./placements.ts";
import { LedgerQuestions } from "./questions.ts";
import { type Infer, ProgramView } from "./trace/view.ts";
import { type Groundwork, Units } from "./units.ts";

function groundworkOf(questions: LedgerQuestions, material: Material): Groundwork {
  const inputs = new Inputs(questions, material);
  const lists = new FileLists(questions);
  const placements = new Placements(questions, inputs, lists);
  const names = new NameIndex(questions, inputs, placements, lists);
  return { inputs, lists, placements, names, findParts: partFinder(questions, inputs, placements) };
}

const byFile = by<Graph["warnings"][number]>((each) => each.file);

/**
 * All facts → symbols and edges. Every stage is a set of questions to the ledger, which works out only those that a
 * change has invalidated. The order of the files plays no part.
 */
export function link(material: Material, ledger: Ledger, infer: Infer): Omit<GraphEntries, "sources"> {
  const questions = new LedgerQuestions(ledger);
  const groundwork = groundworkOf(questions, material);
  const { inputs, placements } = groundwork;
  const attachments = new Attachments(questions, groundwork);
  const units = new Units(groundwork, withImplementedMembers(questions, groundwork, attachments));
  // Who is whose heir follows from the bases, so those are found by an evaluator that knows of no heirs.
  const heirs = heirsIn(questions, inputs, units, () => linker);
  const linker: Evaluator = new Evaluator(new Evaluator().hierarchy.withHeirs(heirs));
  const bound = new BoundFiles(questions, groundwork, material.binders ?? new Map());
  const program = new ProgramView(questions, groundwork, units, linker, infer, bound.effectsOf);
  const definitions = new Definitions(questions, groundwork, units);
  const results = new FileResults(
    questions,
    inputs,
    units,
    linker,
    program.namedIn,
    program.inference.edgesIn,
    bound,
    definitions,
  );

  const summary = questions.saved("summary", (): Summary => {
    const families = inputs.families();
    const surveys = families.map((family) => placements.survey(family));
    const { warnings, cuts, ...inferred } = program.inference.inferred();
    const notes = inputs.paths().map((path) => results.notes(path));
    const notices = noticesOf([
      ...[...surveys, ...notes].flatMap((each) => each.cuts),
      ...families.flatMap((family) => attachments.cuts(family)),
      ...cuts,
    ]);
    return {
      ...inferred,
      overrideGroups: families.flatMap((family) => results.overrideGroups(family)),
      builtinCalls: notes.reduce((sum, each) => sum + each.builtinCalls, 0),
      packages: surveys
        .flatMap((each) => each.packages)
        .sort(
          by(
            (each) => each.name,
            (each) => each.family,
          ),
        ),
      packageFolders: surveys.flatMap((each) => each.packageFolders).sort(by((each) => each.folder)),
      projects: program.projects,
      entrySignals: notes.flatMap((each) => each.entrySignals),
      warnings: [...surveys.flatMap((each) => each.warnings), ...warnings, ...notices.warnings].sort(byFile),
      approximations: notices.approximations,
    };
  });

  // In the order given, which no answer depends on.
  for (const { path } of material.files) results.edges.entry(path);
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
