import { memoize, unique } from "../../model/collections.ts";
import { asList, asRecord, asText, asTexts, dig } from "../../model/data.ts";
import type { DocumentReader } from "../../model/documents.ts";
import type { MessageField, Place } from "../../model/services.ts";
import { saved } from "../rules/shared/memos.ts";
import { documentsOf, readOrWarn } from "./document.ts";
import { parseYaml } from "./yaml.ts";

export interface OpenApiOperation {
  method: string;
  path: string;
  id?: string;
  summary?: string;
  /** The schemas that it takes and gives. */
  schemas: { name: string; fields?: MessageField[]; at: Place }[];
  at: Place;
}

export interface ApiDocument {
  file: string;
  /** What the document puts before every path. */
  basePath: string;
  operations: OpenApiOperation[];
}

const METHODS = /^(get|put|post|delete|options|head|patch|trace)$/;
const VERSION = /^[ \t]*(?:\{[ \t]*)?["']?(openapi|swagger)["']?\s*:\s*["']?[23]\.\d/m;

/** Any YAML file may be one. Of JSON files only those named like one are opened, since there are often thousands. */
export const MAY_BE_API =
  /\.ya?ml$|(openapi|swagger|api[-_.]?(docs?|spec)?)[^/]*\.json$|(^|\/)(openapi|swagger)\/.*\.json$/i;

const schemasIn = (operation: unknown): string[] =>
  unique(
    [...JSON.stringify(operation).matchAll(/"#\/(?:components\/schemas|definitions)\/([^"/]+)"/g)].map(
      ([, name = ""]) => name,
    ),
  );

/** A server's address, with each variable at its default. */
const addressOf = (server: unknown): string =>
  (asText(dig(server, "url")) ?? "").replace(
    /\{([^{}]*)\}/g,
    (written, name: string) => asText(dig(server, "variables", name, "default")) ?? written,
  );

/** What a `$ref` within the document leads to. */
function referredToBy(item: unknown, document: unknown): unknown {
  const [start, ...keys] = asText(dig(item, "$ref"))?.split("/") ?? [];
  return start === "#"
    ? dig(document, ...keys.map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~")))
    : undefined;
}

/** The schema that a property refers to, or its plain type. */
function typeOf(property: unknown): string {
  const own = (each: unknown): string =>
    asText(dig(each, "$ref"))?.split("/").at(-1) ?? asTexts(dig(each, "type")).join(" | ");
  const choices = ["allOf", "oneOf", "anyOf"].flatMap((key) => asList(dig(property, key)));
  const items = own(dig(property, "items"));
  return items ? `${items}[]` : own(property) || choices.map(own).filter(Boolean).join(" | ") || "any";
}

/** A schema's properties, with those of the schemas that it is made of. */
function propertiesOf(schema: unknown, document: unknown): MessageField[] | undefined {
  const parts = new Set([schema]);
  for (const part of parts)
    for (const each of [referredToBy(part, document), ...asList(dig(part, "allOf"))]) parts.add(each);
  const required = new Set([...parts].flatMap((part) => asTexts(dig(part, "required"))));
  const properties = new Map([...parts].flatMap((part) => Object.entries(asRecord(dig(part, "properties")))));
  const fields = [...properties].map(([name, each]) => ({
    name,
    type: typeOf(each),
    required: required.has(name) || undefined,
  }));
  return fields.length > 0 ? fields : undefined;
}

export const readOpenApi = saved("OpenAPI document", (program, file): ApiDocument[] => {
  const reader = documentsOf(program);
  const text = reader.tree.text(file) ?? "";
  if (!VERSION.test(text) && !/[{,]"(openapi|swagger)":"[23]\./.test(text)) return [];
  return readOrWarn(file, reader, () => documentsIn(file, reader));
});

function documentsIn(file: string, reader: DocumentReader): ApiDocument[] {
  return parseYaml(file, reader.text(file), reader).flatMap(({ data, at }): ApiDocument[] => {
    if (dig(data, "openapi") === undefined && dig(data, "swagger") === undefined) return [];
    const address = asText(dig(data, "basePath")) ?? addressOf(asList(dig(data, "servers"))[0]);
    // A query is no part of a route, and may hold a key.
    const server = address.replace(/[?#].*/s, "");
    const schemas = dig(data, "definitions") ? ["definitions"] : ["components", "schemas"];
    const schemaNamed = memoize((name: string) => ({
      name,
      fields: propertiesOf(dig(data, ...schemas, name), data),
      at: at(...schemas, name),
    }));
    const operations = Object.entries(asRecord(dig(data, "paths"))).flatMap(([path, item]) =>
      Object.entries(path.startsWith("/") ? { ...asRecord(referredToBy(item, data)), ...asRecord(item) } : {})
        .filter(([method]) => METHODS.test(method))
        .map(([method, operation]) => ({
          method: method.toUpperCase(),
          path,
          id: asText(dig(operation, "operationId")),
          summary: asText(dig(operation, "summary")),
          schemas: schemasIn(operation ?? {}).map(schemaNamed),
          at: at("paths", path, method),
        })),
    );
    return [
      {
        file,
        basePath: server.replace(/^([^/]*\/\/[^/]*|\{[^}]*\})/, "").replace(/^(?!\/).*|\/$/g, ""),
        operations,
      },
    ];
  });
}
