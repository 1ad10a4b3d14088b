import { perGraph } from "../graph/per-graph.ts";
import { by, groupBy, unique } from "../model/collections.ts";
import type { EntryKind, FileRecord, Graph, Project } from "../model/graph.ts";
import { shortPackageName } from "../model/package-names.ts";
import { baseNameOf, folderOf, foldersAbove, joinPath, relativeTo } from "../model/paths.ts";
import { descriptionOf } from "./conventions.ts";
import { moduleGraphOf } from "./module-graph.ts";
import { candidatesOf, type ProgramCandidate } from "./programs/candidates.ts";
import { kindFinder } from "./programs/kinds.ts";
import { type ProgramKind, programKindSchema } from "./schema.ts";
import { linesIn, mainLanguageOf } from "./sizes.ts";

/** A part of the repository that is run or published by itself, or the code that such parts share. */
export interface Program {
  /** Made from its name, and safe in an address or a file's name. */
  id: string;
  name: string;
  kind: ProgramKind;
  /** Where its manifest or its container's build is. Empty for the root. Other programs may lie inside it. */
  folder: string;
  /** The folders directly under `folder` that hold its code. */
  folders: string[];
  /** The id of the language that most of its lines are in. */
  language: string;
  /** What an app is made with, such as `React`. */
  technology?: string;
  /** From its manifest. */
  description?: string;
  /** The id of its service or package on the service map. */
  service?: string;
  /** The modules that start it or make it public, the strongest kind of evidence first. May be empty. */
  waysIn: string[];
  /** Its modules, without tests. Never empty. */
  files: FileRecord[];
}

export interface Programs {
  /** What people run comes before what it is built on; within a kind, the largest is first. */
  all: Program[];
  /** A test belongs to the program in whose folder it lies. Examples, docs and tooling belong to none. */
  programOf(file: string): Program | undefined;
}

const WAYS_IN: EntryKind[] = ["app", "command", "library", "main", "script"];

/** A workspace's root with more than this share of the code is a program, whatever else is known of it. */
const MAX_WORKSPACE_SHARE = 0.2;

/** The repository's programs. Only one with no code of a product has none. */
export const programsOf = perGraph((graph): Programs => {
  const candidates = candidatesOf(graph);
  const ownerOf = new Map(candidates.flatMap((each) => each.files.map(({ path }) => [path, each])));
  const imported = importedAmong(graph, ownerOf);
  const around = new Set(candidates.flatMap(({ folder }) => foldersAbove(folder)));
  const signals = groupBy(graph.entrySignals, ({ file }) => ownerOf.get(file));
  const kindOf = kindFinder(graph);

  const found = candidates.flatMap((candidate) => {
    const own = (signals.get(candidate) ?? []).filter(({ kind }) => WAYS_IN.includes(kind));
    const kind =
      kindOf(candidate, {
        entryKinds: new Set(own.map((signal) => signal.kind)),
        surface: own.reduce((most, { exports = [] }) => Math.max(most, exports.length), 0),
        isImported: imported.has(candidate),
        holdsOthers: around.has(candidate.folder),
      }) ?? (candidate.files.length > MAX_WORKSPACE_SHARE * ownerOf.size ? "library" : undefined);
    const waysIn = unique(own.sort(by((signal) => WAYS_IN.indexOf(signal.kind))).map(({ file }) => file));
    return kind ? { tests: candidate.tests, program: { ...describe(graph, candidate, kind), waysIn } } : [];
  });

  nameApart(found.map(({ program }) => program));
  const programs = new Map(
    found.flatMap(({ program, tests }) => [...program.files, ...tests].map(({ path }) => [path, program])),
  );
  return {
    all: found
      .map(({ program }) => program)
      .sort(
        by(
          ({ kind }) => programKindSchema.options.indexOf(kind),
          ({ files }) => -linesIn(files),
          ({ id }) => id,
        ),
      ),
    programOf: (file) => programs.get(file),
  };
});

function importedAmong(graph: Graph, ownerOf: Map<string, ProgramCandidate>): Set<ProgramCandidate | undefined> {
  // One program needs no look at the edges, which a diff would pay for.
  if (new Set(ownerOf.values()).size < 2) return new Set();
  const { files, links } = moduleGraphOf(graph);
  const owners = files.map(({ path }) => ownerOf.get(path));
  const crossing = links.filter(({ from, to, certain }) => certain && owners[from] && owners[from] !== owners[to]);
  return new Set(crossing.map(({ to }) => owners[to]));
}

function describe(
  graph: Graph,
  { folder, projects, entity, files }: ProgramCandidate,
  kind: ProgramKind,
): Omit<Program, "waysIn"> {
  const language = mainLanguageOf(files);
  const family = graph.languages.find(({ id }) => id === language)?.family;
  const project: Project | undefined = projects.find((each) => each.family === family) ?? projects[0];
  const packageName = project?.name && shortPackageName(project.name);
  const nested = files.filter(({ path }) => folderOf(path) !== folder);
  return {
    id: "",
    // A library is imported by its package's name, whatever a container is called.
    name: (kind === "library" && packageName) || entity?.name || packageName || baseNameOf(folder) || "app",
    kind,
    folder,
    folders: unique(nested.map(({ path }) => joinPath(folder, relativeTo(path, folder).split("/")[0] ?? ""))),
    language,
    technology: entity?.technology,
    description: descriptionOf(project),
    service: entity?.id,
    files,
  };
}

/** Programs that share a name are named after their folders. Ids are given out by folder, so that a program's size cannot change them. */
function nameApart(programs: Program[]): void {
  for (const same of groupBy(programs, ({ name }) => name.toLowerCase()).values())
    if (same.length > 1) for (const program of same) program.name = program.folder || program.name;
  const taken = new Set<string>();
  for (const program of programs.toSorted(by(({ folder }) => folder))) {
    const wanted =
      program.name
        .toLowerCase()
        .match(/[a-z\d]+/g)
        ?.join("-") ?? "program";
    program.id = wanted;
    for (let attempt = 2; taken.has(program.id); attempt++) program.id = `${wanted}-${attempt}`;
    taken.add(program.id);
  }
}
