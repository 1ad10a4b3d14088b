import { memoize, once } from "../../model/collections.ts";
import { baseNameOf, extensionOf, foldersAbove, withoutExtension } from "../../model/paths.ts";
import type { Tree } from "../../model/tree.ts";
import { tableOf, words } from "../shared/tables.ts";

// What a file's path says of it.

export const CPP_SOURCES = words(".cc .cpp .cxx .c++ .C .cppm .ixx");
export const CPP_HEADERS = words(".hh .hpp .hxx .h++ .ipp .tpp .tcc .inl");

export const isSource = (path: string): boolean =>
  extensionOf(path) === ".c" || CPP_SOURCES.includes(extensionOf(path));

type SourceLanguage = "c" | "cpp" | "objective-c";

const SOURCE_LANGUAGES = tableOf<SourceLanguage>({
  c: ".c",
  cpp: [...CPP_SOURCES, ...CPP_HEADERS].join(" "),
  "objective-c": ".m .mm",
});

/**
 * The language of each `.h` file: that of the source file of its name, or else of most source files in the nearest
 * folder that has any. Nothing is worked out for a tree that has no such file.
 */
export function headerLanguageIn(tree: Tree): (path: string) => SourceLanguage | undefined {
  const survey = once(() => {
    const stems = new Map<string, SourceLanguage>();
    const counts = memoize((_folder: string): Record<SourceLanguage, number> => ({ cpp: 0, c: 0, "objective-c": 0 }));
    for (const path of tree.paths) {
      const kin = SOURCE_LANGUAGES.get(extensionOf(path));
      if (!kin) continue;
      stems.set(withoutExtension(path), kin);
      for (const folder of foldersAbove(path)) counts(folder)[kin]++;
    }
    return { stems, counts };
  });
  return (path) => {
    if (!path.endsWith(".h")) return undefined;
    const { stems, counts } = survey();
    const around = foldersAbove(path)
      .map(counts)
      .find((each) => each.c + each.cpp + each["objective-c"] > 0);
    const most =
      around && (["cpp", "c", "objective-c"] as const).reduce((best, kin) => (around[kin] > around[best] ? kin : best));
    return stems.get(withoutExtension(path)) ?? most ?? "c";
  };
}

export const isCTest = (path: string): boolean =>
  /(^|\/)(unit[-_]?)?tests?\//i.test(path) ||
  /^test[-_].*\.c\w*$|[-_.](unit)?tests?\.\w+$|[a-z\d]Tests?\.\w+$/.test(baseNameOf(path));

const PLATFORMS = tableOf({
  windows: "win win32 win64 windows winnt msvc mingw",
  unix: "unix posix bsd",
  linux: "linux",
  apple: "darwin macos osx",
  aix: "aix",
  solaris: "sunos solaris",
  zos: "os390 zos",
  freebsd: "freebsd",
  netbsd: "netbsd",
  openbsd: "openbsd",
  haiku: "haiku",
  qnx: "qnx",
});

/** By the last word of the path that names one. */
const platformOf = (path: string): string | undefined =>
  path
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .map((word) => PLATFORMS.get(word))
    .findLast(Boolean);

export function areApart(path: string, other: string): boolean {
  const [own, theirs] = [platformOf(path), platformOf(other)];
  if (!own || !theirs || own === theirs) return false;
  return own === "windows" || theirs === "windows" || (own !== "unix" && theirs !== "unix");
}
