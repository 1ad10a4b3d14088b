import { z } from "zod";
import { groundingSchema, isAtLeast } from "./grounding.ts";
import { operationSchema, protocolSchema } from "./operations.ts";
import type { Outgoing } from "./outgoing.ts";

const line = z.int().positive();

/** A `screen` is a page of a browser or mobile app, and its label is its path. */
export const roleKindSchema = z.enum(["entry", "route", "ui", "test", "screen"]);
export type RoleKind = z.infer<typeof roleKindSchema>;

export const roleSchema = z.object({
  role: roleKindSchema,
  /** A symbol, or a file. */
  target: z.string(),
  targetFile: z.string(),
  /** A versioned id, such as `express/route@v1`. */
  rule: z.string(),
  /** Where it was seen, which may be far from the declaration. */
  file: z.string(),
  line,
  endLine: line,
  /** What it is known as from outside: `GET /orders`, or the name of a command or a task. */
  label: z.string().optional(),
});
export type Role = z.infer<typeof roleSchema>;

/** The screens that have a path. */
export const screensAmong = (roles: Role[]): (Role & { label: string })[] =>
  roles.filter((each): each is Role & { label: string } => each.role === "screen" && each.label !== undefined);

export const entityKindSchema = z.enum([
  "service",
  "endpoint",
  "channel",
  "datastore",
  "table",
  "schema",
  "package",
  "env",
]);
export type EntityKind = z.infer<typeof entityKindSchema>;

/** A line of any file of the repository: source, a Compose file, a migration. */
export const placeSchema = z.object({ file: z.string(), line });
export type Place = z.infer<typeof placeSchema>;

/** A field of a message. Its number is what identifies it on the wire. */
export const messageFieldSchema = z.object({
  name: z.string(),
  number: z.int().optional(),
  type: z.string(),
  /** An OpenAPI schema lists it as required. */
  required: z.literal(true).optional(),
});
export type MessageField = z.infer<typeof messageFieldSchema>;

/** What its sources leave unsaid is absent. A default value is never kept. */
export const columnSchema = z.object({
  name: z.string(),
  /** As the SQL or the model spells it, without any text in it. */
  type: z.string().optional(),
  nullable: z.boolean().optional(),
  primaryKey: z.literal(true).optional(),
  /** A table's id, or its name if it is not on the map. */
  references: z.object({ table: z.string(), column: z.string().optional() }).optional(),
  /** No source states it, and it follows from a library's convention. */
  conventional: z.literal(true).optional(),
  /** The ids of the models' fields that stand for it. */
  fields: z.array(z.string()).optional(),
  /** Where it is declared: in the schema or a migration, or else in a model. */
  file: z.string(),
  line,
});
export type Column = z.infer<typeof columnSchema>;

export const entitySchema = z.object({
  /** Its kind, its service where namesakes must stay apart, and its name: `endpoint:shop:GET /orders/{id}`. */
  id: z.string(),
  kind: entityKindSchema,
  name: z.string(),
  /** Of an endpoint, whose name is made of its operation. Read them through `signatureOf`. */
  protocol: protocolSchema.optional(),
  operation: operationSchema.optional(),
  /** Of a schema, where a document lists them. */
  fields: z.array(messageFieldSchema).optional(),
  /** Of a table, in the order of their declaration. Absent where none is known. */
  columns: z.array(columnSchema).optional(),
  /** Of a setting: some code reads it in a way that fails where it is not set. */
  required: z.literal(true).optional(),
  /** The id of the service that it belongs to. */
  service: z.string().optional(),
  /** What it is made with, such as `Express`, `PostgreSQL` or `Kafka`. */
  technology: z.string().optional(),
  summary: z.string().optional(),
  /** The code of a service or package. Empty for the repository's root. */
  folder: z.string().optional(),
  /** Of a service: its container does one job, such as a migration, and exits. */
  runsOnce: z.literal(true).optional(),
  /** Other spellings that were merged into it. */
  aliases: z.array(z.string()).optional(),
  /** Where it is declared; failing that, the first places that name it. */
  seenAt: z.array(placeSchema),
  /** How its sources disagree, as a sentence. */
  dispute: z.string().optional(),
  grounding: groundingSchema,
});
export type Entity = z.infer<typeof entitySchema>;

