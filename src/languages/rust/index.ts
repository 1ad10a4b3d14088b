import { loadedLater } from "../../model/collections.ts";
import type { LanguageFamily } from "../contract/adapter.ts";
import { outlinedScope, plainOutline } from "../shared/outline.ts";
import { macroKey, rules } from "./standard.ts";
import { RustWorkspace } from "./workspace.ts";

export const rust: LanguageFamily = {
  id: "rust",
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
