import { quote } from "../../analysis/wording.ts";
import { indexed } from "../../graph/indexed.ts";
import { append, groupBy, once, unique } from "../../model/collections.ts";
import type { Edge, Graph } from "../../model/graph.ts";
import { isAtLeast, restsOn } from "../../model/grounding.ts";
import { isParameter, segmentsOf } from "../../model/http.ts";
import { looseName, mayReach, signatureKey, signatureOf } from "../../model/operations.ts";
import {
  codeEndOf,
  type Entity,
  type Place,
  type Relation,
  tableKey,
  type UnmatchedUse,
} from "../../model/services.ts";
import type { Comparison } from "../comparison.ts";
import type { FindingDraft } from "../finding-draft.ts";
import { LineTracker } from "./sites.ts";

/** One state's entities and their relations, less those of tests. */
class EntityIndex {
  private readonly relations: Map<string, Relation[]>;
  private readonly keyed: Map<string, Entity[]>;

  constructor(readonly graph: Graph) {
    const tests = new Set(graph.files.filter(({ test }) => test).map(({ path }) => path));
    const relations = graph.relations.filter(({ codeFile = "" }) => !tests.has(codeFile));
    this.relations = groupBy(relations, ({ kind, from, to }) => `${kind} ${kind === "routes-to" ? from : to}`);
    this.keyed = groupBy(graph.entities, keyOf);
    // An endpoint whose parameter is optional, or that has a base path, still serves those other paths.
    for (const entity of this.all("endpoint"))
      for (const name of entity.aliases ?? []) append(this.keyed, signatureKey(signatureOf({ name })), entity);
  }

  private readonly calls = once(() =>
    groupBy(
      this.graph.edges.filter(({ kind }) => kind === "call"),
      ({ from }) => from,
    ),
  );

  callsBy(id: string): Edge[] {
    return this.calls().get(id) ?? [];
  }

  all(kind: Entity["kind"]): Entity[] {
    return this.graph.entities.filter((entity) => entity.kind === kind);
  }

  /** This state's version of an entity of the other. A service may have been renamed around it. */
  counterpartOf(entity: Entity): Entity | undefined {
    const alike = this.keyed.get(keyOf(entity)) ?? [];
    const isRenamed = !indexed(this.graph).entity(entity.service);
    return (
      alike.find(({ service }) => service === entity.service) ??
      (isRenamed || entity.kind !== "endpoint" ? alike[0] : undefined)
    );
  }

  of(entity: Entity | undefined, ...kinds: Relation["kind"][]): Relation[] {
    return kinds.flatMap((kind) => this.relations.get(`${kind} ${entity?.id}`) ?? []);
  }
}

function keyOf(entity: Entity): string {
  const { kind, id, name } = entity;
  if (kind === "endpoint") return signatureKey(signatureOf(entity));
  return kind === "table" ? `table ${tableKey(name)}` : id;
}

interface Sides {
  base: EntityIndex;
  head: EntityIndex;
  inHead(id: string): string;
  sites: LineTracker;
}

/** What makes each kind exist, and what relies on it. */
const SIDES = {
  endpoint: { makers: ["routes-to"], users: ["consumes"], verb: "requests" },
  table: { makers: ["implements"], users: ["reads", "writes"], verb: "uses" },
  channel: { makers: ["publishes"], users: ["listens"], verb: "listens to" },
} as const;
type Kind = keyof typeof SIDES;

function isProvided(index: EntityIndex, entity: Entity | undefined): boolean {
  if (entity?.kind === "channel") return index.of(entity, "publishes").length > 0;
  // A table that queries only name has no technology, and a disputed endpoint has no route.
  return entity?.kind === "table" ? entity.technology !== undefined : entity !== undefined && !entity.dispute;
}

/** A contract still lists the endpoint, and the handler that it had is not found. */
const lostHandler = (old: Entity, now: Entity | undefined): boolean =>
  restsOn(now, "no-handler") && !restsOn(old, "no-handler");

/** The new entity that the same code has to do with in the same way. */
function successorOf(
  { base, head, inHead }: Sides,
  old: Entity,
  kinds: readonly Relation["kind"][],
): Entity | undefined {
  const code = new Set(base.of(old, ...kinds).map((relation) => inHead(codeEndOf(relation) ?? relation.from)));
  const takesOver = (entity: Entity): boolean => {
    const had = new Set(
      base.of(base.counterpartOf(entity), ...kinds).map((relation) => inHead(codeEndOf(relation) ?? "")),
    );
    return head
      .of(entity, ...kinds)
      .some((relation) => code.has(codeEndOf(relation) ?? "") && !had.has(codeEndOf(relation) ?? ""));
  };
  const found = head
    .all(old.kind)
    .filter((entity) => entity.protocol === old.protocol && keyOf(entity) !== keyOf(old) && takesOver(entity));
  const alike = found.filter(({ operation }) => operation?.method === old.operation?.method);
  return (alike.length > 0 ? alike : found).at(0);
}

