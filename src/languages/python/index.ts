import type { Language } from "../../model/adapter.ts";
import { extractPython } from "./extract.ts";
import { pythonRules } from "./lookup.ts";
import { PYTHON_MANIFESTS } from "./projects.ts";
import { isPythonTest, PythonWorkspace } from "./workspace.ts";

export const python: Language = {
  family: "python",
  dialects: [{ id: "python", label: "Python", extensions: [".py", ".pyi", ".pyw"] }],
  manifests: PYTHON_MANIFESTS,
  harmlessCycles: false,
  folderInitialiser: "__init__.py",
  isTest: isPythonTest,
  extract: extractPython,
  workspace: (tree, facts) => new PythonWorkspace(tree, facts),
  rules: pythonRules,
};
