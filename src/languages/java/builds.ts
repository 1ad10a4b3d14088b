import { compareText, groupBy, memoize, unique } from "../../model/collections.ts";
import { asList, asRecord, asText, dig } from "../../model/data.ts";
import type { Project } from "../../model/graph.ts";
import { baseNameOf, folderOf } from "../../model/paths.ts";
import { closesQuotesAfter } from "../../model/syntax-checks.ts";
import type { ManifestReader } from "../shared/manifests.ts";
import { readXml } from "../shared/xml.ts";
import { statedParents } from "./source-sets.ts";

const BUILD_FILES = /^(pom\.xml|build\.gradle(\.kts)?)$/;
export const MANIFESTS = /^(pom\.xml|AndroidManifest\.xml|(build|settings)\.gradle(\.kts)?)$/;

/** A Maven or Gradle module. */
export interface BuildModule extends Project {
  /** The names, or Gradle paths, of the modules that it may depend on. */
  uses: string[];
  /** It lists all of those. A Gradle script is code, and may add more than it spells out. */
  complete: boolean;
  /** Which multiplatform source sets its script says depend on which. */
  sourceSets?: [platform: string, parent: string][];
}

function readPom(reader: ManifestReader, manifest: string): BuildModule {
  const project = readXml(reader, manifest, "project");
  const listed = [project, ...asList(dig(project, "profiles", "profile"))]
    .flatMap((each) => asList(dig(each, "dependencies", "dependency")))
    .map(asRecord);
  const plain = (value: unknown): string | undefined => (asText(value)?.includes("$") ? undefined : asText(value));
  return {
    manifest,
    folder: folderOf(manifest),
    family: "java",
    name: plain(project.artifactId),
    description: plain(project.description)?.replace(/\s+/g, " "),
    version: plain(project.version),
    dependencies: unique(listed.map(({ groupId, artifactId }) => `${groupId}:${artifactId}`)).sort(compareText),
    // A module inherits its parent's dependencies.
    uses: [...listed, asRecord(project.parent)].flatMap(({ artifactId }) => asText(artifactId) ?? []),
    complete: listed.every(({ artifactId }) => plain(artifactId)),
  };
}

const checkGradle = closesQuotesAfter(
  /(?:\w*(?:[iI]mplementation|[aA]pi|[cC]ompile|[rR]untime|[pP]rocessor)(?:Only)?|classpath|rootProject\.name)[ (=]+(?:\w+\()?["'](?!["'])/,
  /\/[/*].*/,
);

/** The accessor `projects.libs.priceList` and the path `:libs:price-list` both give `libs/pricelist`. */
const comparable = (path: string): string =>
  path.replace(/^:/, "").replaceAll(":", "/").replace(/[-_]/g, "").toLowerCase();

/** Whether one build uses another. A Gradle path mostly follows the folders, and where none does its last name decides. */
export function usesAmong(builds: BuildModule[]): (build: BuildModule, other: BuildModule) => boolean {
  const byName = groupBy(builds, ({ name = "" }) => comparable(name));
  const meantBy = memoize((path: string): BuildModule[] => {
    const namesakes = byName.get(comparable(baseNameOf(path))) ?? [];
    const inPlace = namesakes.filter(({ folder }) => `/${comparable(folder)}`.endsWith(`/${path}`));
    return inPlace.length > 0 ? inPlace : namesakes;
  });
  return ({ manifest, uses }, other) =>
    manifest.endsWith(".xml") ? uses.includes(other.name ?? "") : uses.some((path) => meantBy(path).includes(other));
}

function readGradle(reader: ManifestReader, manifest: string): BuildModule {
  const text = reader.text(manifest, checkGradle).replace(/^\s*\/\/.*/gm, "");
  const settings = reader.text(manifest.replace(/build(?=\.gradle(\.kts)?$)/, "settings"), checkGradle);
  const rootName = /^\s*rootProject\.name\s*=\s*["']([\w.-]+)["']/m.exec(settings)?.[1];
  const all = (pattern: RegExp): string[] =>
    unique([...text.matchAll(pattern)].map((match) => match[1] ?? "")).sort(compareText);
  return {
    manifest,
    folder: folderOf(manifest),
    family: "java",
    name: baseNameOf(folderOf(manifest)) || rootName,
    dependencies: all(/["']([\w.-]+\.[\w-]+:[\w.-]+)(?::[^"']*)?["']/g),
    uses: [
      ...all(/project\s*\(\s*(?:path\s*[:=]\s*)?["']([\w:.-]+)["']/g),
      ...all(/\bprojects((?:\.\w+)+)/g).map((accessor) => accessor.replaceAll(".", ":")),
    ].map(comparable),
    complete: false,
    sourceSets: statedParents(text),
  };
}

export const readBuilds = (reader: ManifestReader): BuildModule[] =>
  reader.named(BUILD_FILES).map((manifest) => (manifest.endsWith(".xml") ? readPom : readGradle)(reader, manifest));
