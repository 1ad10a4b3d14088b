import { isRanked } from "../../analysis/ranks.ts";
import { reachOf } from "../../analysis/reach.ts";
import type { Entry } from "../../analysis/schema.ts";
import { digraphOf, levelsFrom } from "../../graph/digraph.ts";
import type { FileRecord } from "../../model/graph.ts";
import { makeQuestion } from "./question.ts";
import type { QuestionContext } from "./question-context.ts";
import type { Option, QuizQuestion } from "./schema.ts";

/** Each costs two walks of the whole graph. */
const MOST_ENTRIES = 12;
const MOST_LOOKALIKES = 24;

const optionOf = (at: string): Option => ({ at });

const proofOf = ({ file, reasons: [reason] }: Entry): QuizQuestion["proof"] => ({
  file: reason?.file ?? file,
  line: reason?.line,
});

/** Asks a module that is no entry point which one leads to it. */
export function entryQuestions(around: QuestionContext): (file: FileRecord) => QuizQuestion | undefined {
  const { graph, index, modules, entries, ranks, fileAt } = around;
  const size = modules.files.length;
  const certain = digraphOf(
    size,
    modules.links.filter((link) => link.imported?.certain),
  );
  const any = digraphOf(size, modules.links);
  const loadedBy = reachOf(graph);
  const leading = entries.slice(0, MOST_ENTRIES).map((entry) => {
    const start = [modules.nodeOf(entry.file) as number];
    const perhaps = new Set(levelsFrom(any, loadedBy([entry.file])).flat());
    const isBlind = [...perhaps].some((node) => {
      const { path, status } = modules.files[node] as FileRecord;
      return (
        status !== "parsed" || index.edgesIn(path).some((edge) => edge.kind === "import" && edge.scope === "unresolved")
      );
    });
    return { entry, surely: new Set(levelsFrom(certain, start).flat()), perhaps: isBlind ? undefined : perhaps };
  });
  const entryFiles = new Set(entries.map(({ file }) => file));
  const others = ranks.byCentrality
    .filter((path) => !entryFiles.has(path) && isRanked(fileAt(path) as FileRecord))
    .slice(0, MOST_LOOKALIKES);

  return (file) => {
    if (entryFiles.has(file.path)) return undefined;
    const node = modules.nodeOf(file.path) as number;
    const right = leading.find(({ surely }) => surely.has(node))?.entry;
    const astray = leading.flatMap(({ entry, perhaps }) => (perhaps && !perhaps.has(node) ? entry.file : []));
    return (
      right &&
      makeQuestion(file, {
        asks: "entry",
        proof: proofOf(right),
        right: right.file,
        tiers: [[astray], [others]],
        isWrong: (path) => path !== file.path,
        optionOf,
      })
    );
  };
}
