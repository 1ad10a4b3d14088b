import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { groupBy } from "../../model/collections.ts";
import { asRecord } from "../../model/data.ts";
import { DocumentReader } from "../../model/documents.ts";
import { RoutineLimit } from "../../model/limits.ts";
import { folderOf } from "../../model/paths.ts";
import { composeAssignments } from "../deployments/compose.ts";
import { COMPOSE_FILE } from "../deployments/compose-files.ts";
import { readEnvFile, variablesIn } from "../deployments/variables.ts";
import { relaxed } from "../names.ts";
import { readOrWarn } from "../readers/document.ts";
import { parseYaml } from "../readers/yaml.ts";
import { perProgram, saved } from "../rules/shared/memos.ts";
import { nameIn } from "./secrets.ts";

const KEY_DEPTH = new RoutineLimit(8, "nested keys in a file of settings");

export const ENV_FILE = /(^|\/)(\.env([.-][\w.-]+)?|env[.-](example|sample)[\w-]*|[\w-]+\.env)$/;
const SETTINGS_FILE =
  /(^|\/)((config|settings|appsettings|application)([.-][\w.-]+)?|(configs?|conf)\/[\w.-]+)\.(ya?ml|json|toml|properties)$/;
const NOT_THE_PRODUCTS = /(^|[/._-])(tests?|e2e|ci|fixtures?|node_modules|vendor|github|devcontainer)([/._-]|$)/i;
/** Such a file is for one way to run, or only shows what to set. */
const VARIANT = /[.-](example|sample|dist|template|local|dev|development|prod|production|staging|docker)\b/i;

export const isSettingsFile = (path: string): boolean =>
  (ENV_FILE.test(path) || SETTINGS_FILE.test(path)) &&
  !NOT_THE_PRODUCTS.test(path) &&
  !/\.([cm]?[jt]s|py|rb|sh)$/.test(path);

/** One setting whose value is a name. */
export interface Configured {
  /** Each of its keys, relaxed. */
  keys: string[];
  value: string;
  /** The folder of the code that it is for. */
  scope: string;
  isVariant: boolean;
}

type FlatSetting = [keys: string[], value: string];

export const isPosition = (key: string): boolean => /^\d+$/.test(key);

const flattened = (value: unknown, keys: string[] = []): FlatSetting[] =>
  typeof value === "string"
    ? [[keys.flatMap((key) => key.split(/[.:]|__/)), value]]
    : KEY_DEPTH.reach(keys.length + 1, Object.entries(Array.isArray(value) ? value : asRecord(value))).flatMap(
        ([key, inner]) => flattened(inner, [...keys, key]),
      );

function entriesOf(path: string, reader: DocumentReader): FlatSetting[] {
  if (/\.ya?ml$/.test(path)) return parseYaml(path, reader.text(path), reader).flatMap(({ data }) => flattened(data));
  if (path.endsWith(".json")) return flattened(parseJson(reader.text(path)));
  if (path.endsWith(".toml")) return flattened(parseToml(reader.text(path)));
  const variables = variablesIn(path, reader);
  return readEnvFile(path, reader).flatMap(({ name }) => flattened(variables.get(name)?.value, [name]));
}

export const settingsIn = (path: string, reader: DocumentReader): FlatSetting[] =>
  readOrWarn(path, reader, () => entriesOf(path, reader));

/** The folder of the code that a file of settings is for. */
export const scopeOf = (path: string): string =>
  folderOf(path).replace(/(^|\/)(src\/main\/resources|configs?|conf|etc)(\/.*)?$/, "");

const allConfigured = saved("configured names", ({ tree }): Configured[] => {
  // A file here may be any tool's, so its faults are not ours to report. A name that is lost with it leaves an unmatched use.
  const reader = new DocumentReader(tree, "");
  const composeFiles = tree.paths.filter((path) => COMPOSE_FILE.test(path) && !NOT_THE_PRODUCTS.test(path));
  const sources = [
    ...tree.paths.filter(isSettingsFile).map((path) => ({ path, entries: settingsIn(path, reader) })),
    {
      path: "",
      entries: composeAssignments(composeFiles, reader).flatMap(({ name, value }) => flattened(value.value, [name])),
    },
  ];
  return sources.flatMap(({ path, entries }) =>
    entries.flatMap(([keys, written]): Configured[] => {
      // Code that reads a list means all of it, and not one item.
      const value = keys.some(isPosition) ? undefined : nameIn(keys.join("."), written);
      const scope = scopeOf(path);
      return value === undefined ? [] : [{ keys: keys.map(relaxed), value, scope, isVariant: VARIANT.test(path) }];
    }),
  );
});

/** The names that the repository's files of settings give, by the end of their keys. */
export const configuredNames = perProgram((program) =>
  groupBy(allConfigured(program), ({ keys }) => keys.join("").slice(-3)),
);
