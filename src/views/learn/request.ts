import { singularize } from "inflection";
import { auxiliaryTest } from "../../analysis/conventions.ts";
import { likelyReached, type ReachedCode, surelyReached, wayTo } from "../../analysis/journeys/leads-to.ts";
import { networkOf, type Transition } from "../../analysis/journeys/network.ts";
import { isRanked } from "../../analysis/ranks.ts";
import { by, groupBy, memoize, once, unique } from "../../model/collections.ts";
import { signatureOf } from "../../model/operations.ts";
import type { Entity, Relation, Role } from "../../model/services.ts";
import { partsIn } from "../../model/words.ts";
import type { AtlasContext } from "../shared/context.ts";

/** How many of a program's endpoints are traced, the most promising first. Each costs two walks from its handlers. */
const MOST_TRACED = 24;
const CREATES = /^(post|create|add|place)$/;

/** One request, as far as the graph shows it. Each `way` leads from the screen to the sender, or the handler to the query. */
export interface TracedRequest {
  endpoint: Entity;
  screen?: { role: Role; way: Transition[] };
  /** Each relation names its code, and the line. */
  sender?: Relation;
  handler: Relation;
  query?: { relation: Relation; table: Entity; way: Transition[] };
}

const nounsOf = (text: string): string[] => partsIn(text).map((part) => singularize(part));

/** Chooses the request that says most about some modules: a whole one, which makes what the code is most about. */
export function requestFinder(context: AtlasContext): (modules: Set<string>) => TracedRequest | undefined {
  const { graph, index } = context;
  const isAuxiliary = auxiliaryTest(graph.projects);
  const isProduct = (path = ""): boolean => {
    const file = index.file(path);
    return file !== undefined && isRanked(file) && !isAuxiliary(path);
  };
  const inProduct = (relations: readonly Relation[], ...kinds: Relation["kind"][]): Relation[] =>
    relations.filter(({ kind, from, codeFile }) => kinds.includes(kind) && isProduct(codeFile) && !index.isTest(from));
  const handlersOf = ({ id }: Entity): Relation[] => inProduct(index.relationsFrom(id), "routes-to");
  // A generated client sends requests too, for the code that calls it.
  const sendersOf = ({ id }: Entity): Relation[] =>
    index
      .relationsTo(id)
      .filter(
        ({ kind, from, codeFile }) => kind === "consumes" && codeFile && !isAuxiliary(codeFile) && !index.isTest(from),
      );

  const reachedFrom = (starts: string[]): ReachedCode[] =>
    [surelyReached, likelyReached].map((walk) => walk(networkOf(graph), starts));

  const screens = once(() => {
    const roles = graph.roles.filter(({ role, targetFile }) => role === "screen" && isProduct(targetFile));
    // Of two that are as near, the one with the plainer address is found first.
    const byTarget = groupBy(roles.sort(by(({ label = "" }) => label.length)), ({ target }) => target);
    return { byTarget, walks: reachedFrom([...byTarget.keys()]) };
  });

  function startOf(endpoint: Entity): Pick<TracedRequest, "screen" | "sender"> {
    const senders = sendersOf(endpoint);
    for (const reached of senders.length > 0 ? screens().walks : []) {
      const [nearest] = senders
        .filter(({ from }) => reached.has(from))
        .map((sender) => ({ sender, way: wayTo(reached, sender.from) }))
        .sort(by(({ way }) => way.length));
      const role = nearest && screens().byTarget.get(nearest.way[0]?.from ?? nearest.sender.from)?.[0];
      if (role) return { sender: nearest.sender, screen: { role, way: nearest.way } };
    }
    return { sender: senders.find(({ codeFile }) => isProduct(codeFile)) };
  }

  // A notes app has many modules named after notes, and few after settings.
  const modulesNaming = once(() =>
    groupBy(
      context.modules.files.flatMap(({ path }) => (isProduct(path) ? unique(nounsOf(path)) : [])),
      (noun) => noun,
    ),
  );
  const tablesByNoun = once(() =>
    groupBy(
      graph.entities.filter(({ kind }) => kind === "table"),
      ({ name }) => nounsOf(name.replace(/.*\./, "")).at(-1),
    ),
  );

  /** The last word of an endpoint that names a table: `comment` of `POST /notes/{id}/comments`. */
  const topicOf = memoize((endpoint: Entity) => {
    const { method, target } = signatureOf(endpoint).operation;
    const words = nounsOf(`${method} ${target.replace(/^[^/]+\/|\{[^}]*\}/g, "")}`);
    const noun = words.findLast((word) => tablesByNoun().has(word));
    const weight = modulesNaming().get(noun ?? "")?.length ?? 0;
    return { noun, weight, creates: words.some((word) => CREATES.test(word)), length: weight > 0 ? words.length : 0 };
  });

  function endOf(endpoint: Entity): Pick<TracedRequest, "handler" | "query"> & { breadth: number } {
    const handlers = handlersOf(endpoint);
    const { noun, creates } = topicOf(endpoint);
    const walks = reachedFrom(handlers.map(({ to }) => to));
    const queries = walks.flatMap((reached) =>
      [...reached.keys()].flatMap((code) =>
        inProduct(index.relationsFrom(code), "reads", "writes").flatMap((relation) => {
          const table = index.entity(relation.to);
          return table?.kind === "table" ? { relation, table, way: wayTo(reached, code) } : [];
        }),
      ),
    );
    // The nearest table is often the users', which is only read to see who asks.
    const [query] = queries.sort(
      by(
        ({ table }) => Number(nounsOf(table.name).at(-1) !== noun),
        ({ table }) => nounsOf(table.name).length,
        ({ relation }) => Number((relation.kind === "writes") !== creates),
      ),
    );
    const start = query && (query.way[0]?.from ?? query.relation.from);
    const handler = handlers.find(({ to }) => to === start) ?? (handlers[0] as Relation);
    return { handler, query, breadth: walks[1]?.size ?? 0 };
  }

  const traced = memoize((endpoint: Entity) => ({ endpoint, ...startOf(endpoint), ...endOf(endpoint) }));
  const byTopic = by<Entity>(
    (endpoint) => -topicOf(endpoint).weight,
    (endpoint) => Number(!topicOf(endpoint).creates),
    (endpoint) => topicOf(endpoint).length,
  );
  const endpoints = once(() =>
    graph.entities
      .filter((entity) => entity.kind === "endpoint" && handlersOf(entity).length > 0)
      .sort(byTopic)
      .sort(by((endpoint) => Number(sendersOf(endpoint).length === 0))),
  );

  const partsOf = ({ screen, sender, query }: TracedRequest): number => [screen, sender, query].filter(Boolean).length;
  const bestAmong = (modules: Set<string>, endsOf: (endpoint: Entity) => Relation[]): TracedRequest | undefined =>
    endpoints()
      .filter((endpoint) => endsOf(endpoint).some(({ codeFile = "" }) => modules.has(codeFile)))
      .slice(0, MOST_TRACED)
      .map(traced)
      .filter(
        (request) =>
          partsOf(request) > 0 && [request.sender, request.handler].some((end) => modules.has(end?.codeFile ?? "")),
      )
      .sort((a, b) => partsOf(b) - partsOf(a) || byTopic(a.endpoint, b.endpoint) || b.breadth - a.breadth)[0];

  return (modules) => bestAmong(modules, handlersOf) ?? bestAmong(modules, sendersOf);
}
