import { asList, asRecord, asText, asTexts, dig } from "../../model/data.ts";
import type { DocumentReader } from "../../model/documents.ts";
import { groundedIn } from "../../model/grounding.ts";
import { folderOf, isInside, joinPath } from "../../model/paths.ts";
import { type Deployment, hostsIn } from "./deployments.ts";
import { baseImageOf } from "./dockerfile.ts";
import { readOrWarn } from "./document.ts";
import { imageName, productOf } from "./products.ts";
import { type Parsed, parseYaml } from "./yaml.ts";

export const COMPOSE_FILE = /(^|\/)((docker-)?compose([.-][\w.-]+)?|docker-stack)\.ya?ml$/;

/** Such a container is built from a folder only to test it, and is not what that code runs as. */
const RUNS_TESTS = /(^|[-_])(tests?|e2e|playwright|cypress|lint)$/i;

/** The folder whose code a `build` runs, and the known product that its image rests on. */
function builtBy(file: string, build: unknown, reader: DocumentReader): Pick<Deployment, "folder" | "product"> {
  const written = asText(build) ?? asText(dig(build, "context")) ?? (build === undefined ? undefined : ".");
  if (written === undefined || written.startsWith("/")) return {};
  const context = joinPath(folderOf(file), written);
  const dockerfile = joinPath(context, asText(dig(build, "dockerfile")) ?? "Dockerfile");
  const base = baseImageOf(reader.text(dockerfile), asText(dig(build, "target")));
  const product = productOf(imageName(base ?? ""));

  // Where a wide context is built by a Dockerfile deep in it, that file's folder is the code that runs.
  const recipe = folderOf(dockerfile);
  const holdsOnlyRecipes = /(^|\/)\.?(docker|compose|deploy|build|infra|devcontainer)(files?|ments?)?(\/|$)/i.test(
    recipe.slice(context.length),
  );
  const folder = isInside(recipe, context) && !holdsOnlyRecipes ? recipe : context;
  return { folder: reader.tree.isFolder(folder) ? folder : undefined, product };
}

const productIn = (file: string, service: unknown, reader: DocumentReader): string | undefined =>
  productOf(imageName(asText(dig(service, "image")) ?? "")) ?? builtBy(file, dig(service, "build"), reader).product;

/** `environment` is a map, or a list of `NAME=value`. */
function environmentOf(environment: unknown): [key: string | number, name: string, value: string][] {
  if (!Array.isArray(environment))
    return Object.entries(asRecord(environment)).map(([name, value]) => [name, name, asText(value) ?? ""]);
  return environment.flatMap((line, at) => {
    const [name = "", ...value] = (asText(line) ?? "").split("=");
    return name ? [[at, name.trim(), value.join("=")]] : [];
  });
}

function deploymentOf(
  file: string,
  name: string,
  service: unknown,
  { at, data }: Parsed,
  reader: DocumentReader,
): Deployment {
  const { build, image: written, depends_on: needed, links, environment, ports, expose } = asRecord(service);
  const here = (...path: (string | number)[]) => at("services", name, ...path);
  const image = imageName(asText(written) ?? "") || undefined;
  const built = builtBy(file, build, reader);
  const settings = environmentOf(environment);
  const declared = Array.isArray(needed) ? asTexts(needed) : Object.keys(asRecord(needed));
  // A job that is built on a database's image, and waits for that database, only wants its client programs.
  const isStore =
    built.product !== undefined &&
    !declared.some((other) => productIn(file, dig(data, "services", other), reader) === built.product);
  return {
    name,
    at: here(),
    grounding: groundedIn("infra", "compose/service@v1"),
    folder: RUNS_TESTS.test(name) || isStore ? undefined : built.folder,
    image,
    product: productOf(image ?? "") ?? (isStore ? built.product : undefined),
    hasPorts: asList(ports ?? expose).length > 0,
    hostNames: asTexts([dig(service, "container_name"), dig(service, "hostname")]),
    needs: [
      ...declared.map((other) => ({ name: other, at: here("depends_on"), declared: true })),
      ...asTexts(links).map((link) => ({ name: link.split(":")[0] ?? "", at: here("links"), declared: true })),
      ...settings.flatMap(([key, setting, value]) =>
        hostsIn(setting, value).map((host) => ({ name: host, at: here("environment", key), declared: false })),
      ),
    ],
    settings: settings.map(([key, setting]) => ({ name: setting, at: here("environment", key) })),
  };
}

export function readCompose(file: string, reader: DocumentReader): Deployment[] {
  return readOrWarn(file, reader, () =>
    parseYaml(file, reader.text(file), reader).flatMap((parsed) =>
      Object.entries(asRecord(dig(parsed.data, "services"))).map(([name, service]) =>
        deploymentOf(file, name, service, parsed, reader),
      ),
    ),
  );
}
