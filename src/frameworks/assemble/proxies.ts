import { by } from "../../model/collections.ts";
import type { Grounding } from "../../model/grounding.ts";
import { ofKind, type SavedDetection } from "../saved-detections.ts";
import type { Drafts } from "./drafts.ts";
import { type Hosts, isLocalHost } from "./hosts.ts";

interface Route {
  prefix: string;
  replacement: string;
  /** The service that forwards, and the one that it forwards to. */
  owner?: string;
  target?: string;
  host?: string;
  /** It forwards to a host on the internet. */
  leaves: boolean;
  grounding: Grounding;
}

export type Forwarded = Route & { path: string };

/** Where the repository's proxies send each path. */
export class Proxies {
  private readonly routes: Route[];

  /** Also adds that each proxy depends on the services that it forwards to. */
  constructor(detections: SavedDetection[], hosts: Hosts, drafts: Drafts) {
    const services = new Set(drafts.entities.map(({ id }) => id));
    const all = ofKind(detections, "proxy").map(
      ({ prefix, replacement, host = "", setting, at, grounding, inCode }): Route => {
        const home = drafts.homes.of(at.file);
        // A proxy's file may lie anywhere in a project that it is no part of.
        const owner = inCode ? home.id : (hosts.mounting(at.file) ?? (home.folder === "" ? undefined : home.id));
        const target = setting && owner ? hosts.neededBy(owner, setting)[0] : hosts.named(host);
        if (owner && target && services.has(owner) && services.has(target))
          drafts.between("depends-on", owner, target, at, grounding);
        return {
          prefix,
          replacement,
          owner,
          target,
          host,
          leaves: !target && host.includes(".") && !isLocalHost(host),
          grounding,
        };
      },
    );
    this.routes = all.sort(by(({ prefix }) => -prefix.length));
  }

  /** The ways that a path may be sent on, the longest prefix first. */
  forward(path: string): Forwarded[] {
    return this.routes
      .filter(({ prefix }) => path.startsWith(prefix) || `${path}/` === prefix)
      .map((route) => ({
        ...route,
        path: `/${route.replacement}${path.slice(route.prefix.length)}`.replace(/\/{2,}/g, "/"),
      }));
  }
}
