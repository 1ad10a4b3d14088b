import { extensionOf } from "../model/paths.ts";
import type { Language, LanguageFamily } from "./contract/adapter.ts";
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

export const FAMILIES: readonly LanguageFamily[] = [javascript, python, go, java, csharp, php, ruby, rust];

const BY_EXTENSION = new Map(
  FAMILIES.flatMap((family) =>
    family.dialects.flatMap((dialect) =>
      dialect.extensions.map((extension) => [extension, { family, dialect }] as const),
    ),
  ),
);

export const adapterFor = (path: string): Language | undefined => BY_EXTENSION.get(extensionOf(path));

/** Source code that no adapter reads. The atlas lists it, so that nobody takes its silence for absence. */
const UNREAD = tableOf(
  {
    c: "c h",
    cpp: "cc cpp cxx hpp hh hxx cu",
    kotlin: "kt kts",
    swift: "swift",
    scala: "scala",
    "objective-c": "m mm",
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
    solidity: "sol",
    "visual-basic": "vb",
    fortran: "f90",
    notebook: "ipynb",
  },
  ".",
);

export const unreadLanguageOf = (path: string): string | undefined => UNREAD.get(extensionOf(path));

/** A source file line for line, without its comments and with `…` for each value. It takes a parse. */
export async function textWithoutValues(path: string, text: string): Promise<string> {
  const facts = await adapterFor(path)?.dialect.extract(text, extensionOf(path));
  return facts ? codeWithoutValues(facts) : "";
}
