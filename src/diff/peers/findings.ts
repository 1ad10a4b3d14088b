import { plural, quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { by, groupBy } from "../../model/collections.ts";
import type { Graph } from "../../model/graph.ts";
import { operationName } from "../../model/operations.ts";
import { type CrossingEnd, isSure, peerSiteOf, type Unserved, unreadPeers } from "../../model/peers.ts";
import type { Comparison } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";
import {
  type Breakage,
  type ChangeAmongPeers,
  channelBreakages,
  endpointBreakages,
  exportBreakages,
  tableBreakages,
} from "./breakages.ts";
import type { LinkedState, PeerComparison } from "./sides.ts";

const MOST_SITES = 20;

/** Whether what a file declared may still be there, in a form that could not be read. */
function mayHideIn({ base, head, inHead }: Comparison, path: string): boolean {
  const file = inHead(path);
  const untold = ({ looseEnds }: Graph, at: string): number =>
    looseEnds.filter((end) => end.file === at && end.kind !== "request" && end.reason === "computed").length;
  return (
    (indexed(head.graph).file(file)?.status ?? "parsed") !== "parsed" ||
    head.graph.warnings.some((each) => each.file === file) ||
    untold(head.graph, file) > untold(base.graph, path)
  );
}

const lineOf = ({ file, line }: CrossingEnd): string => `${file}:${line}`;

/** One finding for each contract and peer. */
function findingOf(breakages: Breakage[], comparison: Comparison): FindingDraft {
  const isFirm = ({ doubtful, crossing }: Breakage): boolean => !doubtful && isSure(crossing);
  const inOrder = breakages.toSorted(
    by(
      (each) => Number(!isFirm(each)),
      ({ there }) => there.file,
      ({ there }) => there.line,
    ),
  );
  const first = inOrder[0] as Breakage;
  const { rule, fate, verb, at, there } = first;
  const sites = [...groupBy(inOrder, (each) => lineOf(each.there)).values()].map(([each]) =>
    peerSiteOf((each as Breakage).there),
  );
  const { name, commit } = there.surface;
  const where = `${quote(lineOf(there))}${commit ? ` in ${commit.slice(0, 7)}` : ""}`;
  const others = sites.length > 1 ? `, and ${plural(sites.length - 1, "other line")}` : "";
  const guess = isSure(first.crossing) ? "" : " The match is not certain.";
  return {
    rule,
    file: comparison.inHead(at.file),
    line: at.line,
    message: `${fate}, ${rule === "changed-contract" ? "and" : "but"} the peer ${quote(name)} ${verb} (${where}${others}).${guess}`,
    peerSites: sites.slice(0, MOST_SITES),
    identity: `${name}\0${fate}`,
    doubtful: !isFirm(first) || mayHideIn(comparison, at.file),
  };
}

const ownUnserved = ({ own, unserved }: LinkedState): Unserved[] =>
  unserved.filter(({ surface, isUnclear }) => surface === own && !isUnclear);

/** The requests that the change wrote, and that nothing here or in a peer serves. */
function newRequests({ base, head, statuses, comparison }: ChangeAmongPeers): FindingDraft[] {
  const keyOf = (file: string, { host, operation }: Unserved["request"]): string =>
    `${file}\0${host}\0${operationName(operation)}`;
  const known = new Set(ownUnserved(base).map(({ request }) => keyOf(comparison.inHead(request.file), request)));
  const unread = unreadPeers(statuses).length;
  // A path that names a file needs no route.
  const isNew = ({ request, text }: Unserved): boolean =>
    !known.has(keyOf(request.file, request)) && !(request.protocol === "http" && /\.\w+$/.test(text));
  return (unread < statuses.length ? ownUnserved(head) : []).filter(isNew).map(({ request, text, named }) => {
    const { file, line, code = file } = request;
    const nobody = named
      ? `the peer ${quote(named)} does not serve it`
      : `neither this repository nor a peer${unread > 0 ? " that could be read" : ""} serves it`;
    const message = `${quote(code)} requests ${quote(text)}, and ${nobody}.`;
    return { rule: "orphan-consumer", file, line, message, identity: `${code} ${text}` };
  });
}

/** What a change does to its peers, and the new requests that none of them serves. */
export function peerFindings(change: ChangeAmongPeers): FindingDraft[] {
  const breakages = [endpointBreakages, channelBreakages, tableBreakages, exportBreakages].flatMap((find) =>
    find(change),
  );
  const groups = groupBy(breakages, ({ there, fate }) => `${there.surface.name}\0${fate}`);
  return [...[...groups.values()].map((same) => findingOf(same, change.comparison)), ...newRequests(change)];
}

/** Drops the findings whose missing other end is in a peer, and those that `peerFindings` reports too. */
export function withoutFalseOrphans(
  own: FindingDraft[],
  across: FindingDraft[],
  { head }: PeerComparison,
): FindingDraft[] {
  const ends = head.crossings.flatMap(({ kind, user, provider, name }) => {
    const isHeard = kind === "channel" && provider.surface === head.own;
    return [
      ...(user.surface === head.own && kind !== "export" ? [`orphan-consumer ${lineOf(user)}`] : []),
      ...(kind === "channel" && user.surface === head.own ? [`removed-channel ${user.entity ?? name}`] : []),
      ...(isHeard ? [`orphan-producer ${provider.entity}`] : []),
    ];
  });
  const explained = new Set([
    ...ends,
    ...across
      .map(({ rule, file, line }) => `${rule} ${file}:${line}`)
      .filter((key) => key.startsWith("orphan-consumer")),
  ]);
  // An endpoint that moves to a peer is no loss to the requests here that the peer now serves.
  const moved = new Set(
    head.crossings.flatMap((each) =>
      each.kind === "endpoint" && each.user.surface === head.own && isSure(each)
        ? `removed-endpoint ${lineOf(each.user)}`
        : [],
    ),
  );
  return own.filter(({ rule, file, line, identity }) => {
    const atLine = `${rule} ${file}:${line}`;
    return !explained.has(atLine) && !explained.has(`${rule} ${identity}`) && !moved.has(atLine);
  });
}
