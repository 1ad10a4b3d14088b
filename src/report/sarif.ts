import { unique } from "../model/collections.ts";
import { BUILT_IN_RULES, type BuiltInRule, type Finding } from "../model/diff.ts";
import { joinPath } from "../model/paths.ts";
import type { Gap } from "../model/warnings.ts";

/** GitHub refuses a run with more. The gravest come first, so those stay. */
const MOST_RESULTS = 25_000;

/** SARIF reads brackets in a message as links, and braces as placeholders. */
const messageOf = (text: string): { text: string } => ({
  text: text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&"),
});

/** Findings as SARIF 2.1.0. `folder` is where the analysed folder lies in its repository. */
export function sarifOf(findings: Finding[], folder: string, gaps: Gap[]): string {
  const kept = findings.slice(0, MOST_RESULTS);
  const ruleIds = unique(kept.map(({ rule }) => rule));
  const locationOf = (file: string, line = 1): object => ({
    physicalLocation: {
      artifactLocation: {
        uri: joinPath(folder, file).split("/").map(encodeURIComponent).join("/"),
        uriBaseId: "%SRCROOT%",
      },
      region: { startLine: line },
    },
  });
  const describe = (id: string): string =>
    Object.hasOwn(BUILT_IN_RULES, id)
      ? BUILT_IN_RULES[id as BuiltInRule].meaning
      : (kept.find(({ rule }) => rule === id)?.reason ?? "An architecture rule of this repository.");

  const run = {
    tool: {
      driver: { name: "archatlas", rules: ruleIds.map((id) => ({ id, shortDescription: { text: describe(id) } })) },
    },
    invocations: [
      {
        executionSuccessful: true,
        toolExecutionNotifications: gaps.map(({ file, line, message }) => ({
          level: "warning",
          message: messageOf(message),
          locations: [locationOf(file, line)],
        })),
      },
    ],
    results: kept.map(({ rule, level, message, file, line, evidence, fingerprint }) => ({
      ruleId: rule,
      ruleIndex: ruleIds.indexOf(rule),
      level,
      message: messageOf(message),
      locations: [locationOf(file, line)],
      relatedLocations: evidence?.map((hop, id) => ({
        id,
        ...locationOf(hop.file, hop.line),
        message: messageOf(`imports ${hop.to}`),
      })),
      partialFingerprints: { "archatlas/v1": fingerprint },
    })),
  };
  return JSON.stringify(
    { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] },
    null,
    2,
  );
}
