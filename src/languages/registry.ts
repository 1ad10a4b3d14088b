import { memoize } from "../model/collections.ts";
import { globMatcher } from "../model/globs.ts";
import type { FileRecord } from "../model/graph.ts";
import { baseNameOf, extensionOf } from "../model/paths.ts";
import type { Settings } from "../model/settings.ts";
import type { Tree } from "../model/tree.ts";
import { c } from "./c/index.ts";
import { cobol } from "./cobol/index.ts";
import type { Language, LanguageFamily } from "./contract/adapter.ts";
import type { Binder } from "./contract/binder.ts";
import { csharp } from "./csharp/index.ts";
import { go } from "./go/index.ts";
import { java } from "./java/index.ts";
import { javascript } from "./javascript/index.ts";
import { php } from "./php/index.ts";
import { python } from "./python/index.ts";
import { ruby } from "./ruby/index.ts";
import { rust } from "./rust/index.ts";
import { codeWithoutValues } from "./shared/source-code.ts";
import { tableOf } from "./shared/tables.ts";

export const FAMILIES: readonly LanguageFamily[] = [javascript, python, go, java, csharp, php, ruby, rust, cobol, c];

const LANGUAGES = FAMILIES.flatMap((family) => family.dialects.map((dialect): Language => ({ family, dialect })));
const BY_ID = new Map(LANGUAGES.map((language) => [language.dialect.id, language]));
const BY_EXTENSION = new Map(
  LANGUAGES.flatMap((language) => language.dialect.extensions.map((extension) => [extension, language] as const)),
);

/** The language that a file's name alone tells. */
export function adapterFor(path: string): Language | undefined {
  const last = extensionOf(path);
  const lastTwo = extensionOf(path.slice(0, path.length - last.length)) + last;
  return BY_EXTENSION.get(lastTwo) ?? BY_EXTENSION.get(last);
}

/** A pattern that ends in no extension takes only files that have none, or a folder's would take its README too. */
function matcherOf(patterns: string[]): (path: string) => boolean {
  const [withExtension, any] = [globMatcher(patterns.filter((each) => /\.[^/]+$/.test(each))), globMatcher(patterns)];
  return (path) => (/\./.test(baseNameOf(path)) ? withExtension(path) : any(path));
}

/** Tells the language of each file of a tree: by the config, by its name, or else by where it lies. */
export function adaptersIn(tree: Tree, configured: Settings["languages"] = {}): (path: string) => Language | undefined {
  const told = Object.entries(configured).flatMap(([id, patterns]) =>
    patterns.length > 0 ? { language: BY_ID.get(id), claims: matcherOf(patterns) } : [],
  );
  const claimants = LANGUAGES.map((language) => ({ language, claims: language.dialect.claimsIn?.(tree) }));
  return memoize(
    (path: string) =>
      told.find(({ claims }) => claims(path))?.language ??
      adapterFor(path) ??
      claimants.find(({ claims }) => claims?.(path))?.language,
  );
}

/** Tells the manifests of a repository, given the families that it has code of. */
export function manifestsOf(families: ReadonlySet<string | undefined>): (path: string) => boolean {
  const read = FAMILIES.filter(({ id, sharesManifests }) => !sharesManifests || families.has(id));
  return (path) => read.some(({ manifests }) => manifests.test(baseNameOf(path)));
}

/** The language of a file's record. */
export const adapterNamed = (id: string): Language | undefined => BY_ID.get(id);

export async function loadBinders(families: ReadonlySet<string>): Promise<Map<string, Binder>> {
  const binders = new Map<string, Binder>();
  for (const { id, loadBinder } of FAMILIES) if (loadBinder && families.has(id)) binders.set(id, await loadBinder());
  return binders;
}

/** Source code that no adapter reads. The atlas lists it, so that nobody takes its silence for absence. */
const UNREAD = tableOf(
  {
    cuda: "cu cuh",
    swift: "swift",
    scala: "scala",
    "objective-c": "m mm h",
    dart: "dart",
    elixir: "ex exs",
    erlang: "erl",
    haskell: "hs",
    lua: "lua",
    perl: "pl pm",
    r: "r R",
    julia: "jl",
    clojure: "clj cljs",
    ocaml: "ml",
    fsharp: "fs",
    zig: "zig",
    groovy: "groovy",
    shell: "sh bash zsh",
    powershell: "ps1",
    cython: "pyx pxd",
    coffeescript: "coffee",
    elm: "elm",
    nim: "nim",
    crystal: "cr",
    gleam: "gleam",
    pascal: "pas",
    ada: "adb ads",
    solidity: "sol",
    "visual-basic": "vb",
    fortran: "f90",
    pli: "pli pl1 PLI",
    notebook: "ipynb",
    haml: "haml",
    slim: "slim",
  },
  ".",
);

export const unreadLanguageOf = (path: string): string | undefined => UNREAD.get(extensionOf(path));

/** A source file line for line, without its comments and with `…` for each value. It takes a parse. */
export async function textWithoutValues({ path, language }: FileRecord, text: string): Promise<string> {
  const facts = await adapterNamed(language)?.dialect.extract(text, extensionOf(path));
  return facts ? codeWithoutValues(facts) : "";
}
