import { groupBy } from "../../model/collections.ts";
import { asList, asRecord, asText, asTexts, dig } from "../../model/data.ts";
import type { DocumentReader } from "../../model/documents.ts";
import { groundedIn } from "../../model/grounding.ts";
import { folderOf, joinPath } from "../../model/paths.ts";
import { clientProductOf, imageName, productOf } from "../../model/products.ts";
import { readOrWarn } from "../readers/document.ts";
import { HOLE, isWhole, plain } from "../text.ts";
import type { CodeFolders } from "./code-folders.ts";
import { type ComposeService, composeServices, type Layer } from "./compose-files.ts";
import { type Assignment, type Deployment, type Need, needsOf } from "./deployment.ts";
import { readDockerfile } from "./dockerfile.ts";
import { readEnvFile, type Variables } from "./variables.ts";

/** Such a container only tests the system, and is no part of it. */
const RUNS_TESTS = /(^|[-_]|(?<=[a-z])(?=[A-Z]))([Tt]ests?|e2e|playwright|cypress|lint)$/;

/** `environment` and `args` are maps, or lists of `NAME=value`. A name alone takes the variable of that name. */
function assignmentsOf({ at }: Layer, written: unknown, variables: Variables): Assignment[] {
  const pairs: [key: string | number, name: string, value: unknown][] = Array.isArray(written)
    ? asTexts(written).map((line, key) => {
        const [, name = "", value] = /^([^=]*)(?:=(.*))?$/s.exec(line) ?? [];
        return [key, name.trim(), value];
      })
    : Object.entries(asRecord(written)).map(([name, value]) => [name, name, value ?? undefined]);
  return pairs.map(([key, name, value]) => ({
    name,
    value: value === undefined ? (variables.get(name) ?? plain(HOLE)) : variables.fill(asText(value) ?? ""),
    at: at("environment", key),
  }));
}

const envFilesOf = ({ layers, variables }: ComposeService): string[] =>
  layers.flatMap(({ file, keys }) =>
    asList(keys.env_file).flatMap((entry) => {
      const written = asText(entry) ?? asText(dig(entry, "path"));
      return written ? joinPath(folderOf(file), variables.fill(written).value) : [];
    }),
  );

const volumesOf = ({ file, keys }: Layer): string[] =>
  asList(keys.volumes).flatMap((volume) => {
    const source = asText(dig(volume, "source") ?? volume)?.split(":")[0];
    return source?.startsWith(".") ? joinPath(folderOf(file), source) : [];
  });

function declaredNeeds({ keys, at }: Layer): Need[] {
  const listed = (key: string): Need[] =>
    (Array.isArray(keys[key])
      ? [...asTexts(keys[key]).entries()]
      : Object.keys(asRecord(keys[key])).map((name) => [name, name] as const)
    ).map(([place, written]) => ({ name: written.split(":")[0] ?? "", at: at(key, place), declared: true }));
  return [...listed("depends_on"), ...listed("links")];
}

/** The services that must have finished before this one starts. */
const jobsAwaitedBy = ({ keys }: Layer): string[] =>
  Object.entries(asRecord(keys.depends_on)).flatMap(([name, need]) =>
    dig(need, "condition") === "service_completed_successfully" ? name : [],
  );

interface Built extends Pick<Deployment, "folder" | "sharedFolders" | "product"> {
  /** A variable with no value hides what is built. */
  isUnclear?: boolean;
  /** The settings that its Dockerfile gives. */
  defaults?: Assignment[];
}

class ComposeReader {
  private readonly services: ComposeService[];
  private readonly byName: Map<string, ComposeService[]>;
  private readonly envFileUsers: Map<string, { name: string }[]>;
  private readonly jobs: Set<string>;

  constructor(
    files: string[],
    private readonly reader: DocumentReader,
    private readonly folders: CodeFolders,
  ) {
    this.services = composeServices(files, reader).filter(({ layers: [{ name }] }) => !RUNS_TESTS.test(name));
    this.byName = groupBy(this.services, ({ layers: [{ name }] }) => name);
    const uses = this.services.flatMap((each) => envFilesOf(each).map((path) => ({ path, name: each.layers[0].name })));
    this.envFileUsers = groupBy(uses, ({ path }) => path);
    this.jobs = new Set(this.services.flatMap(({ layers }) => layers.flatMap(jobsAwaitedBy)));
  }

  read(): Deployment[] {
    return this.services.flatMap((each) =>
      readOrWarn(each.layers[0].file, this.reader, () => [this.deploymentOf(each)]),
    );
  }

