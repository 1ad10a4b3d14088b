import { groupBy } from "../../../model/collections.ts";
import { asRecord } from "../../../model/data.ts";
import type { DocumentReader } from "../../../model/documents.ts";
import { Limit } from "../../../model/limits.ts";
import type { SourceFile } from "../../../model/linked.ts";
import { baseNameOf } from "../../../model/paths.ts";
import type { Place } from "../../../model/services.ts";
import { withoutSecrets } from "../../config/secrets.ts";
import { relaxed } from "../../names.ts";
import { documentsOf } from "../../readers/document.ts";
import { parseYaml, unlessTemplate } from "../../readers/yaml.ts";
import { doubted, HOLE, plain, saysSomething, type Text } from "../../text.ts";
import { perProgram, savedPaths } from "../shared/memos.ts";

// The settings that Spring Boot and Quarkus read from a module's resources. Those of a profile are left out.

export interface Property {
  value: string;
  at: Place;
}

const SETTINGS_FILE = /(?<=^|\/)(src\/main\/resources\/)?(config\/)?(application|bootstrap)\.(properties|ya?ml)$/;
const KEY_DEPTH = new Limit(12, "nested keys in a Spring setting");

function readProperties(file: string, text: string): [string, Property][] {
  const [plainPart = ""] = text.split(/^[#!]---\s*$/m);
  return plainPart.split(/\r?\n/).flatMap((line, index): [string, Property][] => {
    const [, key, value = ""] = /^\s*([\w.-]+)\s*[=:](.*)$/.exec(line) ?? [];
    return key
      ? [[relaxed(key), { value: value.trim().replace(/\\([:=])/g, "$1"), at: { file, line: index + 1 } }]]
      : [];
  });
}

/** Maven fills in `@project.version@` before Spring reads the file. Until then no YAML value may start so. */
const MAVEN_PLACEHOLDER = /(?<=[:-] +)@([\w.-]+)@/g;

function readYaml(file: string, text: string, reader: DocumentReader): [string, Property][] {
  const filled = text.replace(MAVEN_PLACEHOLDER, (_, key: string) => `\${${key}}`);
  return parseYaml(file, filled, unlessTemplate(text, reader)).flatMap(({ data, at }) => {
    const flat = (value: unknown, keys: string[]): [string, Property][] =>
      typeof value === "object"
        ? KEY_DEPTH.reach(keys.length + 1, Object.entries(asRecord(value))).flatMap(([key, inner]) =>
            flat(inner, [...keys, key]),
          )
        : [[relaxed(keys.join(".")), { value: String(value), at: at(...keys) }]];
    const entries = flat(data, []);
    return entries.some(([key]) => /^spring\.(profiles|config\.activate\..*)$/.test(key)) ? [] : entries;
  });
}

const NAME = "spring.application.name";

const propertyFiles = savedPaths("property files", (path) => /\.(properties|ya?ml)$/.test(path));

const settingsOf = perProgram((program) => {
  const { projects } = program;
  const reader = documentsOf(program);
  const files = groupBy(
    propertyFiles(program).filter((path) => SETTINGS_FILE.test(path)),
    (path) => path.replace(SETTINGS_FILE, ""),
  );
  // A later entry wins, as `.properties` does over YAML.
  const read = (path: string): [string, Property][] =>
    (path.endsWith(".properties") ? readProperties : readYaml)(path, reader.text(path), reader);
  const byName = groupBy(propertyFiles(program), (path) => baseNameOf(path).replace(/\.\w+$/, ""));
  const isServed = (module: string): boolean =>
    projects.some(
      ({ folder, dependencies }) =>
        (folder ? `${folder}/` : "") === module &&
        dependencies.some((name) => name.endsWith(":spring-cloud-starter-config")),
    );
  const settingsIn = (module: string): Map<string, Property> => {
    const own = new Map((files.get(module) ?? []).toReversed().flatMap(read));
    // A config server hands an application the file of its name, which may be kept in this repository.
    const named = isServed(module) ? (byName.get(own.get(NAME)?.value ?? "") ?? []) : [];
    const served = named
      .map(read)
      .filter((entries) => entries.length > 0 && entries.every(([key]) => key !== "apiversion"));
    return served.length === 1 ? new Map([...own, ...served.flat()]) : own;
  };
  return new Map([...files.keys()].map((module) => [module, settingsIn(module)]));
});

/** The first of some settings that the module of a file has. */
export function propertyOf({ program, path }: SourceFile, ...keys: string[]): Property | undefined {
  const settings =
    settingsOf(program).get(/^(|.*?\/)src\/\w+\/(?:java|kotlin)\//.exec(path)?.[1] ?? "") ??
    new Map<string, Property>();
  return keys.map((key) => settings.get(relaxed(key))).find(Boolean);
}

const INNERMOST_PLACEHOLDER = /\$\{([^${}:]*)(?::([^{}]*))?\}/;
const PLACEHOLDERS = new Limit(20, "placeholders in a Spring setting");

/** Fills each `${key:default}` from the settings. An expression, `#{…}`, is only known when the program runs. */
export function withPlaceholders(text: Text, file: SourceFile): Text {
  let { value } = text;
  for (let step = 1; INNERMOST_PLACEHOLDER.test(value) && !PLACEHOLDERS.isPassedBy(step); step++)
    value = value.replace(INNERMOST_PLACEHOLDER, (_, key: string, given?: string) =>
      withoutSecrets(key, propertyOf(file, key)?.value ?? given),
    );
  if (/[#$]\{/.test(value)) return plain(HOLE);
  const filled = { ...text, value };
  return value !== text.value && saysSomething(filled) ? doubted(filled, "default-value") : filled;
}

/** A setting's value as a text, or nothing where it isn't set. */
export function settingText(file: SourceFile, ...keys: string[]): Text[] {
  const property = propertyOf(file, ...keys);
  return property ? [withPlaceholders(plain(property.value), file)] : [];
}
