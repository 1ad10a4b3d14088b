import { groupBy, unique } from "../../model/collections.ts";
import type { Outgoing } from "../../model/outgoing.ts";
import { isInside } from "../../model/paths.ts";
import { type Deployment, withoutClusterDomain } from "../deployments/deployment.ts";
import type { Drafts } from "./drafts.ts";
import { serviceId } from "./homes.ts";

const LOCAL = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|host\.docker\.internal|testserver|test)$/;

export const isLocalHost = (host: string): boolean => LOCAL.test(host);

/** Which service answers to a name on the network. All services go by their ids. */
export class Hosts {
  private readonly names: Map<string, string>;
  private readonly withCode: Set<string>;
  private readonly parts: Map<string, Deployment[]>;

  constructor(
    private readonly deployments: Deployment[],
    { homes, entities }: Drafts,
  ) {
    const services = deployments.filter(({ product }) => !product);
    this.parts = groupBy(services, ({ name }) => serviceId(name));
    this.withCode = new Set(homes.all.map(({ id }) => id));
    const aliases = services.flatMap(({ name, hostNames }) =>
      hostNames.map((host) => ({ name: host, id: serviceId(name) })),
    );
    const all = [...aliases, ...homes.all, ...entities.filter(({ kind }) => kind === "service")];
    this.names = new Map(all.map(({ name, id }) => [name.toLowerCase(), id]));
  }

  named(host: string): string | undefined {
    return this.names.get(withoutClusterDomain(host.toLowerCase()));
  }

  /** Whether a service's code is in this repository. */
  hasCode(service: string): boolean {
    return this.withCode.has(service);
  }

  /** For each service with code here: the other names that it answers to, and those that it is deployed to need. */
  deployed(): Outgoing["services"] {
    return [...this.parts].flatMap(([id, parts]) => {
      const hosts = unique(parts.flatMap(({ hostNames }) => hostNames));
      const needs = unique(
        parts.flatMap((each) =>
          each.needs.flatMap(({ name, declared }) => (declared || this.named(name) || !name.includes(".") ? name : [])),
        ),
      );
      return this.hasCode(id) && parts[0] ? { name: parts[0].name, hosts, needs } : [];
    });
  }

  /** The services that one is deployed to need, or that one of its settings points at. */
  neededBy(service: string, setting?: string): string[] {
    const needs = (this.parts.get(service) ?? []).flatMap((each) => each.needs);
    return needs.flatMap((need) =>
      setting === undefined || need.setting === setting ? (this.named(need.name) ?? []) : [],
    );
  }

  /** The service whose container is given a file as a volume. */
  mounting(file: string): string | undefined {
    const found = this.deployments.find(({ volumes }) => volumes?.some((path) => path !== "" && isInside(file, path)));
    return found && serviceId(found.name);
  }
}