  private built({ layers, beneath, variables }: ComposeService): Built {
    const building = [...layers, ...beneath].filter(({ keys }) => keys.build !== undefined);
    const keyOf = ({ keys: { build } }: Layer, key: string): string | undefined =>
      asText(key === "context" && typeof build === "string" ? build : dig(build, key));
    const given = (key: string): string | undefined => building.map((layer) => keyOf(layer, key)).find(Boolean);
    const origin = building.find((layer) => keyOf(layer, "context")) ?? building[0];
    if (!origin) return {};
    const [written, recipeFile] = [given("context") ?? ".", given("dockerfile") ?? "Dockerfile"].map((each) =>
      variables.fill(each),
    );
    if (!written || !recipeFile || !isWhole(written) || !isWhole(recipeFile)) return { isUnclear: true };
    if (/^\/|:\/\//.test(written.value)) return {};
    const context = joinPath(folderOf(origin.file), written.value);
    const dockerfile = joinPath(context, recipeFile.value);
    const args = building
      .toReversed()
      .flatMap((layer) => assignmentsOf(layer, dig(layer.keys.build, "args"), variables));
    const inline = given("dockerfile_inline");
    const text = inline ?? this.reader.text(dockerfile);
    const recipe = readDockerfile(
      text,
      variables.fill(given("target") ?? "").value.replace(HOLE, "") || undefined,
      new Map(args.filter(({ value }) => isWhole(value)).map(({ name, value }) => [name, value.value])),
    );
    const build = { name: layers[0].name, context, dockerfile, recipe };
    const folder = this.folders.builtBy(build);
    const lines = text.split("\n");
    const defaults = [...recipe.settings].map(([name, value]) => ({
      name,
      value: plain(value, "default-value"),
      at: inline
        ? origin.at("build")
        : { file: dockerfile, line: lines.findLastIndex((line) => line.includes(`${name}=`)) + 1 },
    }));
    return {
      folder,
      defaults,
      sharedFolders: this.folders.sharedBy(build, folder ?? ""),
      product: productOf(imageName(recipe.base ?? "")),
    };
  }

  /** With a hole, where a variable with no value hides its name. */
  private imageOf({ layers, beneath, variables }: ComposeService): string {
    const written = [...layers, ...beneath].map(({ keys }) => asText(keys.image)).find(Boolean);
    return imageName(variables.fill(written ?? "").value);
  }

  private settingsOf(service: ComposeService): Assignment[] {
    const { layers, variables } = service;
    const fromFiles = envFilesOf(service).flatMap((path) => {
      const shared = this.envFileUsers.get(path)?.some(({ name }) => name !== layers[0].name);
      return readEnvFile(path, this.reader).map(({ name, written, at }) => ({
        name,
        value: variables.fill(written),
        at,
        shared,
      }));
    });
    const own = layers.toReversed().flatMap((layer) => assignmentsOf(layer, layer.keys.environment, variables));
    return [...new Map([...fromFiles, ...own].map((each) => [each.name, each])).values()];
  }

  private deploymentOf(service: ComposeService): Deployment {
    const { layers, variables } = service;
    const [{ name, at }] = layers;
    const [built, image, settings] = [this.built(service), this.imageOf(service), this.settingsOf(service)];
    const defaults = (built.defaults ?? []).filter((each) => !settings.some((own) => own.name === each.name));
    const declared = layers.flatMap(declaredNeeds);
    const commands = layers.flatMap((layer) =>
      ["command", "entrypoint"].map((key) => ({
        name: "",
        value: variables.fill(asTexts(layer.keys[key]).join(" ")),
        at: layer.at(key),
      })),
    );
    // A job that is built on a database's image, and waits for that database, only wants its client programs.
    const isOfProduct = (other: ComposeService): boolean =>
      clientProductOf(productOf(this.imageOf(other)) ?? this.built(other).product) === clientProductOf(built.product);
    const isStore =
      built.product !== undefined && !declared.some((need) => this.byName.get(need.name)?.some(isOfProduct));
    const isUnclear = built.isUnclear || (built.folder === undefined && image.includes(HOLE));
    const hostNames = layers.flatMap(({ keys }) => [
      ...asTexts([keys.container_name, keys.hostname]),
      ...Object.values(asRecord(keys.networks)).flatMap((network) => asTexts(dig(network, "aliases"))),
    ]);
    return {
      name,
      at: at(),
      grounding: groundedIn("infra", "compose/service@v1"),
      fallbacks: isUnclear ? ["unset-variable"] : [],
      folder: isStore ? undefined : built.folder,
      sharedFolders: built.sharedFolders,
      volumes: layers.flatMap(volumesOf),
      image: image && !image.includes(HOLE) ? image : undefined,
      product: productOf(image) ?? (isStore ? built.product : undefined),
      runsOnce: this.jobs.has(name),
      hasPorts: layers.some(({ keys }) => asList(keys.ports ?? keys.expose).length > 0),
      hostNames: hostNames.map((each) => variables.fill(each).value),
      needs: [...declared, ...[...settings, ...defaults, ...commands].flatMap(needsOf)],
      settings: settings.filter(({ shared }) => !shared).map((each) => ({ name: each.name, at: each.at })),
    };
  }
}

export const readCompose = (files: string[], reader: DocumentReader, folders: CodeFolders): Deployment[] =>
  new ComposeReader(files, reader, folders).read();

/** What Compose files set, for any of their services. */
export const composeAssignments = (files: string[], reader: DocumentReader): Assignment[] =>
  composeServices(files, reader).flatMap(({ layers: [own], variables }) =>
    assignmentsOf(own, own.keys.environment, variables),
  );
