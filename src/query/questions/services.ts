import { z } from "zod";
import type { Catalogue } from "../../analysis/agents/catalogue.ts";
import { namesOf, plural } from "../../analysis/wording.ts";
import { append, by, groupBy } from "../../model/collections.ts";
import { isAtLeast, QUALITIES, type Quality, qualitySchema, restingOn } from "../../model/grounding.ts";
import { linksOf, type PeerLink } from "../../model/peers.ts";
import { codeEndOf, type Entity, entityKindSchema, type Relation } from "../../model/services.ts";
import { refLine } from "../../report/levels.ts";
import { unreadFiles } from "../blind-spots.ts";
import { peerNotes } from "../peers.ts";
import { cutLists, defineQuery, indented, limitField, listing } from "../query.ts";

interface Link {
  from: string;
  to: string;
  /** An endpoint's or a channel's id; absent for a dependency that is only declared. */
  through?: string;
  quality: Quality;
}

/** Which service calls, sends to or depends on which. */
function linksAmong({ index }: Catalogue, relations: Relation[]): Link[] {
  const serviceOf = ({ from, codeFile, service }: Relation): string | undefined =>
    codeFile === undefined ? from : service;
  const listeners = groupBy(
    relations.filter(({ kind }) => kind === "listens"),
    ({ to }) => to,
  );
  const links = relations.flatMap((relation): Partial<Link>[] => {
    const { kind, to, grounding } = relation;
    const [from, { quality }] = [serviceOf(relation), grounding];
    if (kind === "consumes") return [{ from, to: index.entity(to)?.service, through: to, quality }];
    if (kind === "depends-on")
      return from?.startsWith("service:") && !to.startsWith("package:") ? [{ from, to, quality }] : [];
    return (kind === "publishes" ? (listeners.get(to) ?? []) : []).map((listener) => ({
      from,
      to: serviceOf(listener),
      through: to,
      quality: restingOn([grounding, listener.grounding]).quality,
    }));
  });
  const between = links
    .filter((link): link is Link => Boolean(link.from && link.to && link.from !== link.to))
    .sort(by(({ quality }) => QUALITIES.indexOf(quality)));
  const groups = groupBy(between, ({ from, to, through = "" }) => `${from}\0${to}\0${through}`);
  return [...groups].sort(by(([key]) => key)).flatMap(([, group]) => group.slice(0, 1));
}

function relationLine(catalogue: Catalogue, own: string, relation: Relation): string {
  const { kind, from, to, file, line, grounding } = relation;
  const other = from === own ? to : from;
  const ref = other === codeEndOf(relation) ? catalogue.ref(other) : undefined;
  const end = ref ? refLine(ref, ref.file === file && from !== own ? line : ref.line) : other;
  return `${from === own ? `${kind} ${end}` : `${end} ${kind} it`} [${grounding.quality}]`;
}

function acrossLine({ direction, kind, name, here, there, grounding }: PeerLink): string {
  const [ours, theirs] = [`${here.file}:${here.line}`, `${there.peer} ${there.file}:${there.line}`];
  return `${direction === "out" ? `${ours} -> ${theirs}` : `${theirs} -> ${ours}`} by ${kind} ${name} [${grounding.quality}]`;
}