/**
 * | Kind | From | To |
 * | --- | --- | --- |
 * | `exposes` | service | endpoint |
 * | `routes-to` | endpoint | code |
 * | `consumes` | code, service | endpoint |
 * | `publishes`, `listens` | code, service | channel |
 * | `reads`, `writes` | code, service | table; `reads` also env |
 * | `stored-in` | table, channel | datastore |
 * | `refers-to` | table | table, by a foreign key or a model's association |
 * | `has-schema` | endpoint, schema | schema |
 * | `implements` | a model's class or constant | table, schema |
 * | `depends-on` | service, package | service, datastore, package |
 */
export const relationKindSchema = z.enum([
  "exposes",
  "consumes",
  "publishes",
  "listens",
  "reads",
  "writes",
  "stored-in",
  "refers-to",
  "has-schema",
  "routes-to",
  "implements",
  "depends-on",
]);
export type RelationKind = z.infer<typeof relationKindSchema>;

/** An edge with an entity at one end or both. Code is a symbol, or a file for its top level. */
export const relationSchema = z.object({
  kind: relationKindSchema,
  from: z.string(),
  to: z.string(),
  /** Where it is stated: the first such line. */
  file: z.string(),
  line,
  /** The module of the end that is code, if one is. */
  codeFile: z.string().optional(),
  /** The shared code that does it on that code's behalf, such as a generic repository's methods. */
  through: z.array(z.string()).optional(),
  /** The id of the service or package that that code belongs to. */
  service: z.string().optional(),
  grounding: groundingSchema,
});
export type Relation = z.infer<typeof relationSchema>;

/** Something that a rule saw and could not place, such as a request that no endpoint here serves. */
export const unmatchedUseSchema = z.object({
  kind: z.enum(["route", "request", "channel", "table"]),
  /** As far as it is known, with `{}` for the rest. */
  text: z.string(),
  /** Of a request. Read them through `signatureOf`. */
  protocol: protocolSchema.optional(),
  operation: operationSchema.optional(),
  /** Of a query, where it is known. */
  mode: z.enum(["reads", "writes"]).optional(),
  /** A query's model or text could not be followed if it is `untraced`; its table is gone if it is `dropped`. */
  reason: z.enum(["computed", "outside", "unserved", "untraced", "dropped"]),
  /** A request's address starts with something unknown, so it may be meant for anyone. */
  anyBase: z.boolean().optional(),
  /** A symbol, or the file. */
  from: z.string(),
  file: z.string(),
  line,
  rule: z.string(),
});
export type UnmatchedUse = z.infer<typeof unmatchedUseSchema>;

/** What the framework rules add to a graph. Every list is sorted. */
export interface Inferred {
  roles: Role[];
  entities: Entity[];
  relations: Relation[];
  looseEnds: UnmatchedUse[];
  /** Where the environment is read by a name that is not known. In the order of the files. */
  computedSettings?: Place[];
  outgoing?: Outgoing;
}

/** The end of a relation that is code, if one is. */
export const codeEndOf = ({ kind, from, to, codeFile }: Relation): string | undefined =>
  codeFile === undefined ? undefined : kind === "routes-to" ? to : from;

/** As a yes or no: a relation is certain when no fallback was needed to find it. */
export const certaintyOf = ({ grounding }: Pick<Relation, "grounding">): "certain" | "possible" =>
  isAtLeast(grounding.quality, "high") && !grounding.evidence.fallbacksApplied ? "certain" : "possible";

/** Namesakes on two brokers are two channels. */
export const channelId = (broker: string, name: string): string => `channel:${broker.toLowerCase()}:${name}`;

/** Names in SQL ignore case, and a default schema may be left out. */
export const tableKey = (name: string): string => name.toLowerCase().replace(/^(public|dbo|main)\./, "");
