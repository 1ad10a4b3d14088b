import type { Grounding } from "../../model/grounding.ts";
import type { ContractKind, PeerSite, PeerStatus } from "../../model/peers.ts";
import type { ServiceDiagram } from "../shared/system/schema.ts";

// The atlas of a system is laid out in the run that computes it, so none of this is stored.

/** A box: a repository, or one service of a repository that has several. */
export interface SystemMember {
  id: string;
  label: string;
  repository: string;
}

export interface ContractRef {
  kind: ContractKind;
  name: string;
  /** The repository on whose page it stands, and its anchor there. */
  repository: string;
  anchor: string;
}

export type ContractUse = PeerSite & { grounding: Grounding };

/** One request or message on the way, in the order of a walk that goes deep first. */
export interface SystemFlowStep {
  depth: number;
  contract: ContractRef;
  /** The line that sends it, and the member that gets it. */
  sender: PeerSite;
  receiver: string;
  isSure: boolean;
  /** It is followed further up in the same flow. */
  isRepeat: boolean;
}

export interface SystemContract extends ContractRef {
  providers: PeerSite[];
  users: ContractUse[];
  /** Of an endpoint: what it sets off. */
  flow?: { steps: SystemFlowStep[]; isCut: boolean };
}

export interface SystemRepository extends PeerStatus {
  slug: string;
  members: SystemMember[];
  diagram?: ServiceDiagram;
  /** Of exports, only those that are used. */
  contracts: SystemContract[];
  /** The top-level exports that no other repository is seen to use. */
  unusedExports: { name: string; url?: string }[];
  uses: { contract: ContractRef; sites: ContractUse[] }[];
  /** Its requests that nothing serves, and the channels that it hears and nothing publishes to. */
  unserved: { text: string; site: PeerSite }[];
  usedBy: string[];
  dependsOn: string[];
}

/** Members that have more to do with each other than with the rest. */
export interface Area {
  id: string;
  label: string;
  members: SystemMember[];
  diagram: ServiceDiagram;
}

export interface ServiceCycle {
  /** A cycle of `requests` can deadlock, or fail as one. Any other is coupling. */
  kind: "requests" | "coupling";
  members: SystemMember[];
  /** One shortest loop. */
  hops: { from: string; to: string; contract: ContractRef; site: PeerSite }[];
}

export interface SystemView {
  repositories: SystemRepository[];
  unread: (PeerStatus & { problem: string })[];
  members: SystemMember[];
  /** Of the members, or of the areas where there are any. */
  diagram: ServiceDiagram;
  areas: Area[];
  cycles: ServiceCycle[];
  /** One for each pair of members and contract. `from` depends on `to`. */
  links: { from: string; to: string; kind: ContractKind; name: string; sure: boolean }[];
}
