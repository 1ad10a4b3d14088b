import { unique } from "../../../model/collections.ts";
import { asList, asRecord, asText, asTexts, type Data, dig } from "../../../model/data.ts";
import { baseNameOf, folderOf, joinPath } from "../../../model/paths.ts";
import type { Application } from "../../../model/setup.ts";
import { aliasesIn } from "./aliases.ts";
import type { App, ApplicationSources } from "./applications.ts";
import type { ComponentFolder, Offers } from "./auto-imports.ts";
import { isPath, pathIn } from "./values.ts";

// See https://nuxt.com/docs/guide/directory-structure and https://v2.nuxt.com/docs/directory-structure/nuxt-config.

/** An application's own folder, or one that it extends. */
interface Layer {
  root: string;
  source: string;
  config: Data;
}

const SCRIPTS = "*.{js,ts,mjs,mts,jsx,tsx}";

export function isNuxt2({ packages }: ApplicationSources, root: string): boolean {
  const { dependencies } = packages.above(root).find((each) => each.dependencies.has("nuxt")) ?? {};
  return dependencies
    ? /^\D{0,2}[12](\.|$)/.test(dependencies.get("nuxt") ?? "")
    : packages.declares(root, "nuxt-edge");
}

function layerAt(around: ApplicationSources, root: string): Layer {
  const { tree, configs } = around;
  const config = configs.settingsAt("nuxt", root);
  const app = joinPath(root, "app");
  // Nuxt 4 keeps the source in `app`, unless that folder holds none.
  const isInApp =
    !isNuxt2(around, root) &&
    (tree.file(`${app}/app.vue`) ||
      ["pages", "components", "layouts", "composables"].some((name) => tree.isFolder(`${app}/${name}`)));
  return { root, config, source: pathIn(config.srcDir, root) ?? (isInApp ? app : root) };
}

function layersOf(around: ApplicationSources, root: string): Layer[] {
  const own = layerAt(around, root);
  const found = around.filesIn(joinPath(root, "layers"), "*/nuxt.config.*").map(folderOf).reverse();
  const layers = new Map([[root, own]]);
  for (const { root: from, config } of layers.values()) {
    const named = asTexts(config.extends).map((each) =>
      isPath(each) ? pathIn(each, from) : around.packages.find(from, each)?.package.folder,
    );
    for (const folder of [...(from === root ? found : []), ...named])
      if (folder !== undefined && !layers.has(folder)) layers.set(folder, layerAt(around, folder));
  }
  return [...layers.values()];
}

/** A path in a config may start with one of Nuxt's own aliases. */
function place({ root, source }: Layer, written: unknown): string | undefined {
  const [, alias = "", rest = ""] = /^(~~|@@|[~@](?=\/|$))?(.*)$/s.exec(asText(written) ?? "") ?? [];
  return alias ? joinPath(alias.length > 1 ? root : source, rest) : pathIn(written, source);
}

const folderFor = ({ source, config }: Layer, kind: string): string =>
  pathIn(dig(config, "dir", kind) ?? kind, source) ?? "";

function componentFolders(layer: Layer, isOld: boolean): ComponentFolder[] {
  const { components } = layer.config;
  if (components === false || (isOld && !components)) return [];
  const stated = Array.isArray(components) ? components : dig(components, "dirs");
  const defaults = ["components/islands", "components/global", "components"];
  const listed =
    stated === undefined ? defaults : asList(stated).flatMap((each) => (each === true ? defaults : [each]));
  return listed.flatMap((each) => {
    const folder = place(layer, asRecord(each).path ?? each)?.replace(/\/\*.*/, "");
    const { prefix, pathPrefix } = asRecord(each);
    return folder === undefined ? [] : { folder, prefix: asText(prefix), namedByPath: pathPrefix !== false };
  });
}

function scriptsOf(around: ApplicationSources, layer: Layer): string[] {
  const { root, source, config } = layer;
  const pinia = around.packages.declares(root, "@pinia/nuxt") ? (dig(config, "pinia", "storesDirs") ?? "stores") : [];
  const stated = [...asTexts(dig(config, "imports", "dirs")), ...asTexts(pinia)].flatMap(
    (each) => place(layer, each) ?? [],
  );
  const defaults = [joinPath(source, "composables"), joinPath(source, "utils"), joinPath(root, "shared/utils")];
  return [...(dig(config, "imports", "scan") === false ? [] : defaults), ...stated].flatMap((each) =>
    around.scriptsAt(each),
  );
}

