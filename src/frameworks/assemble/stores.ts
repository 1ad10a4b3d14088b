import { append, groupBy, unique } from "../../model/collections.ts";
import { groundedIn, restingOn, withFallbacks } from "../../model/grounding.ts";
import { clientProductOf, PRODUCTS } from "../../model/products.ts";
import { type Deployment, groundingOfContainer, type Need } from "../deployments/deployment.ts";
import { ofKind, type SavedDetection } from "../saved-detections.ts";
import type { Draft, Drafts } from "./drafts.ts";
import { type Home, serviceId } from "./homes.ts";
import { addSetting } from "./settings.ts";

const holds = (store: Draft, what: "tables" | "channels"): boolean =>
  PRODUCTS.some((product) => product.label === store.technology && product.holds === what);

/** Whether a service's code reads a setting, or has a use for the kind of store that it points at. */
function usesOfSettings(
  detections: SavedDetection[],
  { homes }: Drafts,
): (service: string, need: Need, store?: Draft) => boolean {
  const keyOf = (file: string, use: string): string => `${homes.of(file).name}\0${use}`;
  const uses = new Set([
    ...ofKind(detections, "setting").map(({ name, by }) => keyOf(by.file, `setting ${name}`)),
    ...ofKind(detections, "store").map(({ product, by }) => keyOf(by.file, `store ${product}`)),
    ...ofKind(detections, "access").map(({ by }) => keyOf(by.file, "tables")),
  ]);
  return (service, { setting }, store) =>
    [
      `setting ${setting}`,
      `store ${clientProductOf(store?.technology)}`,
      store && holds(store, "tables") && "tables",
    ].some((use) => uses.has(`${service}\0${use}`));
}

/** The containers and connections of a repository, and which service depends on which. */
export class Stores {
  private readonly stores = new Map<string, Draft>();
  /** The ids of the stores that are containers, and not only connections. */
  private readonly deployed = new Set<string>();
  private readonly usedBy = new Map<string, Draft[]>();
  /** For a service and a store, the database that each address picks, if it picks one. */
  private readonly picked = new Map<string, (string | undefined)[]>();

  constructor(
    deployments: Deployment[],
    detections: SavedDetection[],
    private readonly drafts: Drafts,
  ) {
    this.addDeployments(deployments, detections);
    for (const connection of ofKind(detections, "store")) this.addConnection(connection);
  }

  private addDeployments(deployments: Deployment[], detections: SavedDetection[]): void {
    const { drafts } = this;
    // A file that overrides another may leave the image out, so what a name is takes all its parts to tell.
    const parts = groupBy(deployments, ({ name }) => name);
    const productOf = (name: string): string | undefined => parts.get(name)?.find(({ product }) => product)?.product;
    const idOf = (name: string): string => (productOf(name) ? `datastore:${name}` : serviceId(name));
    const hosts = new Map(deployments.flatMap(({ name, hostNames }) => hostNames.map((host) => [host, name] as const)));
    for (const deployment of deployments) {
      const { name, at, folder, image } = deployment;
      const product = productOf(name);
      const technology =
        product ??
        (parts.get(name)?.some((each) => each.folder !== undefined) || drafts.homes.named(name) ? undefined : image);
      const draft: Draft = {
        id: idOf(name),
        kind: product ? "datastore" : "service",
        name,
        technology,
        folder,
        runsOnce: deployment.runsOnce || undefined,
        seenAt: [at],
        grounding: groundingOfContainer(deployment),
      };
      drafts.entity(draft);
      if (product) this.deployed.add(draft.id);
      if (product && !this.stores.has(draft.id)) this.stores.set(draft.id, draft);
    }
    const isUsed = usesOfSettings(detections, drafts);
    for (const { name, needs, settings, grounding } of deployments) {
      for (const need of needs) {
        const other = parts.has(need.name) ? need.name : hosts.get(need.name);
        const store = other ? this.stores.get(idOf(other)) : undefined;
        if (!other || other === name || (need.shared && !isUsed(name, need, store))) continue;
        const how = need.declared
          ? grounding
          : withFallbacks(groundedIn("infra", "container/address@v1"), need.fallbacks ?? []);
        drafts.between("depends-on", idOf(name), idOf(other), need.at, how);
        if (store) append(this.usedBy, idOf(name), store);
        if (store && !need.declared) append(this.picked, `${idOf(name)}\0${store.id}`, need.database);
      }
      // An image's own settings say nothing of this repository.
      const isOurs = parts.get(name)?.some(({ folder }) => folder !== undefined) || drafts.homes.named(name);
      for (const { name: setting, at } of isOurs && !productOf(name) ? settings : []) {
        const id = addSetting(drafts, setting, at, grounding);
        if (id) drafts.between("reads", idOf(name), id, at, grounding);
      }
    }
  }

