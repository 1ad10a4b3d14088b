import type { BuiltinResult, Language, LookupRules } from "../../model/adapter.ts";
import type { Facts } from "../../model/facts.ts";
import { FactsBuilder } from "../shared/facts-builder.ts";
import { blankRanges } from "../shared/lines.ts";
import { loadGrammar, problemsOf } from "../shared/syntax.ts";
import { tableOf, words } from "../shared/tables.ts";
import { codeHandlers } from "./code.ts";
import { declarationHandlers } from "./declarations.ts";
import { markSyntax } from "./marks.ts";
import { fillFields, valueHandlers } from "./values.ts";
import { isExported, Walker } from "./walker.ts";
import { GoWorkspace, isGoTest } from "./workspace.ts";

async function extractGo(text: string): Promise<Facts> {
  const parse = await loadGrammar("@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm");
  const tree = parse(`${text}\n`);
  const out = new FactsBuilder(text);
  // Imports bind in the file's own scope, which the package's other files don't see.
  out.facts.exports = out.scope("module", 0);
  const w = new Walker(out, blankRanges(text, tree.comments), {
    ...declarationHandlers,
    ...codeHandlers,
    ...valueHandlers,
  });
  for (const { start, end } of tree.comments) {
    const { line, column } = out.lines.position(start);
    if (text[start + 1] === "/" && !text.slice(start - column, start).trim())
      w.commentLines.set(line, text.slice(start + 2, end));
  }
  w.within({ scope: out.facts.exports }, () => w.visit(tree.root));
  fillFields(w);
  out.facts.problems = problemsOf(tree, out.lines);
  markSyntax(out, w.code, tree.root);
  return out.finish();
}

const PREDECLARED = new Set(
  words(`any bool byte comparable complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune string uint
    uint8 uint16 uint32 uint64 uintptr append cap clear close complex copy delete imag len make max min new panic print
    println real recover`),
);

const rules: LookupRules = {
  memberOrder: "breadth-first",
  instancesSeeStatics: false,
  constructorNames: [],
  structuralInterfaces: true,
  callMember: "()",
  mapElement: "entries",
  wildcardTakes: isExported,
  isGlobal: (name) => PREDECLARED.has(name),
  builtinTypes: new Map(),
  builtinFunctions: tableOf<BuiltinResult>({ same: "append" }),
  containerMethods: {},
  elementCallbacks: new Set(),
  commonMembers: new Set(words("Error String Close Read Write Len Lock Unlock")),
  applications: new Set(),
};

export const go: Language = {
  family: "go",
  parser: "tree-sitter-go",
  dialects: [{ id: "go", label: "Go", extensions: [".go"] }],
  manifests: /^go\.(mod|sum|work)$/,
  harmlessCycles: true,
  isTest: isGoTest,
  isSuite: (path) => path.endsWith("_test.go") && !path.includes("testdata/"),
  extract: extractGo,
  workspace: (tree, facts) => new GoWorkspace(tree, facts),
  rules,
};