function loadedAlways(around: ApplicationSources, layer: Layer, isOld: boolean): string[] {
  const { filesIn, finder } = around;
  const { source, config } = layer;
  const middleware = folderFor(layer, "middleware");
  const stated = asList(config.plugins).map((each) => place(layer, asRecord(each).src ?? each));
  const files = (paths: (string | undefined)[]): string[] =>
    paths.flatMap((path) => (path && finder.atPath(path, true)) || []);
  if (isOld)
    return [
      ...files([...stated, ...asTexts(dig(config, "router", "middleware")).map((name) => joinPath(middleware, name))]),
      ...filesIn(folderFor(layer, "layouts"), "error.vue"),
      ...filesIn(folderFor(layer, "store"), `**/${SCRIPTS}`),
    ];
  return [
    ...filesIn(source, "{{app,App,error}.vue,app.config.{js,ts},{,app/}router.options.{js,ts}}"),
    ...files(stated),
    ...filesIn(folderFor(layer, "plugins"), `{${SCRIPTS},*/index.{js,ts}}`),
    ...filesIn(middleware, "*.global.{js,ts}"),
  ];
}

function ignoredIn({ tree }: ApplicationSources, { root, config }: Layer): string[] {
  const file = tree.file(joinPath(root, ".nuxtignore"));
  const lines = (file ? (tree.text(file) ?? "") : "").split("\n").map((line) => line.trim());
  return [...lines.filter((line) => /^[^#!]/.test(line)), ...asTexts(config.ignore), "**/-*.*"];
}

/** Nuxt 3 keeps the server with the source, and Nuxt 4 beside it. */
const serverOf = ({ root, source, config }: Layer): string =>
  pathIn(config.serverDir, root) ?? joinPath(baseNameOf(source) === "app" ? root : source, "server");

export function nuxtAt(around: ApplicationSources, root: string): App {
  const layers = layersOf(around, root);
  const [own] = layers as [Layer];
  const isOld = isNuxt2(around, root);
  const folders = (kind: string): string[] => layers.map((layer) => folderFor(layer, kind));
  const application: Application = {
    framework: isOld ? "nuxt2" : "nuxt",
    source: own.source,
    folders: {
      pages: folders("pages"),
      layouts: folders("layouts"),
      middleware: folders("middleware"),
      server: isOld ? [] : layers.map(serverOf),
    },
    loadedAlways: unique(layers.flatMap((layer) => loadedAlways(around, layer, isOld))).filter(
      (path) => !/\.d\.ts$/.test(path),
    ),
    ignored: ignoredIn(around, own),
  };
  const fixed = { "~": "~", "@": "~", "~~": "~~", "@@": "~~", "#shared": "~~/shared", "#server": "~~/server" };
  const offers: Offers = {
    tool: "nuxt",
    components: layers.flatMap((layer) => componentFolders(layer, isOld)),
    scripts: isOld ? [] : layers.flatMap((layer) => scriptsOf(around, layer)),
    presets: isOld
      ? []
      : [
          "nuxt",
          "vue",
          "pinia",
          "vue-i18n",
          ...(around.packages.declares(root, "@vueuse/nuxt") ? ["@vueuse/core"] : []),
        ],
    onRequestOnly: dig(own.config, "imports", "autoImport") === false,
  };
  const utils = layers.flatMap((layer) => [`${serverOf(layer)}/utils/**`, joinPath(layer.root, "shared/utils")]);
  return {
    application,
    roots: layers.map((layer) => layer.root),
    aliases: aliasesIn({ ...fixed, ...asRecord(own.config.alias) }, "nuxt", (target) =>
      /^[~@\0./]/.test(target) ? place(own, target) : undefined,
    ),
    offers,
    server: isOld
      ? undefined
      : {
          folders: layers.map(serverOf),
          offers: {
            tool: "nuxt",
            components: [],
            scripts: utils.flatMap((each) => around.scriptsAt(each)),
            presets: ["h3", "nitropack"],
          },
        },
  };
}
