import { loadedLater } from "../../model/collections.ts";
import type { LanguageFamily } from "../contract/adapter.ts";
import { outlinedScope, plainOutline } from "../shared/outline.ts";
import { sharing } from "./sharing.ts";
import { macroKey, rules } from "./standard.ts";
import { RustWorkspace } from "./workspace.ts";

export const rust: LanguageFamily = {
  id: "rust",
  sharing,
  dialects: [
    {
      id: "rust",
      label: "Rust",
      extensions: [".rs"],
      parser: "tree-sitter-rust",
      extract: loadedLater(async () => (await import("./extract.ts")).extractRust),
      rules,
    },
  ],
  manifests: /^Cargo\.(toml|lock)$/,
  harmlessCycles: true,
  usage: {
    implicitNames:
      "^(main|fmt|drop|default|clone|eq|(partial_)?cmp|hash|(try_)?(from|into)|from_(str|iter)|into_iter|next(_back)?|size_hint|(deref|index|borrow)(_mut)?|as_(ref|mut)|source|poll)$",
    inertMarkers: "^(derive|inline|allow|must_use|deprecated|doc|repr|non_exhaustive|track_caller|cold)$",
    callsByShape: true,
  },
  conventions: { indexStems: ["mod"], rootStems: ["main", "lib"], packageFiles: ["lib.rs"] },
  isTest: (path) => /(^|\/)(tests|benches)\/|(^|\/|_)tests\.rs$/.test(path),
  isSuite: (path) => /(^|\/)tests\/([^/]+|[^/]+\/main)\.rs$|(^|\/|_)tests\.rs$/.test(path),
  outline: (facts) => ({
    ...plainOutline(facts),
    scopes: facts.scopes.map((_, scope) =>
      outlinedScope(
        facts,
        scope,
        ({ name, value }) => value?.is === "import" || value?.is === "object" || name.endsWith(macroKey("")),
      ),
    ),
  }),
  workspace: (tree, outlines) => new RustWorkspace(tree, outlines),
  rules,
};
