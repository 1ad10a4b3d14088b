import type { Language } from "../../model/adapter.ts";
import { loadedLater } from "../../model/collections.ts";
import { outlinedScope, plainOutline } from "../shared/outline.ts";
import { rules } from "./standard.ts";
import { RustWorkspace } from "./workspace.ts";

export const rust: Language = {
  family: "rust",
  parser: "tree-sitter-rust",
  dialects: [{ id: "rust", label: "Rust", extensions: [".rs"] }],
  manifests: /^Cargo\.(toml|lock)$/,
  harmlessCycles: true,
  isTest: (path) => /(^|\/)(tests|benches)\/|(^|\/|_)tests\.rs$/.test(path),
  isSuite: (path) => /(^|\/)tests\/([^/]+|[^/]+\/main)\.rs$|(^|\/|_)tests\.rs$/.test(path),
  extract: loadedLater(async () => (await import("./extract.ts")).extractRust),
  outline: (facts) => ({
    ...plainOutline(facts),
    scopes: facts.scopes.map((_, scope) =>
      outlinedScope(facts, scope, ({ value }) => value?.is === "import" || value?.is === "object"),
    ),
  }),
  workspace: (tree, outlines) => new RustWorkspace(tree, outlines),
  rules,
};