  /** Code that opens a connection uses the container of that product, or else a store that only the code shows. */
  private addConnection({ product, by, at, grounding }: SavedDetection<"store">): void {
    const home = this.drafts.homes.of(by.file);
    const isIt = ({ technology }: Draft): boolean => clientProductOf(technology) === product;
    const [own, all] = [unique(this.usedBy.get(home.id)?.filter(isIt) ?? []), [...this.stores.values()].filter(isIt)];
    const deployed = all.filter((store) => this.deployed.has(store.id));
    if (own.length === 0 && deployed.length > 1) return;
    const id = `datastore:${product.toLowerCase()}`;
    const store = own[0] ??
      deployed[0] ?? { id, kind: "datastore", name: product, technology: product, seenAt: [at], grounding };
    if (deployed.length === 0) this.drafts.entity({ ...store, seenAt: [at], grounding });
    this.stores.set(store.id, store);
    append(this.usedBy, home.id, store);
    const isGuessed = deployed.length > 0 && own.length === 0;
    this.drafts.between(
      "depends-on",
      home.id,
      store.id,
      at,
      withFallbacks(grounding, isGuessed ? ["only-candidate"] : []),
    );
  }

  private databasesOf(service: string | undefined): Draft[] {
    return unique(this.usedBy.get(service ?? "") ?? []).filter((store) => holds(store, "tables"));
  }

  /** One server may hold a database for each service. */
  private pickOthers(a: Home, b: Home, store: Draft): boolean {
    const [ours = [], theirs = []] = [a, b].map(({ id }) => this.picked.get(`${id}\0${store.id}`));
    const areKnown = [ours, theirs].every((names) => names.length > 0 && !names.includes(undefined));
    return areKnown && !ours.some((name) => theirs.includes(name));
  }

  private inCommon(a: Home, b: Home): Draft[] {
    return this.databasesOf(a.id).filter(
      (store) => this.databasesOf(b.id).includes(store) && !this.pickOthers(a, b, store),
    );
  }

  /** Two connections to one product need not be to one database, but two to one container are, unless they name others. */
  shareDatabase(a: Home, b: Home): boolean {
    return this.inCommon(a, b).some(({ id }) => this.deployed.has(id));
  }

  areApart(a: Home, b: Home): boolean {
    return [a, b].every(({ id }) => this.databasesOf(id).length > 0) && this.inCommon(a, b).length === 0;
  }

  /** Puts each table and channel in its store, where only one can hold it. */
  placeContents(): void {
    const { drafts } = this;
    const users = groupBy(drafts.relations, ({ to }) => to);
    const all = [...this.stores.values()];
    for (const { id, kind, service, technology, seenAt, grounding } of drafts.entities) {
      if (kind !== "table" && kind !== "channel") continue;
      const services = unique([service, ...(users.get(id) ?? []).map((relation) => relation.service)]);
      const isDocuments = (store: Draft): boolean => (store.technology === "MongoDB") === (technology === "Mongoose");
      const fits = (store: Draft): boolean =>
        kind === "table"
          ? holds(store, "tables") && (!technology || isDocuments(store))
          : clientProductOf(store.technology) === (technology === "BullMQ" ? "Redis" : technology);
      const near = unique(services.flatMap((each) => this.usedBy.get(each ?? "") ?? [])).filter(fits);
      const [only, ...others] = near.length > 0 ? near : all.filter(fits);
      const [at] = seenAt;
      if (only && others.length === 0 && at)
        drafts.between(
          "stored-in",
          id,
          only.id,
          at,
          withFallbacks(restingOn([grounding, only.grounding]), ["only-candidate"]),
        );
    }
  }
}
