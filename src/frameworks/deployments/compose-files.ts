import { by, groupBy, memoize } from "../../model/collections.ts";
import { asList, asRecord, asText, asTexts, type Data, dig } from "../../model/data.ts";
import type { DocumentReader } from "../../model/documents.ts";
import { baseNameOf, folderOf, joinPath } from "../../model/paths.ts";
import type { Place } from "../../model/services.ts";
import type { Tree } from "../../model/tree.ts";
import { readOrWarn } from "../readers/document.ts";
import { type Parsed, parseYaml } from "../readers/yaml.ts";
import { type Variables, variablesIn } from "./variables.ts";

export const COMPOSE_FILE = /(^|\/)((docker-)?compose([.-][\w.-]+)?|docker-stack)\.ya?ml$/;
const MAIN_FILE = /^(docker-)?compose\.ya?ml$/;
const AMONG_RECIPES = /(^|\/)\.?(docker|compose|docker-compose)\/[^/]+\.ya?ml$/;

/** In a folder of Docker's, a file of any name is Compose's if it lists services with images or builds. */
export const isComposeFile = (path: string, tree: Tree): boolean =>
  COMPOSE_FILE.test(path) ||
  (AMONG_RECIPES.test(path) && [/^services:/m, /^ +(image|build):/m].every((key) => key.test(tree.text(path) ?? "")));

/** What one file says of a service. */
export interface Layer {
  file: string;
  name: string;
  keys: Data;
  at(...path: (string | number)[]): Place;
}

export interface ComposeService {
  /** Its own layer, and then those that it extends. */
  layers: [Layer, ...Layer[]];
  /** Those of its namesake in the folder's main file, which it overrides. */
  beneath: Layer[];
  variables: Variables;
}

/** Every service of some Compose files and of those that they include, with all that its keys may come from. */
export function composeServices(files: string[], reader: DocumentReader): ComposeService[] {
  const parse = memoize((file: string): Parsed[] =>
    readOrWarn(file, reader, () => parseYaml(file, reader.text(file), reader)),
  );
  const layersIn = memoize((file: string): Map<string, Layer> => {
    const layers = parse(file).flatMap(({ data, at }) =>
      Object.entries(asRecord(dig(data, "services"))).map(
        ([name, keys]): Layer => ({ file, name, keys: asRecord(keys), at: (...path) => at("services", name, ...path) }),
      ),
    );
    return new Map(layers.map((layer) => [layer.name, layer]));
  });
  const variablesOf = memoize((folder: string) => variablesIn(joinPath(folder, ".env"), reader));
  const near = (file: string, written: string): string =>
    joinPath(folderOf(file), variablesOf(folderOf(file)).fill(written).value);

  function withExtended(layer: Layer): ComposeService["layers"] {
    const chain = new Set([layer]);
    for (const { file, keys, at } of chain) {
      const [name, other] = [
        asText(keys.extends) ?? asText(dig(keys.extends, "service")),
        asText(dig(keys.extends, "file")),
      ];
      const base = name && layersIn(other ? near(file, other) : file).get(name);
      if (base) chain.add(base);
      else if (name) reader.warn(file, "A service extends one that is not there", at("extends").line);
    }
    return [...chain] as ComposeService["layers"];
  }

  // An included file keeps the variables of the one that includes it, unless it has a `.env` of its own.
  const projects = new Map(files.map((file) => [file, folderOf(file)]));
  for (const [file, project] of projects)
    for (const entry of parse(file).flatMap(({ data }) => asList(dig(data, "include"))))
      for (const path of asTexts(dig(entry, "path") ?? entry).map((written) => near(file, written))) {
        const hasOwn = reader.tree.file(joinPath(folderOf(path), ".env")) !== undefined;
        if (reader.tree.file(path)) projects.set(path, hasOwn ? folderOf(path) : project);
      }

  const all = [...projects].flatMap(([file, project]) =>
    [...layersIn(file).values()].map((layer) => ({ layers: withExtended(layer), variables: variablesOf(project) })),
  );
  const isMain = ({ file }: Layer): boolean => MAIN_FILE.test(baseNameOf(file));
  // A service that another file extends is only a pattern, unless it stands in a main file.
  const patterns = new Set(all.flatMap(({ layers: [own, ...bases] }) => bases.filter(({ file }) => file !== own.file)));
  const real = all.filter(({ layers: [own] }) => isMain(own) || !patterns.has(own));
  const namesakes = groupBy(real, ({ layers: [{ file, name }] }) => `${folderOf(file)}\0${name}`);
  return [...namesakes.values()].flatMap((same) => {
    const [first, ...others] = same.sort(by(({ layers: [own] }) => Number(!isMain(own))));
    const beneath = first && isMain(first.layers[0]) ? first.layers : [];
    return first ? [{ ...first, beneath: [] }, ...others.map((each) => ({ ...each, beneath }))] : [];
  });
}
