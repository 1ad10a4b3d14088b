import { asList, asText, dig } from "../../model/data.ts";
import type { DocumentReader } from "../../model/documents.ts";
import type { Place } from "../../model/services.ts";

/** A span, less every attribute that could hold a user's data. */
export interface TraceSpan {
  service: string;
  kind: "server" | "client" | "producer" | "consumer" | "internal";
  /** The service of the span that caused it, where that is another. */
  caller?: string;
  at: Place;
  route?: { method: string; path: string };
  channel?: { system: string; name: string };
  table?: { name: string; operation: string };
}

const KINDS = ["internal", "internal", "server", "client", "producer", "consumer"] as const;

function attributesOf(owner: unknown): (...names: string[]) => string | undefined {
  const values = new Map(
    asList(dig(owner, "attributes")).map((each) => [dig(each, "key"), asText(dig(each, "value", "stringValue"))]),
  );
  return (...names) => names.map((name) => values.get(name)).find(Boolean);
}

/** The second name of each attribute is the one that OpenTelemetry's conventions had before. */
function spanOf(span: unknown, service: string, at: Place): TraceSpan {
  const get = attributesOf(span);
  const written = dig(span, "kind");
  const [method, path] = [get("http.request.method", "http.method"), get("http.route")];
  const [system, channel] = [get("messaging.system"), get("messaging.destination.name", "messaging.destination")];
  const [table, operation] = [
    get("db.collection.name", "db.sql.table", "db.mongodb.collection"),
    get("db.operation.name", "db.operation"),
  ];
  return {
    service,
    kind:
      (typeof written === "number"
        ? KINDS[written]
        : KINDS.find((kind) => written === `SPAN_KIND_${kind.toUpperCase()}`)) ?? "internal",
    at,
    route: method && path ? { method: method.toUpperCase(), path } : undefined,
    channel: system && channel ? { system, name: channel } : undefined,
    table: table && operation ? { name: table, operation } : undefined,
  };
}

/** One export, or one on each line as the Collector writes them. */
function exportsIn(text: string): [data: unknown, line: number][] {
  const lines = text
    .split("\n")
    .map((line, at): [string, number] => [line.trim(), at + 1])
    .filter(([line]) => line);
  const isOneALine = lines.every(([line]) => line.startsWith("{") && line.endsWith("}"));
  return isOneALine ? lines.map(([line, number]) => [JSON.parse(line), number]) : [[JSON.parse(text), 1]];
}

/** The spans of a trace file in OTLP's JSON encoding. */
export function readTraces(file: string, reader: DocumentReader): TraceSpan[] {
  const refuse = (cause: string): [] => {
    reader.warn(file, `The trace file ${cause}`);
    return [];
  };
  const text = reader.text(file);
  let exports: ReturnType<typeof exportsIn>;
  try {
    exports = exportsIn(text);
  } catch {
    return refuse("is not valid JSON");
  }
  const found = exports.flatMap(([data, line]) =>
    asList(dig(data, "resourceSpans")).flatMap((resource) => {
      const service = attributesOf(dig(resource, "resource"))("service.name");
      const spans = asList(dig(resource, "scopeSpans")).flatMap((scope) => asList(dig(scope, "spans")));
      return service ? spans.map((written) => ({ written, span: spanOf(written, service, { file, line }) })) : [];
    }),
  );
  if (found.length === 0) return refuse("holds no OTLP spans with a service.name");
  const idOf = (span: unknown, key: string): string => `${asText(dig(span, "traceId"))} ${asText(dig(span, key))}`;
  const services = new Map(found.map(({ written, span }) => [idOf(written, "spanId"), span.service]));
  return found.map(({ written, span }) => {
    const caller = dig(written, "parentSpanId") ? services.get(idOf(written, "parentSpanId")) : undefined;
    return { ...span, caller: caller === span.service ? undefined : caller };
  });
}
