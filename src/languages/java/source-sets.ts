import { groupBy, memoize } from "../../model/collections.ts";
import { tableOf } from "../shared/tables.ts";

// A multiplatform module has a source set for each platform, which sees those that it depends on and no others.

/** Kotlin's default hierarchy: each group of platforms, with those directly below it. */
const GROUPS = tableOf({
  native: "apple linux mingw androidNative",
  apple: "ios macos tvos watchos",
  web: "js wasmJs",
});

/** `jvm` for both `src/jvmMain/` and `src/jvmTest/`. Nothing outside a multiplatform source set. */
export function platformOf(path: string): string | undefined {
  const [, name] =
    /(?:^|\/)src\/([a-z]\w*?)(?:Main|(?:Unit|Instrumented|Host|Device)Test|Test)\/(?:kotlin|java)\//.exec(path) ?? [];
  // An ordinary module has source sets such as `androidTest` and `integrationTest`.
  const isOrdinary =
    path.includes(`src/${name}Test/`) && !/^(common|jvm|js|native|ios|apple|desktop|wasm)/.test(name ?? "");
  return isOrdinary ? undefined : name;
}

const SET = "(\\w+?)(?:Main|Test)";
const DECLARED = new RegExp(
  `(?:\\b|")${SET}\\b[^{}\\n]{0,40}\\{[^{}]{0,400}?dependsOn\\(\\s*(?:getByName\\(")?${SET}`,
  "g",
);
const CHAINED = new RegExp(`\\b${SET}(?:\\.get\\(\\))?\\.dependsOn\\(\\s*${SET}`, "g");

/** The pairs of platforms that a Gradle script plainly joins by `dependsOn`. */
export const statedParents = (script: string): [platform: string, parent: string][] =>
  script.includes("dependsOn")
    ? [...script.matchAll(DECLARED), ...script.matchAll(CHAINED)].map(([, own = "", parent = ""]) => [own, parent])
    : [];

/** Gives a platform with all those that it sees. */
export function platformsAbove(stated: [string, string][]): (platform: string) => Set<string> {
  const parents = groupBy(stated, ([own]) => own);
  return memoize((platform: string) => {
    const seen = new Set([platform, "common"]);
    for (const each of seen) {
      const family = /^(ios|macos|tvos|watchos|linux|mingw|androidNative)[A-Z]/.exec(each)?.[1] ?? GROUPS.get(each);
      if (family) seen.add(family);
      for (const [, parent] of parents.get(each) ?? []) seen.add(parent);
    }
    return seen;
  });
}
