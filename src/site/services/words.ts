import type { GroundingSource, Quality } from "../../model/grounding.ts";
import type { EntityKind, RelationKind, UnmatchedUse } from "../../model/services.ts";

export const TIER_MEANINGS: Record<Quality, string> = {
  exact: "One source of truth states it, and nothing was assumed.",
  high: "Several sources agree, or one thing was assumed.",
  medium: "It is likely, but the code may do otherwise when it runs.",
  low: "It rests on a name, or on several assumptions.",
  speculative: "Little supports it.",
};

export const SOURCES: Record<GroundingSource, { label: string; meaning: string }> = {
  ast: { label: "Parsed", meaning: "It was parsed from the source." },
  heuristic: { label: "By name", meaning: "It follows from a naming pattern." },
  llm: { label: "Model", meaning: "A language model said it." },
  composite: { label: "Several", meaning: "It comes from more than one kind of source." },
  declared: { label: "Declared", meaning: "A manifest or an OpenAPI document declares it." },
  infra: { label: "Infrastructure", meaning: "A Compose file, a Kubernetes manifest or a Helm chart declares it." },
  runtime: { label: "Traced", meaning: "A trace file shows it happening." },
};

export const KINDS: Record<EntityKind, { one: string; heading: string }> = {
  service: { one: "service", heading: "Services" },
  datastore: { one: "store", heading: "Stores" },
  endpoint: { one: "endpoint", heading: "Endpoints" },
  table: { one: "table", heading: "Tables" },
  channel: { one: "channel", heading: "Channels" },
  schema: { one: "schema", heading: "Schemas" },
  package: { one: "package", heading: "Packages" },
  env: { one: "setting", heading: "Settings" },
};

/** Each relation as its start would say it, and as its end would. */
export const RELATIONS: Record<RelationKind, { out: string; in: string }> = {
  "routes-to": { out: "Handled by", in: "Handles" },
  exposes: { out: "Serves", in: "Served by" },
  consumes: { out: "Requests", in: "Requested by" },
  implements: { out: "Declares", in: "Declared by" },
  publishes: { out: "Publishes", in: "Published by" },
  listens: { out: "Listens to", in: "Listeners" },
  writes: { out: "Writes", in: "Written by" },
  reads: { out: "Reads", in: "Read by" },
  "refers-to": { out: "Refers to", in: "Referred to by" },
  "has-schema": { out: "Schemas", in: "Used by" },
  "stored-in": { out: "Stored in", in: "Holds" },
  "depends-on": { out: "Depends on", in: "Needed by" },
};

export const UNMATCHED_REASONS: Record<UnmatchedUse["reason"], string> = {
  computed: "only known when the program runs",
  untraced: "its table could not be determined",
  dropped: "a migration dropped this table",
  unserved: "no endpoint here serves it",
  outside: "outside this repository",
};
