import { asRecord, dig } from "../../model/data.ts";
import type { Project } from "../../model/graph.ts";
import { joinPath } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import { parseYaml } from "../readers/yaml.ts";
import { namesOf } from "../rule.ts";

const PAGES = "index.html public/index.html src/index.html";

/** Each kind of app, the package that it is made with, and files of which it has one. The first that fits counts. */
const APPS: [label: string, dependency: string, files: string][] = [
  ["React Native", "react-native", "app.json app.config.js app.config.ts"],
  ["Next.js", "next", "pages app src/pages src/app"],
  ["Nuxt", "nuxt", "nuxt.config.js nuxt.config.ts nuxt.config.mjs"],
  ["SvelteKit", "@sveltejs/kit", "src/routes"],
  ["Astro", "astro", "src/pages"],
  ["Remix", "@remix-run/react", "app/root.tsx app/root.jsx"],
  ["React", "@react-router/dev", "app/root.tsx app/root.jsx"],
  ["Angular", "@angular/core", PAGES],
  ["Ember", "ember-source", "app/index.html index.html"],
  ["React", "react-dom", PAGES],
  ["Preact", "preact", PAGES],
  ["Vue", "vue", PAGES],
  ["Svelte", "svelte", PAGES],
  ["Solid", "solid-js", PAGES],
  ["Blazor", "Microsoft.AspNetCore.Components.WebAssembly", "wwwroot/index.html"],
  [".NET MAUI", "Microsoft.Maui.Controls", "MauiProgram.cs"],
];

/** An app that has its own router is more than a server's pages. */
const ROUTERS: [label: string, dependencies: string][] = [
  ["Angular", "@angular/router"],
  ["Vue", "vue-router"],
  ["React", "react-router react-router-dom @tanstack/react-router"],
];

/** Where Maven, Laravel and Rails keep a browser's code. */
const BROWSER_FOLDERS = namesOf(
  "src/main/webapp src/main/frontend resources/js resources/ts resources/assets/js app/javascript app/frontend",
);

/** The single-page app that a manifest beside a server's own builds. */
export function appWithinServer(project: Project, tree: Tree): { app: string; folder: string } | undefined {
  const [app] = ROUTERS.find(([, names]) => namesOf(names).some((name) => project.dependencies.includes(name))) ?? [];
  const folder = BROWSER_FOLDERS.map((each) => joinPath(project.folder, each)).find((each) => tree.isFolder(each));
  return app && folder && !SHOWCASE.test(project.folder) ? { app, folder } : undefined;
}

/** An app in such a folder shows the product, and is no part of it. */
const SHOWCASE =
  /(^|\/)(examples?|samples?|demos?|playgrounds?|docs?|website|templates?|fixtures?|tests?|e2e|benchmarks?)(\/|$)/i;

/** A library may have a page too, to try it out on. */
function isPublished({ manifest, family }: Project, dependency: string, tree: Tree): boolean {
  if (family !== "javascript") return false;
  const data = asRecord(parseYaml(manifest, tree.text(manifest) ?? "", { warn: () => {} })[0]?.data);
  const offersCode = data.exports !== undefined || data.module !== undefined || data.types !== undefined;
  return dig(data, "peerDependencies", dependency) !== undefined || (offersCode && data.private !== true);
}

/** What a project is made with, if it is an app that runs in a browser or on a phone. */
export function appTechnologyOf(project: Project, tree: Tree): string | undefined {
  const has = (name: string): boolean => {
    const path = joinPath(project.folder, name);
    return tree.file(path) !== undefined || tree.isFolder(path);
  };
  if (SHOWCASE.test(project.folder)) return undefined;
  const [label, dependency] =
    APPS.find(([, needed, files]) => project.dependencies.includes(needed) && namesOf(files).some(has)) ?? [];
  return dependency && !isPublished(project, dependency, tree) ? label : undefined;
}
