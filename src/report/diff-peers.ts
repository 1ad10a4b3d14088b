import { formatCount, plural } from "../analysis/wording.ts";
import { groupBy, unique } from "../model/collections.ts";
import type { DiffReport } from "../model/diff.ts";
import { isSure, type PeerLink, type PeerSite, type PeerStatus, unreadPeers } from "../model/peers.ts";
import { andMore, code, linked, prose, someNames } from "./diff-links.ts";

// What a report says of other repositories.

export const siteLink = ({ file, line, url }: PeerSite): string => linked(code(`${file}:${line}`), url);

function peerLink({ name, commit, uncommitted, atlasUrl }: PeerStatus): string {
  const when = commit ? ` ${uncommitted ? "since" : "at"} ${commit.slice(0, 7)}` : "";
  return linked(code(name), atlasUrl) + when;
}

/** For the top of a report. */
export function unreadPeersNotice({ peers }: DiffReport, most: number): string | undefined {
  const unread = unreadPeers(peers);
  if (unread.length === 0) return undefined;
  const told = unread.slice(0, most).map(({ name, problem }) => `${code(name)}: ${prose(problem)}`);
  const rest = unread.slice(most).map(({ name }) => name);
  const others = rest.length > 0 ? ` Also ${someNames(rest, 2 * most)}.` : "";
  const what = unread.length === 1 ? "it uses" : "they use";
  return `> ⚠️ **${plural(unread.length, "peer")} could not be read, so what ${what} is not known.** ${told.join(" ")}${others}`;
}

export const readPeers = ({ peers = [] }: DiffReport): PeerStatus[] => peers.filter(({ problem }) => !problem);

const WHY_UNSEEN = "a member is only matched where the type of its value can be followed from an import";

const membersOf = ({ mayUse }: PeerStatus, most: number): string =>
  someNames(mayUse?.members ?? [], most, mayUse?.count);

export function peerRow(peer: PeerStatus): string {
  const mayUse = peer.mayUse && `It may use ${membersOf(peer, Number.POSITIVE_INFINITY)} unseen: ${WHY_UNSEEN}.`;
  const notes = [peer.unseen && prose(peer.unseen), mayUse].filter(Boolean);
  return peerLink(peer) + (notes.length > 0 ? `. ${notes.join(" ")}` : "");
}

/** The changed members that peers may use though no use was found. */
export function unseenMembersNotice(report: DiffReport, most: number): string | undefined {
  const peers = readPeers(report).filter(({ mayUse }) => mayUse);
  const told = [...groupBy(peers, (peer) => membersOf(peer, most))].map(([members, same]) => {
    const names = same.map(({ name }) => code(name));
    return `${andMore(names, most)} may use ${members}`;
  });
  const others = told.length > most ? `; and ${formatCount(told.length - most)} more` : "";
  return told.length > 0
    ? `**Not ruled out:** ${told.slice(0, most).join("; ")}${others}, since ${WHY_UNSEEN}.`
    : undefined;
}

/** The peers that were read, each with its commit. Where a contract breaks, also which of them are not seen whole. */
export function peersLine(report: DiffReport, most: number): string | undefined {
  const peers = readPeers(report);
  const partial = report.contracts?.some(({ breaking }) => breaking) ? peers.filter(({ unseen }) => unseen) : [];
  const names = partial.map(({ name }) => name);
  const doubt = names.length > 0 ? ` A use could hide in ${someNames(names, most)}.` : "";
  return peers.length > 0 ? `**Peers:** ${andMore(peers.map(peerLink), most)}.${doubt}` : undefined;
}

export const peerImpactRow = (link: PeerLink): string =>
  `${code(link.there.peer)} ${isSure(link) ? "uses" : "may use"} ${link.kind} ${code(link.name)} at ${siteLink(link.there)}`;

export function peerImpactLine({ peerImpact = [] }: DiffReport, most: number): string | undefined {
  const peers = [...groupBy(peerImpact, ({ there }) => there.peer)].map(([peer, links]) => {
    const names = unique(links.map(({ name }) => code(name)));
    return `${links.some(isSure) ? "" : "possibly "}${code(peer)} (by ${andMore(names, 2)})`;
  });
  return peers.length > 0 ? `**Reaches other repositories:** ${andMore(peers, most)}.` : undefined;
}
