import { groupBy } from "../../model/collections.ts";
import { DocumentReader } from "../../model/documents.ts";
import type { Tree } from "../../model/tree.ts";
import { ENV_FILE, isPosition, isSettingsFile, scopeOf, settingsIn } from "../config/files.ts";
import { plain } from "../text.ts";
import { type Deployment, type Need, needsOf } from "./deployment.ts";

function needsIn(file: string, reader: DocumentReader): Need[] {
  const lines = reader.text(file).split("\n");
  return settingsIn(file, reader).flatMap(([keys, value]) => {
    const key = keys.findLast((each) => !isPosition(each)) ?? "";
    const needs = needsOf({ name: key, value: plain(value, "configured-value"), at: { file, line: 1 } });
    const isIt = (text: string): boolean => text.includes(value) && (keys.at(-1) !== key || text.includes(key));
    return needs.map((need) => ({ ...need, at: { file, line: lines.findIndex(isIt) + 1 || 1 } }));
  });
}

/** Adds the hosts that the files of settings in a container's code point at. An `.env` file counts only if it is handed one. */
export function withConfiguredNeeds(deployments: Deployment[], paths: string[], tree: Tree): Deployment[] {
  if (deployments.length < 2) return deployments;
  // A file here may be any tool's, so its faults are not ours to report.
  const reader = new DocumentReader(tree, "");
  const files = groupBy(
    paths.filter((path) => isSettingsFile(path) && !ENV_FILE.test(path)),
    scopeOf,
  );
  const running = groupBy(deployments, ({ folder }) => folder);
  return deployments.map((each) => {
    const sharing = running.get(each.folder) ?? [];
    // Where several containers run one folder, nothing says which of them reads a setting.
    if (each.folder === undefined || sharing[0] !== each || sharing.some(({ name }) => name !== each.name)) return each;
    const needs = (files.get(each.folder) ?? []).flatMap((file) => needsIn(file, reader));
    return { ...each, needs: [...each.needs, ...needs] };
  });
}
