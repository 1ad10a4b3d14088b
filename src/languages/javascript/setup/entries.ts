import { asList, asRecord, type Data, dig } from "../../../model/data.ts";
import type { EntryKind, EntrySignal } from "../../../model/graph.ts";
import { baseNameOf, folderOf, joinPath } from "../../../model/paths.ts";
import { lineOf } from "../../shared/lines.ts";
import type { ManifestReader } from "../../shared/manifests.ts";
import { pageEntries } from "../entries.ts";
import type { ApplicationSources } from "./applications.ts";
import { isNuxt2 } from "./nuxt.ts";
import { pathIn } from "./values.ts";

/** Where each bundler's config names the files that it starts from. */
const INPUTS: [tool: string, keys: string, kind: EntryKind][] = [
  ["vite", "build.rollupOptions.input", "app"],
  ["vite", "build.rolldownOptions.input", "app"],
  ["vite", "build.lib.entry", "library"],
  ["webpack", "entry", "app"],
  ["rspack", "entry", "app"],
  ["rsbuild", "source.entry", "app"],
  ["vue", "pages", "app"],
];

/** One path, a list, or a map by name, whose values may be described further. */
const pathsIn = (value: unknown): string[] =>
  asList(value).flatMap((each) => {
    if (typeof each === "string") return each;
    const described = asRecord(each);
    return [described.import ?? described.entry ?? Object.values(described)].flat().flatMap(pathsIn);
  });

function bundlerEntries({ configs, finder, tree }: ApplicationSources): EntrySignal[] {
  return INPUTS.flatMap(([tool, keys, kind]) =>
    [...configs.of(tool).values()].flat().flatMap(({ file: config, folder, data }) => {
      const root = pathIn(data.context ?? data.root, folder) ?? folder;
      const isLibrary = dig(data, "output", "library") ?? dig(data, "output", "libraryTarget");
      return pathsIn(dig(data, ...keys.split("."))).flatMap((written): EntrySignal[] => {
        const file = finder.atPath(pathIn(written, root) ?? "", true);
        if (file?.endsWith(".html")) return baseNameOf(file) === "index.html" ? [] : pageEntries(file, tree);
        const seenAt = { file: config, line: lineOf(tree.text(config) ?? "", keys.replace(/.*\./, "")) };
        return file ? [{ file, kind: isLibrary ? "library" : kind, reason: `is an entry of ${tool}`, seenAt }] : [];
      });
    }),
  );
}

/** See https://angular.dev/reference/configs/workspace-config. */
function angularEntries({ finder }: ApplicationSources, reader: ManifestReader): EntrySignal[] {
  return reader.named(/^angular\.json$/).flatMap((manifest) =>
    Object.values(asRecord(reader.json(manifest).projects)).flatMap((project) => {
      const options: Data = asRecord(dig(dig(project, "architect") ?? dig(project, "targets"), "build", "options"));
      return ["browser", "main", "server", "polyfills"].flatMap((key) =>
        pathsIn(options[key]).flatMap((written): EntrySignal[] => {
          const file = finder.asFile(joinPath(folderOf(manifest), written), true);
          const seenAt = { file: manifest, line: lineOf(reader.text(manifest), `"${written}"`) };
          const kind = key === "polyfills" ? "script" : "app";
          return file ? [{ file, kind, reason: `is the Angular build's "${key}"`, seenAt }] : [];
        }),
      );
    }),
  );
}

/** Nuxt runs these as it builds. */
const nuxtModules = (around: ApplicationSources): EntrySignal[] =>
  around.configs
    .rootsOf("nuxt")
    .filter((root) => !isNuxt2(around, root))
    .flatMap((root) => around.filesIn(joinPath(root, "modules"), "{*,*/index}.{js,mjs,ts}"))
    .map((file) => ({ file, kind: "script", reason: "is a local Nuxt module", seenAt: { file } }));

/** The ways in that the configs of bundlers and frameworks name. */
export const configEntries = (around: ApplicationSources, reader: ManifestReader): EntrySignal[] => [
  ...bundlerEntries(around),
  ...angularEntries(around, reader),
  ...nuxtModules(around),
];
