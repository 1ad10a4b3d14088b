import type { Code, Site, SourceFile, Traced, TracedValues } from "../../../model/linked.ts";
import { type Actor, type Detection, placeOf } from "../../detections.ts";
import { memberOf } from "../../picks.ts";
import { textsOf } from "../../read-text.ts";
import { isFrom, type Rule } from "../../rule.ts";
import { onCalls } from "../calls.ts";
import { operationsIn } from "./documents.ts";
import { documentOf, FOREIGN, TAGS } from "./embedded.ts";

// Clients and the wrappers around them are many, so a call counts by the document that it is given.

const SENDERS = /query|mutat|subscri|request|fetch|execute|graphql|gql|^(stringify|post|send|document)$/i;
/** These only touch the client's cache. */
const CACHE_CALLS = /^(read|write|update|refetch|invalidate|evict)Quer(y|ies)$/;
const STARTS_OPERATION = /^\s*(#.*\s+)*(query|mutation|subscription|fragment)\b[^{]*\{/;
const GENERATED_HOOK = /^use(\w+?)(?:Lazy|Suspense)?(?:Query|Mutation|Subscription)$/;

/** A generated hook sends its own document, and the code that calls the hook is who asks. */
const isGeneratedSender = ({ name }: Code, operation: string | undefined): boolean =>
  operation !== undefined && GENERATED_HOOK.exec(name)?.[1] === operation;

/** How generated code that is not in the repository is reached. An import through an unknown alias looks like a package's. */
const absentName = ({ missingName, paths }: Traced): string | undefined =>
  missingName ?? paths.find((path) => /generated|graphql|gql|codegen/i.test(path));

const operationOf = (value: Traced): string | undefined =>
  /(\w+)Document$/.exec(value.constant?.name ?? absentName(value) ?? "")?.[1];

/** A document that is written elsewhere. */
function sendOf(value: Traced, by: Actor): Detection[] {
  const { missingName = "", calls } = value;
  const [send, name] = [{ is: "graphql-send", by } as const, operationOf(value)];
  const tag = calls.find((call) => TAGS.test(call.name));
  if (tag) return [{ ...send, node: tag }];
  const [, path, exported] = /^(.*\.(?:graphql|gql))(?:\.(\w+))?$/.exec(value.module ?? missingName) ?? [];
  // An import that is not resolved starts with an alias.
  if (path) return [{ ...send, path: path.replace(/^(\.\.?\/|[@~#$][^/]*\/)+/, ""), name: exported }];
  return name ? [{ ...send, name }] : [];
}

function sendsAt(value: Traced, site: Site): Detection[] {
  const { owner } = site;
  const isGenerated = owner && owner.file === value.constant?.file && isGeneratedSender(owner, operationOf(value));
  if (isGenerated || value.parameterOf) return [];
  const known = sendOf(value, site);
  if (known.length > 0) return known;
  const text = value.entries || value.code ? undefined : textsOf([value])[0]?.value;
  const document = text && STARTS_OPERATION.test(text) ? documentOf(text) : undefined;
  return typeof document === "object"
    ? [...operationsIn(document, placeOf(site), site), { is: "graphql-send", node: site, by: site }]
    : [];
}

function candidatesOf(site: Site): TracedValues {
  const given = [...site.args.slice(0, 2), ...["query", "document", "json"].map((name) => site.option(name))].flat();
  const objects = given.filter(({ entries }) => entries);
  return [...given, ...memberOf(objects, "query", "mutation", "subscription", "document")];
}

/** The operation that a generated hook is named after. One that people wrote is read like any other code. */
function hookSend(site: Site): Detection[] {
  const name = GENERATED_HOOK.exec(site.name)?.[1];
  const isGenerated = (callee: Traced): boolean =>
    callee.code
      ? callee.code.file.exported(`${name}Document`).some(({ constant }) => constant)
      : absentName(callee) !== undefined;
  return name && site.callee.some(isGenerated) ? [{ is: "graphql-send", name, by: site }] : [];
}

function sentAt(site: Site): Detection[] {
  if (CACHE_CALLS.test(site.name) || isFrom(site.paths, FOREIGN)) return [];
  const byHook = hookSend(site);
  if (byHook.length > 0) return byHook;
  // A tag reads its own text, but a function of the same name may be handed a document to send.
  const values = candidatesOf(site).filter(
    ({ calls, entries }) => !TAGS.test(site.name) || calls.length > 0 || entries,
  );
  return values.flatMap((value) => sendsAt(value, site));
}

/** Vue Apollo runs the queries that a component lists under `apollo`. */
function smartQueries(file: SourceFile): Detection[] {
  const component = file.exported("default").flatMap((each) => each.calls[0]?.args[0] ?? each);
  const listed = memberOf(
    component.filter(({ entries }) => entries),
    "apollo",
  ).flatMap(({ entries = [] }) => entries);
  const values = listed.flatMap(([, each]) => each.flatMap((value) => (value.entries ? value.member("query") : value)));
  return values.flatMap((value) => {
    const tag = value.calls.find((call) => call.file === file);
    return sendOf(value, tag ?? file).map((send) => ({ ...send, at: tag && placeOf(tag) }));
  });
}

export const senders: Rule[] = [
  onCalls("request", SENDERS, sentAt, true),
  { id: "vue-apollo", file: /\.vue$/, emit: smartQueries },
];
