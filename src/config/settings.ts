import { closest, distance } from "fastest-levenshtein";
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import type { z } from "zod";
import { BUILT_IN_RULES } from "../model/diff.ts";
import { UserError } from "../model/errors.ts";
import { joinPath } from "../model/paths.ts";
import type { Settings } from "../model/settings.ts";
import { readModelKeys } from "./model.ts";
import { inLowerCase, readPeer } from "./peers.ts";
import { listOf, readRule } from "./rules.ts";
import { CONFIG_VERSION, configJsonSchema, configSchema } from "./schema.ts";

export const CONFIG_NAMES = ["archatlas.yml", "archatlas.yaml"];

function suggestion(written: string, known: string[]): string {
  const nearest = closest(written.toLowerCase(), known);
  return distance(written.toLowerCase(), nearest) <= Math.max(2, written.length / 3)
    ? `Did you mean "${nearest}"?`
    : `Use one of: ${known.join(", ")}.`;
}

/** The offset of a key, or of the nearest thing above it that is there. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  const parent = path.length > 1 ? document.getIn(path.slice(0, -1), true) : document.contents;
  const key = isMap(parent)
    ? parent.items.map((pair) => pair.key).find((each) => isScalar(each) && String(each.value) === path.at(-1))
    : document.getIn(path, true);
  if (isNode(key) && key.range) return key.range[0];
  return path.length > 0 ? offsetOf(document, path.slice(0, -1)) : 0;
}

interface SchemaNode {
  properties?: Record<string, SchemaNode>;
  items?: SchemaNode;
  anyOf?: SchemaNode[];
}

/** The keys that may stand at a place in the file. */
function keysAt(path: PropertyKey[]): string[] {
  const asObject = (node: SchemaNode | undefined): SchemaNode | undefined =>
    node?.anyOf?.find((each) => each.properties) ?? node;
  const node = path.reduce<SchemaNode | undefined>(
    (outer, key) => asObject(typeof key === "number" ? outer?.items : outer?.properties?.[String(key)]),
    configJsonSchema(),
  );
  return Object.keys(node?.properties ?? {});
}

/** These built-in rules are younger than the config's format, so a user's rule may have the name already. */
const ONCE_FREE_NAMES = ["unused-exception", "unchecked-use", "removed-export", "changed-contract"];

/** Rules are known by name, so each needs its own, and `levels` must use one of them. */
function checkRuleNames(
  config: z.infer<typeof configSchema>,
  at: (...path: PropertyKey[]) => { file: string; line: number },
): void {
  const names = Object.keys(BUILT_IN_RULES).filter((name) => !ONCE_FREE_NAMES.includes(name));
  for (const [index, { name }] of (config.rules ?? []).entries()) {
    if (names.includes(name))
      throw new UserError({
        at: at("rules", index),
        cause: `there is already a rule named "${name}"`,
        fix: "Give each rule a name of its own.",
      });
    names.push(name);
  }
  const unknown = Object.keys(config.levels ?? {}).find(
    (name) => !names.includes(name) && !Object.hasOwn(BUILT_IN_RULES, name),
  );
  if (unknown)
    throw new UserError({
      at: at("levels", unknown),
      cause: `there is no rule named "${unknown}"`,
      fix: suggestion(unknown, [...names, ...ONCE_FREE_NAMES]),
    });
}

function explain(issue: z.core.$ZodIssue, document: Document): { path: PropertyKey[]; cause: string; fix?: string } {
  const { path } = issue;
  const name = path.findLast((part) => typeof part === "string");
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;

    return { path: [...path, key], cause: `"${key}" is not a setting`, fix: suggestion(key, keysAt(path)) };
  }
  if (issue.code === "custom" && issue.params?.fix) return { path, cause: issue.message, fix: issue.params.fix };
  if (name === undefined) return { path, cause: "the file must be a list of settings, each as `name: value`" };
  const written = document.getIn(path);
  if (name === "version")
    return {
      path,
      cause: `this archatlas reads version ${CONFIG_VERSION} of the file, not ${JSON.stringify(written)}`,
      fix: "Upgrade archatlas, or correct the version.",
    };
  if (written === undefined && path.length > 1) return { path, cause: `"${name}" is missing` };
  if (issue.code === "invalid_value")
    return {
      path,
      cause: `"${name}" cannot be ${JSON.stringify(written)}`,
      fix: suggestion(String(written), issue.values.map(String)),
    };
  return { path, cause: `"${name}": ${issue.message.replace(/^Invalid input: /, "")}` };
}

