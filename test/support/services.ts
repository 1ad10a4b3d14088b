import { isConvention } from "../../src/model/rules.ts";
import { codeEndOf } from "../../src/model/services.ts";
import { graphOf } from "./repository.ts";

/** Relations of these kinds, entities by name: `orders.js#list reads orders`. Each fallback follows in brackets. */
export function describeRelations({ entities, relations }, kinds: string) {
  const name = (id) => entities.find((entity) => entity.id === id)?.name ?? id;
  return relations
    .filter(({ kind }) => kinds.split(" ").includes(kind))
    .map(({ kind, from, to, grounding }) => `${name(from)} ${kind} ${name(to)}${doubts(grounding)}`);
}

const doubts = ({ evidence }) => (evidence.fallbacksApplied ? ` (${evidence.fallbacksApplied.join(", ")})` : "");

export const relationsOf = async (kinds: string, files) => describeRelations(await graphOf(files), kinds);

export const sortedRelationsOf = async (kinds: string, files) => (await relationsOf(kinds, files)).sort();

/** Every endpoint with its handlers, sorted: `GET /orders/{id} -> orders.js#show`. */
export async function routesOf(files) {
  const { entities, relations } = await graphOf(files);
  return entities
    .filter(({ kind }) => kind === "endpoint")
    .map(({ id, name, grounding }) => {
      const handlers = relations.filter(({ kind, from }) => kind === "routes-to" && from === id).map(codeEndOf);
      return `${name}${doubts(grounding)} -> ${handlers.join(", ") || "?"}`;
    })
    .sort();
}

export const entitiesOf = async (kind: string, files) =>
  (await graphOf(files)).entities
    .filter((each) => each.kind === kind)
    .map(({ name, grounding }) => name + doubts(grounding));

/** `cli.py#sync (sync)`, with the label if there is one. */
export const rolesOf = async (kind: string, files) =>
  (await graphOf(files)).roles
    .filter(({ role }) => role === kind)
    .map(({ target, label }) => (label ? `${target} (${label})` : target));

/** The edges that conventions draw, sorted: `a.rb#A call b.rb#B.check (rails/callback)`, with `?` after a possible one. */
export const conventionsOf = async (files) =>
  (await graphOf(files)).edges
    .filter(({ rule }) => isConvention(rule))
    .map(({ from, kind, to, certainty, rule }) => {
      const doubt = { certain: "", possible: "?", unresolved: " unresolved" }[certainty];
      return `${from} ${kind} ${to}${doubt} (${rule.replace(/@v\d+$/, "")})`;
    })
    .sort();

export const conventionsMatching = async (pattern: RegExp, files) =>
  (await conventionsOf(files)).filter((line) => pattern.test(line));

/** Who publishes to each channel and who listens to it, sorted. */
export const messagesOf = (files) => sortedRelationsOf("publishes listens", files);