function asksFor(end: UnmatchedUse, entity: Entity): boolean {
  if (entity.kind === "table") return end.reason === "dropped" && tableKey(end.text) === tableKey(entity.name);
  const isRequest = entity.kind === "endpoint" && end.kind === "request" && end.reason === "unserved";
  return isRequest && mayReach(signatureOf(end), signatureOf(entity));
}

const namesFile = (end: UnmatchedUse): boolean => signatureOf(end).protocol === "http" && /\.\w+$/.test(end.text);

type User = Place & { from: string };

/** A call of an RPC that no contract has is not seen as a request, so the code that asked is searched for that call. */
function callersOfRpc({ base, head, inHead }: Sides, old: Entity): Relation[] {
  const method = looseName(old.operation?.target.replace(/^.*\//, "") ?? "");
  const served = new Set(
    head
      .all("endpoint")
      .filter(({ name }) => looseName(name).endsWith(`/${method}`))
      .flatMap((each) => head.of(each, "consumes").map(({ from }) => from)),
  );
  return base.of(old, "consumes").flatMap((relation) => {
    const from = inHead(relation.from);
    const call = head.callsBy(from).find(({ name = "" }) => [method, `${method}async`].includes(looseName(name)));
    return call && !served.has(from) ? { ...relation, from, ...placeOf(call) } : [];
  });
}

/** Whether the requests for one path fit another's parameters. The last of these may take all the rest. */
function catches(wider: Entity, old: Entity): boolean {
  const [own, lost] = [signatureOf(wider), signatureOf(old)];
  const [pattern, path] = [segmentsOf(own.operation.target), segmentsOf(lost.operation.target)];
  if (own.protocol !== "http" || lost.protocol !== "http" || !pattern.some(isParameter)) return false;
  const fitsLength =
    pattern.length === path.length || (pattern.length < path.length && isParameter(pattern.at(-1) ?? ""));
  return fitsLength && pattern.every((segment, at) => isParameter(segment) || segment === path[at]);
}

/** Requests that are as they were, and now fall to a wider route with another handler. */
function fallenThrough({ base, head, inHead, sites }: Sides, old: Entity): Relation[] {
  const handlers = new Set(base.of(old, "routes-to").map(({ to }) => inHead(to)));
  const { relationsFrom, entity } = indexed(head.graph);
  return base.of(old, "consumes").flatMap((request) => {
    const site = request.codeFile === undefined ? undefined : sites.inHead(request);
    const takers = relationsFrom(site?.from ?? "").filter(
      ({ kind, line }) => kind === "consumes" && line === site?.line,
    );
    const hasOtherHandler = ({ to }: Relation): boolean => {
      const wider = entity(to);
      // A route that is new may have been written to serve these very requests.
      if (!wider || !base.counterpartOf(wider) || !catches(wider, old)) return false;
      return !head.of(wider, "routes-to").some((route) => handlers.has(route.to));
    };
    return takers.length > 0 && takers.every(hasOtherHandler) ? { ...request, ...site, to: takers[0]?.to ?? "" } : [];
  });
}

function usersLeft(sides: Sides, old: Entity, isRenamed: boolean): { users: User[]; sure: boolean; taker?: string } {
  const { base, head, inHead } = sides;
  const { users: kinds } = SIDES[old.kind as Kind];
  const counterpart = head.counterpartOf(old);
  const still = !counterpart && old.protocol === "grpc" ? callersOfRpc(sides, old) : head.of(counterpart, ...kinds);
  const before = new Map(base.of(old, ...kinds).map((relation) => [inHead(relation.from), relation]));
  const known = new Set(base.graph.looseEnds.map(({ from, text }) => `${inHead(from)} ${text}`));
  const unserved = head.graph.looseEnds.filter(
    (end) => asksFor(end, old) && !known.has(`${end.from} ${end.text}`) && (before.has(end.from) || !end.anyBase),
  );
  const fallen = old.kind === "endpoint" && !counterpart ? fallenThrough(sides, old) : [];
  // Where the handler is gone, the wider route may have taken over its work.
  const links = [...still, ...(isRenamed ? fallen : []), ...unserved.flatMap(({ from }) => before.get(from) ?? [])];
  const isNew = unserved.some(({ from }) => !before.has(from));
  return {
    users: [...still, ...unserved, ...fallen],
    taker: indexed(head.graph).entity(fallen[0]?.to)?.name,
    sure: isNew || links.some(({ grounding }) => isAtLeast(grounding.quality, "high")),
  };
}

/** Whether what declared it may still be there, in a form that could not be read. */
function mayBeHidden({ head, base, inHead }: Sides, old: Entity): boolean {
  const files = new Set(
    [...old.seenAt, ...base.of(old, ...SIDES[old.kind as Kind].makers)].map(({ file }) => inHead(file)),
  );
  const kind = old.kind === "endpoint" ? "route" : old.kind;
  const before = base.graph.looseEnds.filter((end) => end.kind === kind && files.has(inHead(end.file))).length;
  const { looseEnds, files: records, warnings } = head.graph;
  return (
    looseEnds.filter((end) => end.kind === kind && files.has(end.file)).length > before ||
    records.some(({ path, status }) => files.has(path) && status !== "parsed") ||
    warnings.some(({ file }) => files.has(file))
  );
}

const named = ({ kind, name }: Entity): string => `The ${kind} ${quote(name)}`;
const placeOf = ({ file, line }: Place): Place => ({ file, line });

function whoOf(users: User[]): string {
  const [first = "", ...others] = unique(users.map(({ from }) => from));
  return (
    quote(first) +
    (others.length > 0 ? `, like ${others.length === 1 ? quote(others[0] ?? "") : `${others.length} others`},` : "")
  );
}

/** What a change does to endpoints, tables and channels that others rely on. A rename is one finding. */
export function serviceFindings(comparison: Comparison): FindingDraft[] {
  const { base: before, head: after, inHead } = comparison;
  const sides = {
    base: new EntityIndex(before.graph),
    head: new EntityIndex(after.graph),
    inHead,
    sites: new LineTracker(comparison),
  };
  const { base, head } = sides;
  const drafts: FindingDraft[] = [];
  /** What a finding already accounts for. */
  const told = new Set<unknown>();

  for (const [kind, { makers, verb }] of Object.entries(SIDES)) {
    for (const old of base.all(kind as Kind)) {
      const counterpart = head.counterpartOf(old);
      const isListed = isProvided(head, counterpart);
      if (!isProvided(base, old) || (isListed && !lostHandler(old, counterpart))) continue;
      const now = successorOf(sides, old, makers);
      const { users, sure, taker } = usersLeft(sides, old, now !== undefined);
      const fate = now
        ? `was renamed to ${quote(now.name)}`
        : kind === "channel"
          ? "is no longer published to"
          : isListed
            ? "lost its handler"
            : "was removed";
      const [first] = users;
      const [at] = now?.seenAt ?? [];
      for (const each of [now, counterpart, ...users]) told.add(each);
      if (first) {
        const message = `${named(old)} ${fate}, but ${whoOf(users)} still ${verb} ${now ? "the old name" : "it"}${taker ? `, which now falls to ${quote(taker)}` : ""}.`;
        drafts.push({
          rule: `removed-${kind}`,
          ...placeOf(first),
          message,
          identity: keyOf(old),
          doubtful: !sure || isListed || mayBeHidden(sides, old),
        });
      } else if (at)
        drafts.push({ rule: "renamed-entity", ...at, message: `${named(old)} ${fate}.`, identity: keyOf(old) });
    }
  }
  return [...drafts, ...orphans(sides, told)];
}

function orphans(sides: Sides, told: Set<unknown>): FindingDraft[] {
  const { base, head, inHead } = sides;
  const oneSided = (has: "publishes" | "listens", lacks: "publishes" | "listens"): [Entity, Relation][] =>
    head.all("channel").flatMap((channel): [Entity, Relation][] => {
      const isOneSided = (index: EntityIndex, entity?: Entity): boolean =>
        index.of(entity, has).length > 0 && index.of(entity, lacks).length === 0;
      const [first] = head.of(channel, has);
      return first && !told.has(channel) && isOneSided(head, channel) && !isOneSided(base, base.counterpartOf(channel))
        ? [[channel, first]]
        : [];
    });
  const producers = oneSided("publishes", "listens").map(([channel, first]) => {
    const old = base.counterpartOf(channel);
    const moved = old && successorOf(sides, old, ["listens"]);
    told.add(moved);
    const why = moved ? `: its listener moved to ${quote(moved.name)}` : "";
    const message = `${quote(first.from)} publishes to ${quote(channel.name)}, and nothing here listens to it${why}.`;
    return { rule: "orphan-producer", ...placeOf(first), message, identity: channel.id };
  });
  const listeners = oneSided("listens", "publishes").map(([channel, first]) => ({
    rule: "orphan-consumer",
    ...placeOf(first),
    message: `${quote(first.from)} listens to ${quote(channel.name)}, and nothing here publishes to it.`,
    identity: channel.id,
  }));
  // An address with an unknown start may be anyone's, and one that names a file needs no route.
  const known = new Set(base.graph.looseEnds.map(({ text, file }) => `${inHead(file)} ${text}`));
  const requests = (head.all("endpoint").length > 0 ? head.graph.looseEnds : [])
    .filter((end) => end.reason === "unserved" && !end.anyBase && !namesFile(end))
    .filter((end) => !told.has(end) && !known.has(`${end.file} ${end.text}`))
    .map((end) => ({
      rule: "orphan-consumer",
      ...placeOf(end),
      message: `${quote(end.from)} requests ${quote(end.text)}, and no endpoint here serves it.`,
      identity: `${end.from} ${end.text}`,
    }));
  return [...producers, ...listeners, ...requests];
}
