import { by, groupBy, unique } from "../model/collections.ts";
import type { Edge } from "../model/graph.ts";
import type { Questions } from "../model/questions.ts";
import { ofKind, type SavedActor, type SavedDetection } from "./saved-detections.ts";

// A framework's conventions join code that no syntax joins. Each such link becomes an edge that names its rule.

type SeenLink = SavedDetection<"link">;

interface End {
  id: string;
  /** Absent for an asset. */
  file?: string;
  isGuessed: boolean;
}

const isGuessed = ({ grounding }: SavedDetection): boolean => grounding.evidence.fallbacksApplied !== undefined;

const endAt = ({ id, file }: SavedActor, guessed = false): End => ({ id, file, isGuessed: guessed });

const keyOf = ({ registry, name }: { registry: string; name: string }): string => `${registry}\0${name}`;

function edgesOf(link: SeenLink, ends: End[]): Edge[] {
  const { kind, by: party, at, rule, to } = link;
  const isImport = kind === "import";
  const start = {
    kind,
    from: isImport ? party.file : party.id,
    rule,
    file: party.file,
    line: at.file === party.file ? at.line : (party.code?.line ?? 1),
    name: link.name ?? ("registry" in to ? to.name : undefined),
    timing: isImport ? (link.timing ?? "deferred") : undefined,
  };
  if (ends.length === 0 && "registry" in to)
    return link.optional ? [] : [{ ...start, to: to.name, scope: "unresolved", certainty: "unresolved" }];
  const idOf = (end: End): string => (isImport ? (end.file ?? end.id) : end.id);
  const ids = unique(ends.map(idOf));
  return ids.flatMap((id): Edge[] => {
    const same = ends.filter((end) => idOf(end) === id);
    const isCertain = ids.length === 1 && !isGuessed(link) && same.some((end) => !end.isGuessed);
    if (id === start.from && kind !== "call") return [];
    return [
      { ...start, to: id, toFile: same[0]?.file, scope: "project", certainty: isCertain ? "certain" : "possible" },
    ];
  });
}

/** Two rules may see one use. A guess at a file adds nothing where the same code loads it for certain. */
function distinct(edges: Edge[]): Edge[] {
  const endsOf = ({ kind, from, to }: Edge): string => `${kind}\0${from}\0${to}`;
  const joined = new Set(edges.filter(({ certainty }) => certainty === "certain").map(endsOf));
  const isRedundant = (edge: Edge): boolean =>
    edge.certainty === "possible" && edge.to === edge.toFile && joined.has(endsOf(edge));
  const byPlace = groupBy(
    edges.filter((edge) => !isRedundant(edge)),
    (edge) => `${endsOf(edge)}\0${edge.line}\0${edge.name}`,
  );
  return [...byPlace.values()].map(([first]) => first as Edge);
}

/** Defines the edges that conventions add to each file. `seenIn` gives what the rules saw in one of `origins`. */
export function conventionEdges(
  questions: Questions,
  origins: () => string[],
  seenIn: (origin: string) => SavedDetection[],
): (path: string) => Edge[] {
  const registrations = questions.saved("registrations", (origin) =>
    ofKind(seenIn(origin), "registration").map((each) => [keyOf(each), endAt(each.target, isGuessed(each))] as const),
  );
  const registered = questions
    .index("registration", origins, registrations)
    .lookUp("of", (found) => found.map(({ item }) => item));
  const links = questions.saved("links seen", (origin) =>
    ofKind(seenIn(origin), "link").map((link) => [link.by.file, link] as const),
  );
  const linksFrom = questions.index("link", origins, links).lookUp("from", (found) => found.map(({ item }) => item));

  const endsOf = ({ to }: SeenLink): End[] => {
    if ("registry" in to) return registered("", keyOf(to));
    return ["asset" in to ? { id: to.asset, isGuessed: false } : endAt(to.target)];
  };
  return (path) =>
    distinct(linksFrom("", path).flatMap((link) => edgesOf(link, endsOf(link)))).sort(by((edge) => edge.line));
}
