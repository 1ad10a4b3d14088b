import type { SourceFile } from "../../../../model/linked.ts";
import { joinPath } from "../../../../model/paths.ts";
import type { Detection } from "../../../detections.ts";
import type { Framework, Rule } from "../../../rule.ts";
import { packagesAround } from "../projects.ts";
import {
  componentIn,
  ENDINGS,
  exportedRoutes,
  filesAt,
  foldersDownTo,
  loadedFor,
  METHODS,
  pathBelow,
  pathOfSegments,
  screen,
} from "./pages.ts";

interface Route {
  file: SourceFile;
  /** The application's `app` folder. */
  root: string;
  folders: string[];
  /** The file's name, less its platform and extension. */
  name: string;
}

const PLATFORM_ENDINGS = ["android", "ios", "native", "web"].flatMap((platform) =>
  ENDINGS.map((ending) => `.${platform}${ending}`),
);

const forEach = (id: string, emit: (route: Route) => Detection[]): Rule => ({
  id,
  file: /(^|\/)app\/.*\.[jt]sx?$/,
  inTests: true,
  emit(file, program) {
    const [own] = packagesAround(program, file.path);
    if (!own?.dependencies.includes("expo-router")) return [];
    // Where there are both, only `src/app` counts.
    const root = joinPath(own.folder, program.tree.isFolder(joinPath(own.folder, "src/app")) ? "src/app" : "app");
    const folders = pathBelow(file, [root])?.split("/");
    const name = folders?.pop()?.replace(/(\.(android|ios|native|web))?\.\w+$/, "");
    return folders && name ? emit({ file, root, folders, name }) : [];
  },
});

const pathOf = (folders: string[], name: string): string =>
  pathOfSegments(name === "index" ? folders : [...folders, name]);

const forPages = (id: string, emit: (route: Route) => Detection[]): Rule =>
  forEach(id, (route) =>
    /^_layout$|\+/.test(route.name) || componentIn(route.file) === route.file ? [] : emit(route),
  );

function layouts({ file, root, folders }: Route): Detection[] {
  const stemsOf = (name: string): string[] => foldersDownTo(folders).map((folder) => joinPath(root, folder, name));
  const special = ["+not-found", "+html", "+native-intent"].flatMap(stemsOf);
  return [
    ...loadedFor(file, filesAt(file, stemsOf("_layout"), ENDINGS)),
    ...loadedFor(file, filesAt(file, stemsOf("_layout"), PLATFORM_ENDINGS), ["default"], false),
    ...loadedFor(file, filesAt(file, special, ENDINGS), []),
  ];
}

export const expoRouter: Framework = {
  id: "expo-router",
  label: "Expo Router",
  docs: "https://docs.expo.dev/router/basics/notation/",
  uses: ["expo-router"],
  rules: [
    forPages("page", ({ file, folders, name }) => [screen(file, pathOf(folders, name))]),
    forPages("layout", layouts),
    forEach("route", ({ file, folders, name }) =>
      name.endsWith("+api") ? exportedRoutes(file, pathOf(folders, name.slice(0, -"+api".length)), METHODS) : [],
    ),
  ],
};
