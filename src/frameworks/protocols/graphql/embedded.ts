import { memoize } from "../../../model/collections.ts";
import type { Code, LinkedProgram, Site, SourceFile } from "../../../model/linked.ts";
import type { Place } from "../../../model/services.ts";
import { type Detection, placeOf } from "../../detections.ts";
import { textsOf } from "../../read-text.ts";
import { documentsOf } from "../../readers/document.ts";
import { isFrom, type Rule } from "../../rule.ts";
import { perFile } from "../../rules/shared/memos.ts";
import { HOLE } from "../../text.ts";
import { onCalls } from "../calls.ts";
import { declaredIn, operationsIn, parsed } from "./documents.ts";

// Documents that are written in code. No import tells them, since tags are often generated: their text proves them.

export const TAGS = /^(gql|graphql|graphql-tag|buildSchema|build_schema)$/;
/** Clients of somebody else's server. */
export const FOREIGN = ["@octokit", "octokit", "@actions/github", "@shopify", "gatsby"];

interface Written {
  text: string;
  start: Place;
}

const sourceOf = perFile(({ tree }) =>
  memoize((path: string) => {
    const text = tree.text(path) ?? "";
    return { text, lineStarts: [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)] };
  }),
);

const LONG_STRING = /(?<before>[^`"'\n]*(?:\n\s*)?)(?<quote>`|"""|''')(?<body>.*?)(?<!\\)\k<quote>/sy;

/** The long string that opens on a line, or at the start of the next. Facts keep no text as long as a schema. */
function stringAt({ program, path }: SourceFile, line: number): Written | undefined {
  const { text, lineStarts } = sourceOf(program)(path);
  const offset = lineStarts[line - 1] ?? 0;
  // A line does not tell which of two strings is meant.
  if (text.slice(offset, lineStarts[line]).split("`").length > 3) return undefined;
  LONG_STRING.lastIndex = offset;
  const { before = "", body } = LONG_STRING.exec(text)?.groups ?? {};
  if (body === undefined) return undefined;
  const start = { file: path, line: line + before.split("\n").length - 1 };
  return { text: body.replace(/\$\{(?:[^{}]|\{[^{}]*\})*\}/g, HOLE).replaceAll("\\`", "`"), start };
}

/** What is put in is a fragment or a list of fields, and so plays no part at the root; or else a value. */
export function documentOf(text: string): ReturnType<typeof parsed> {
  const plain = parsed(text.replaceAll(HOLE, ""));
  if (typeof plain !== "number" || !text.includes(HOLE)) return plain;
  return parsed(text.replace(/(?<=\}\s*)(\0\s*)+$|^(\s*\0)+/g, "").replaceAll(HOLE, "__unknown"));
}

function tagged(site: Site, program: LinkedProgram): Detection[] {
  const [given] = site.args[0] ?? [];
  if (!given || given.entries || given.code || given.calls.length > 0 || isFrom(site.paths, FOREIGN)) return [];
  const inPlace = given.constant ? undefined : stringAt(site.file, site.line);
  const { text = "", start } = inPlace ?? { text: textsOf([given])[0]?.value, start: placeOf(site) };
  const document = text.includes("{") ? documentOf(text) : undefined;
  if (typeof document === "object")
    return [...(site.file.test ? [] : declaredIn(document, start)), ...operationsIn(document, start, site, site)];
  if (document !== undefined && inPlace && !site.file.test)
    documentsOf(program).warn(start.file, "A GraphQL document in it cannot be read", start.line + document - 1);
  return [];
}

function schemaIn(code: Code): Detection[] {
  const written = stringAt(code.file, code.line);
  const document = written && /\btype\s/.test(written.text) ? documentOf(written.text) : undefined;
  return written && typeof document === "object" ? declaredIn(document, written.start) : [];
}

export const embeddedDocuments: Rule[] = [
  onCalls("document", TAGS, tagged, true),
  {
    id: "schema",
    symbol: ({ kind, name }) => (kind === "constant" || kind === "variable") && /type_?defs?|schema|sdl/i.test(name),
    emit: schemaIn,
  },
];
