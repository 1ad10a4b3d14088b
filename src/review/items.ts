import { quote } from "../analysis/wording.ts";
import { indexed } from "../graph/indexed.ts";
import type { Claim } from "../model/claims.ts";
import { groupBy } from "../model/collections.ts";
import type { Edge, Graph } from "../model/graph.ts";
import { groundingOfEdge, isInferred } from "../model/grounding.ts";
import { keyOf, type ReviewItem } from "../model/review.ts";
import { codeEndOf, type Place } from "../model/services.ts";
import { claimId, shortHash } from "./claims/claim.ts";

/** An item that has no status yet, which comes from people's decisions. */
export type Unjudged = Omit<ReviewItem, "status" | "events"> & { needsDecision: boolean; about?: string };

const QUOTED_ID = /(?<=`)[^`]+#[^`]+(?=`)/g;

/** The same item, as it would be with other ids for the code that it names. */
export function renamed(item: Unjudged, rename: (id: string) => string): Unjudged {
  const subjects = item.subjects.map(rename);
  const text = item.text.replace(QUOTED_ID, rename);
  if (item.claimKind) return { ...item, id: claimId(subjects[0] ?? "", item.claimKind, item.about), text, subjects };
  const ids = item.text.match(QUOTED_ID) ?? [];
  const newKey = ids.reduce(
    (each, id) => `${each} `.replace(` ${id} `, () => ` ${rename(id)} `).slice(0, -1),
    item.key,
  );
  return { ...item, id: `f-${shortHash(newKey)}`, text, subjects };
}

const MOST_EVIDENCE = 3;

const evidenceAt = (places: Place[]): Pick<ReviewItem, "evidence" | "omittedEvidence"> => ({
  evidence: places.slice(0, MOST_EVIDENCE).map(({ file, line }) => ({ file, line, endLine: line })),
  omittedEvidence: Math.max(0, places.length - MOST_EVIDENCE) || undefined,
});

function factItem(key: string, item: Omit<Unjudged, "id" | "key" | "needsDecision">): Unjudged {
  return { id: `f-${shortHash(key)}`, key, ...item, needsDecision: item.grounding.needsReview };
}

export function claimItem({ id, subject, about, kind, text, evidence, dispute, grounding, tier }: Claim): Unjudged {
  const needsDecision = tier === "needs-approval";
  return {
    id,
    key: id,
    kind: "claim",
    claimKind: kind,
    about,
    text: `${quote(subject)}: ${text}`,
    subjects: [subject],
    evidence,
    dispute,
    grounding,
    needsDecision,
  };
}

const EDGE_VERBS: Record<Edge["kind"], string> = {
  import: "may import",
  call: "may call",
  inherit: "may extend",
  override: "may override",
  reference: "may use",
  flow: "may run on into",
};

/** Every entity and relation, and every possible edge within the project. */
export function factItems(graph: Graph): Unjudged[] {
  const { entities, relations, edges } = graph;
  const named = (id: string): string => quote(indexed(graph).entity(id)?.name ?? id);
  const declaring = groupBy(
    relations.filter(({ kind }) => kind === "routes-to" || kind === "implements"),
    ({ kind, from, to }) => (kind === "routes-to" ? from : to),
  );
  const possible = groupBy(
    edges.filter((edge) => edge.scope === "project" && isInferred(edge)),
    keyOf,
  );
  return [
    ...entities.map(({ id, kind, name, seenAt, dispute, grounding }) => {
      const subjects = (declaring.get(id) ?? []).flatMap((relation) => codeEndOf(relation) ?? []);
      const text = `The ${kind === "env" ? "setting" : kind} ${quote(name)} exists.`;
      return factItem(id, { kind, text, subjects, ...evidenceAt(seenAt), dispute, grounding });
    }),
    ...relations.map((relation) => {
      const { kind, from, to, grounding } = relation;
      const text = `${named(from)} ${kind.replace("-", " ")} ${named(to)}.`;
      return factItem(keyOf(relation), {
        kind,
        text,
        subjects: [codeEndOf(relation) ?? []].flat(),
        ...evidenceAt([relation]),
        grounding,
      });
    }),
    ...[...possible].map(([key, same]) => {
      const edge = same[0] as Edge;
      const text = `${quote(edge.from)} ${EDGE_VERBS[edge.kind]} ${quote(edge.to)}.`;
      return factItem(key, {
        kind: edge.kind,
        text,
        subjects: [edge.from],
        ...evidenceAt(same),
        grounding: groundingOfEdge(edge),
      });
    }),
  ];
}