export const services = defineQuery({
  summary: "show the service map: services, endpoints, channels and tables, what links them, and how sure that is",
  input: z.object({
    name: z.string().min(1).optional().describe("show the entities whose id holds this, with the code that uses them"),
    kind: entityKindSchema.optional().describe("only entities of this kind"),
    quality: qualitySchema.optional().describe("only what is at least this sure"),
    limit: limitField(25, "entries of each list"),
  }),
  arguments: ["name"],
  async answer({ catalogue, neighbourhood }, { name, kind, quality = "speculative", limit }) {
    const { graph } = catalogue;
    const isSure = ({ grounding }: Pick<Entity, "grounding">): boolean => isAtLeast(grounding.quality, quality);
    const isNamed = (id: string): boolean => !name || id.toLowerCase().includes(name.toLowerCase());
    const chosen = graph.entities.filter((each) => isSure(each) && isNamed(each.id) && (!kind || each.kind === kind));
    const ids = new Set(chosen.map(({ id }) => id));
    const relations = graph.relations.filter(isSure);
    const around = new Map<string, Relation[]>();
    for (const relation of relations)
      for (const end of [relation.from, relation.to]) if (ids.has(end)) append(around, end, relation);
    const links = linksAmong(
      catalogue,
      relations.filter(({ codeFile }) => !codeFile || !catalogue.isTest(codeFile)),
    ).filter(({ from, to, through = "" }) => [from, to, through].some((id) => ids.has(id)));

    const nameOf = (id: string): string => catalogue.index.entity(id)?.name ?? id;
    const entityLines = ({ id, technology, folder, seenAt: [seen], dispute, grounding }: Entity): string[] => {
      const own = around.get(id) ?? [];
      const place = folder === undefined ? seen && `${seen.file}:${seen.line}` : `${folder || "."}/`;
      const handler = own.find((relation) => relation.kind === "routes-to" && relation.codeFile !== undefined);
      const handled = handler && !name ? `-> ${catalogue.ref(handler.to).short}` : undefined;
      const head = [id.slice(id.indexOf(":") + 1), technology, `[${grounding.quality}]`, place, handled];
      const detail = name ? listing("relations", own, limit, (each) => relationLine(catalogue, id, each)) : [];
      return [head.filter(Boolean).join(" "), ...indented([...(dispute ? [`disputed: ${dispute}`] : []), ...detail])];
    };
    const linkLine = ({ from, to, through, quality: sure }: Link): string =>
      `${nameOf(from)} -> ${nameOf(to)}${through ? ` by ${nameOf(through)}` : ""} [${sure}]`;

    const ofKind = groupBy(chosen, (entity) => entity.kind);
    const groups = entityKindSchema.options.map((each) => [each, ofKind.get(each) ?? []] as const);
    const shown = groups.flatMap(([, entities]) => entities.slice(0, limit));
    const peers = await neighbourhood();
    const across = (peers ? linksOf(peers.own, peers.crossings) : []).filter(
      (link) =>
        isSure(link) &&
        (!kind || kind === link.kind || (kind === "package" && link.kind === "export")) &&
        [link.entity ?? "", link.name, link.there.peer].some(isNamed),
    );
    const cut = cutLists({ ...Object.fromEntries(groups), links, ...(peers && { peers: across }) }, limit);
    const served = new Set(
      peers?.crossings.flatMap(({ user }) => (user.surface === peers.own ? `${user.file}:${user.line}` : [])),
    );
    const listed = new Set(shown.flatMap(({ id }) => (around.get(id) ?? []).slice(0, limit)));
    const cutRelations = new Set(shown.flatMap(({ id }) => around.get(id) ?? [])).size - listed.size;
    const unmatchedUses = graph.looseEnds
      .filter(({ kind: what, file, line }) => what !== "request" || !served.has(`${file}:${line}`))
      .map(({ kind: what, text, file, line }) => `${what} ${text} at ${file}:${line}`);
    const none = graph.entities.length > 0 ? "No entity fits." : "No service, endpoint, channel or table was found.";
    return {
      data: {
        entities: shown,
        links: links.slice(0, limit),
        relations: [...listed],
        ...(peers && { peers: across.slice(0, limit) }),
        totals: cut.data.totals,
      },
      lines:
        chosen.length + across.length === 0
          ? [none]
          : [
              ...listing("links", links, limit, linkLine),
              ...listing("with other repositories", across, limit, acrossLine),
              ...groups.flatMap(([title, entities]) => listing(title, entities, limit, entityLines)),
            ],
      notes: [
        ...cut.notes,
        ...(cutRelations > 0
          ? [`${plural(cutRelations, "relation")} left out${name ? "" : " of the JSON"}; raise --limit.`]
          : []),
        ...(unmatchedUses.length > 0
          ? [`${plural(unmatchedUses.length, "use")} could not be placed: ${namesOf(unmatchedUses, 2)}.`]
          : []),
        ...unreadFiles(catalogue),
        ...peerNotes(peers),
      ],
    };
  },
});
