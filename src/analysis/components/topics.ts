import { by, groupBy } from "../../model/collections.ts";
import type { FileRecord } from "../../model/graph.ts";
import { joinPath } from "../../model/paths.ts";
import { shortNamesOf } from "../../model/short-names.ts";
import { stemOf } from "../conventions.ts";
import type { ModuleGraph } from "../module-graph.ts";
import { linesIn } from "../sizes.ts";
import { namesOf } from "../wording.ts";
import type { ComponentDraft } from "./draft.ts";
import { nameAfterModules } from "./folders.ts";

/** Smaller topics go among the leftovers. */
const MIN_TOPIC_FILES = 4;
/** No topic grows past this many times the average size. */
const MAX_IMBALANCE = 2.5;
/** The time to merge grows with the cube of this. Smaller families beyond it go among the leftovers. */
const MAX_FAMILIES = 300;

interface Cluster {
  files: FileRecord[];
  /** How strongly its modules are tied to each module of the repository, as a vector of length 1. */
  ties: Map<number, number>;
}

/**
 * Groups the modules of a large flat folder. Those whose names start with the same word stay together, and these
 * families merge by how alike their neighbours are. Each topic is named after its largest modules.
 */
export function topicsOf(loose: ComponentDraft, room: number, modules: ModuleGraph): ComponentDraft[] {
  const wanted = Math.min(room, Math.ceil(loose.files.length / MIN_TOPIC_FILES));
  const tiesOf = tieFinder(modules);
  const families = [...groupBy(loose.files, (file) => firstWord(file.path)).values()]
    .sort(by((files) => -linesIn(files)))
    .slice(0, MAX_FAMILIES)
    .map((files) => ({ files, ties: tiesOf(files) }));
  const maxFiles = Math.ceil((MAX_IMBALANCE * loose.files.length) / wanted);
  const topics = mergeAlike(families, wanted, maxFiles)
    .filter((files) => files.length >= MIN_TOPIC_FILES)
    .sort(by((files) => -files.length))
    .slice(0, room - 1)
    .map((files) => topicPart(files, loose.folder));

  const taken = new Set(topics.flatMap((topic) => topic.files));
  const left = loose.files.filter((file) => !taken.has(file));
  if (left.length === 0) return topics;
  if (topics.length === 0) return [{ ...loose, kind: "group" }];
  const id = joinPath(loose.folder, "other-modules");
  const description = `${namesOf(shortNamesOf(left.map((file) => file.path)))}.`;
  return [...topics, { ...loose, kind: "group", id, name: "Other modules", files: left, description }];
}

/** `fiber` of `FiberRef.ts` and of `fiber_ref.py`. */
const firstWord = (path: string): string =>
  (/^\P{L}*(\p{Lu}+(?!\p{Ll})|\p{L}\p{Ll}*)/u.exec(stemOf(path))?.[1] ?? path).toLowerCase();

function tieFinder({ links, nodeOf }: ModuleGraph): (files: FileRecord[]) => Map<number, number> {
  const certain = links.filter((link) => link.certain);
  const ends = groupBy(
    [...certain, ...certain.map((link) => ({ ...link, from: link.to, to: link.from }))],
    (link) => link.from,
  );
  return (files) => {
    const ties = new Map<number, number>();
    const add = (node: number, weight: number) =>
      // Sharing a neighbour that everything uses says little.
      ties.set(node, (ties.get(node) ?? 0) + weight / Math.sqrt(ends.get(node)?.length ?? 1));
    for (const node of files.flatMap((file) => nodeOf(file.path) ?? [])) {
      add(node, 2);
      for (const { to, uses } of ends.get(node) ?? []) add(to, 1 + Math.log2(1 + uses));
    }
    const length = Math.sqrt([...ties.values()].reduce((sum, tie) => sum + tie * tie, 0));
    return new Map([...ties].map(([node, tie]) => [node, tie / length]));
  };
}

function likeness(a: Cluster, b: Cluster): number {
  let shared = 0;
  for (const [node, tie] of a.ties) shared += tie * (b.ties.get(node) ?? 0);
  return shared;
}

/** Average-linkage clustering, with a cap on size. */
function mergeAlike(families: Cluster[], wanted: number, maxFiles: number): FileRecord[][] {
  const groups = families.map((family) => ({
    files: family.files,
    alike: families.map((other) => likeness(family, other)),
  }));
  const live = new Map(groups.entries());
  while (live.size > wanted) {
    let best: { keep: number; drop: number; alike: number } | undefined;
    for (const [keep, a] of live) {
      for (const [drop, b] of live) {
        if (drop <= keep || a.files.length + b.files.length > maxFiles) continue;
        const alike = a.alike[drop] ?? 0;
        if (alike > (best?.alike ?? 0)) best = { keep, drop, alike };
      }
    }
    const [kept, dropped] = [live.get(best?.keep ?? -1), live.get(best?.drop ?? -1)];
    if (!best || !kept || !dropped) break;
    const share = kept.files.length / (kept.files.length + dropped.files.length);
    for (const [index, other] of live) {
      const mean = share * (kept.alike[index] ?? 0) + (1 - share) * (dropped.alike[index] ?? 0);
      kept.alike[index] = other.alike[best.keep] = mean;
    }
    kept.files = [...kept.files, ...dropped.files];
    live.delete(best.drop);
  }
  return [...live.values()].map((group) => group.files);
}

function topicPart(files: FileRecord[], folder: string): ComponentDraft {
  const paths = files.toSorted(by((file) => -file.lines)).map((file) => file.path);
  return {
    kind: "group",
    id: joinPath(folder, `${stemOf(paths[0] ?? "")}-group`),
    name: nameAfterModules(files),
    folder,
    files: files.toSorted(by((file) => file.path)),
    description: `Modules with like names or like neighbours: ${namesOf(shortNamesOf(paths), 5)}.`,
  };
}