/** Refuses what was written for a purpose, but would be read as if it were not there. */
function refuseDropped(document: Document, text: string, at: (offset: number) => { file: string; line: number }): void {
  const tag = document.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
  if (tag)
    throw new UserError({
      at: at(tag.pos[0]),
      cause: `YAML takes "${text.slice(...tag.pos)}" for a tag, and would leave it out`,
      fix: "A value that starts with ! needs quotes.",
    });
  // Whoever writes this means "none", and the default would publish all of the source.
  const source = document.get("source", true);
  if (isScalar(source) && source.value === null && source.source)
    throw new UserError({
      at: at(offsetOf(document, ["source"])),
      cause: `"source" cannot be ${source.source}`,
      fix: 'Write "none" to publish no source, or else "link" or "embed".',
    });
}

/** Reads `archatlas.yml`. With no text, the defaults. */
export function parseSettings(text: string | undefined, file: string): Settings {
  const lineCounter = new LineCounter();
  const document = parseDocument(text ?? "", { lineCounter, prettyErrors: false, merge: true });
  const at = (offset: number): { file: string; line: number } => ({ file, line: lineCounter.linePos(offset).line });
  const quoteHint = "A value that starts with *, @ or { needs quotes.";
  const [syntaxError] = document.errors;
  if (syntaxError)
    throw new UserError({
      at: at(syntaxError.pos[0]),
      cause: `not valid YAML: ${syntaxError.message}`,
      fix: `Indent with spaces. ${quoteHint}`,
    });

  refuseDropped(document, text ?? "", at);

  let data: unknown;
  try {
    // A key with nothing after it is as good as none.
    data = document.toJS({ reviver: (key, value) => (value === null && key !== "" ? undefined : value) });
  } catch (error) {
    throw new UserError({
      at: at(Math.max(text?.search(/(?<=[:,[-]\s*)\*/) ?? 0, 0)),
      cause: `not valid YAML: ${(error as Error).message}`,
      fix: quoteHint,
    });
  }
  const parsed = configSchema.safeParse(data ?? {});
  if (!parsed.success) {
    // A misspelt key also shows as a missing one, and the spelling is the better clue.
    const { issues } = parsed.error;
    const issue =
      issues.find((each) => each.path[0] === "version") ??
      issues.find((each) => each.code === "unrecognized_keys") ??
      issues[0];
    const { path, ...message } = explain(issue as z.core.$ZodIssue, document);
    throw new UserError({ at: at(offsetOf(document, path)), ...message });
  }
  const config = parsed.data;
  const atKey = (...path: PropertyKey[]): { file: string; line: number } => at(offsetOf(document, path));
  checkRuleNames(config, atKey);
  if (!config.model && (config.narration?.enabled || config.mining?.mode === "hybrid"))
    throw new UserError({
      at: config.narration?.enabled ? atKey("narration") : atKey("mining"),
      cause: "this needs a model, and none is named",
      fix: "Add one, as in `model: { provider: anthropic, name: NAME }`.",
    });
  return {
    file,
    title: config.title,
    include: listOf(config.include),
    exclude: listOf(config.exclude),
    tests: listOf(config.tests),
    languages: Object.fromEntries(Object.entries(config.languages ?? {}).map(([id, paths]) => [id, listOf(paths)])),
    traces: listOf(config.traces),
    home: config.home && joinPath(config.home.replaceAll("\\", "/")),
    components: (config.components ?? []).map((each) => ({ ...each, paths: listOf(each.paths) })),
    source: config.source ?? "embed",
    sourceUrl: config.source_url,
    atlasUrl: config.atlas_url,
    peers: (config.peers ?? []).map(readPeer),
    hosts: inLowerCase(config.hosts),
    impactDepth: config.impact_depth ?? 3,
    levels: new Map(Object.entries(config.levels ?? {})),
    rules: (config.rules ?? []).map((rule, index) => readRule(rule, (...path) => atKey("rules", index, ...path).line)),
    health: { authors: config.health?.authors ?? false, public: listOf(config.health?.public) },
    maxFileBytes: (config.max_file_kb ?? 2000) * 1000,
    ...readModelKeys(config),
  };
}
