import { isFrontFile, stemOf } from "../../analysis/conventions.ts";
import { by, groupBy, memoize, unique } from "../../model/collections.ts";
import type { Edge, FileRecord } from "../../model/graph.ts";
import { baseNameOf, folderOf, foldersAbove } from "../../model/paths.ts";
import { scatter } from "../shared/scatter.ts";
import { makeQuestion } from "./question.ts";
import { isInView, mentions, type QuestionContext } from "./question-context.ts";
import type { QuizQuestion } from "./schema.ts";

const NOTABLE = 5;

const isCertainImport = ({ kind, certainty }: Edge): boolean => kind === "import" && certainty === "certain";

export interface ImportQuestions {
  imported(file: FileRecord): QuizQuestion | undefined;
  importer(file: FileRecord): QuizQuestion | undefined;
}

export function importQuestions(around: QuestionContext): ImportQuestions {
  const { graph, ranks, fileAt, textOf } = around;
  const { edgesIn, edgesInto, filesOfPackage } = around.index;
  const pathsOf = memoize((files: FileRecord[]) => files.map(({ path }) => path));
  const circlesOf = (file: FileRecord): string[][][] => around.circlesAround(file).map((files) => [pathsOf(files)]);
  const folders = graph.packageFolders.map(({ folder }) => folder);
  const packagesOf = new Map(
    [...groupBy(graph.packages, ({ family }) => family)].map(([family, all]) => [family, all.map(({ name }) => name)]),
  );

  /** All that any edge of a module leads to. Nothing where it may import what no edge shows. */
  const touchedBy = memoize((path: string): Set<string> | undefined => {
    const edges = edgesIn(path);
    if (fileAt(path)?.status !== "parsed" || edges.some(({ rule }) => rule === "computed-specifier")) return undefined;
    const targets = unique(edges.flatMap(({ scope, to, toFile }) => (scope === "unresolved" ? [] : (toFile ?? to))));
    const files = [path, ...targets.filter((target) => fileAt(target))];
    return new Set([
      ...targets,
      ...files.map((file) => folderOf(file) || "."),
      ...targets.flatMap((target) => filesOfPackage(target) ?? []),
      // Importing a module may first run the front file of each folder above it.
      ...files.flatMap(foldersAbove).map((folder) => `${folder}/`),
      path,
    ]);
  });

  const cannotImport = (importer: string, target: string): boolean => {
    const touched = touchedBy(importer);
    if (!touched || touched.has(target)) return false;
    if (!fileAt(target)) return !mentions(textOf(importer), baseNameOf(target.replace(/^\w+:/, "")));
    if (!isFrontFile(target)) return !mentions(textOf(importer), stemOf(target));
    return !touched.has(`${folderOf(target)}/`) && !mentions(textOf(importer), baseNameOf(folderOf(target)));
  };

  const isShown = (from: FileRecord, path: string | undefined): boolean => {
    const file = fileAt(path ?? "");
    return file !== undefined && isInView(from, file);
  };

  const ask = (file: FileRecord, asks: "import" | "importer", edge: Edge | undefined, tiers: string[][][]) =>
    edge &&
    makeQuestion(file, {
      asks,
      proof: { file: edge.file, line: edge.line },
      right: asks === "import" ? edge.to : edge.file,
      tiers,
      isWrong: (each) => (asks === "import" ? cannotImport(file.path, each) : cannotImport(each, file.path)),
      optionOf: (at) => ({ at }),
    });

  /** One of the most central few: always the first, and the best-known name would always be the answer. */
  const notable = (edges: Edge[], end: "to" | "file"): Edge | undefined =>
    edges
      .sort(by((edge) => -ranks.centralityOf(edge[end])))
      .slice(0, NOTABLE)
      .sort(
        by(
          ({ timing }) => Number(timing === "type"),
          ({ file, to }) => scatter(file + to),
        ),
      )[0];

  return {
    imported(file) {
      const imports = edgesIn(file.path).filter(isCertainImport);
      const ofModule = notable(
        imports.filter(({ toFile }) => toFile !== file.path && isShown(file, toFile)),
        "to",
      );
      const ofFolder = imports.find(({ scope, to }) => scope === "project" && filesOfPackage(to));
      const ofPackage = imports.findLast(({ scope }) => scope === "external");
      return (
        ask(file, "import", ofModule, ofModule ? circlesOf(fileAt(ofModule.to) as FileRecord) : []) ??
        ask(file, "import", ofFolder, [[folders]]) ??
        ask(file, "import", ofPackage, [[packagesOf.get(around.familyOf(file) ?? "") ?? []]])
      );
    },
    importer(file) {
      const edge = notable(
        edgesInto(file.path).filter(
          (each) => isCertainImport(each) && each.file !== file.path && isShown(file, each.file),
        ),
        "file",
      );
      return ask(file, "importer", edge, edge ? circlesOf(fileAt(edge.file) as FileRecord) : []);
    },
  };
}
