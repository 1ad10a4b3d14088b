import { loadedLater } from "../../model/collections.ts";
import type { LanguageFamily } from "../contract/adapter.ts";
import { outlinedScope, plainOutline } from "../shared/outline.ts";
import { pythonRules } from "./lookup.ts";
import { PYTHON_MANIFESTS } from "./projects.ts";
import { sharing } from "./sharing.ts";
import { jinja } from "./templates.ts";
import { isPythonTest, PythonWorkspace } from "./workspace.ts";

export const python: LanguageFamily = {
  id: "python",
  sharing,
  dialects: [
    {
      id: "python",
      label: "Python",
      extensions: [".py", ".pyi", ".pyw"],
      parser: "tree-sitter-python",
      extract: loadedLater(async () => (await import("./extract.ts")).extractPython),
      rules: pythonRules,
    },
    jinja,
  ],
  manifests: new RegExp(`${PYTHON_MANIFESTS.source}|^(uv|poetry|pdm|Pipfile)\\.lock$`),
  harmlessCycles: false,
  usage: {
    implicitNames: "^(__\\w+__|_missing_|_generate_next_value_)$",
    inertMarkers: "^(\\w+\\.)?(staticmethod|classmethod|dataclass|cache|lru_cache|(async)?contextmanager|final)$",
    callsByShape: true,
    toolPaths: "\\.pyi$",
  },
  folderInitialiser: "__init__.py",
  isTest: isPythonTest,
  isSuite: (path, { declarations }) =>
    /(^|\/)(test_[^/]*|[^/]*_test)\.py$/.test(path) ||
    (!path.endsWith("conftest.py") &&
      declarations.some(({ name, kind }) => kind === "method" && name.startsWith("test"))),
  outline: (facts, path) => ({
    ...plainOutline(facts),
    // Only a package's names compete with its submodules.
    exported: /(^|\/)__init__\.\w+$/.test(path) ? outlinedScope(facts, facts.exports) : undefined,
  }),
  workspace: (tree, outlines) => new PythonWorkspace(tree, outlines),
  rules: pythonRules,
};
