import type { Node } from "oxc-parser";
import { isComponentFile } from "../../model/components.ts";
import type { Facts } from "../contract/facts.ts";
import { FactsBuilder } from "../shared/facts-builder.ts";
import { blankRanges } from "../shared/lines.ts";
import { keepCodeOf, SourceCode } from "../shared/source-code.ts";
import { inlineTemplateNames } from "./angular-markup.ts";
import { callHandlers } from "./calls.ts";
import { classHandlers } from "./classes.ts";
import { Comments } from "./comments.ts";
import { type Embedded, embeddedScripts } from "./embedded.ts";
import { expressionHandlers } from "./expressions.ts";
import { functionHandlers } from "./functions.ts";
import { hashData } from "./hash.ts";
import { bindDocDeclarations } from "./jsdoc.ts";
import { jsxHandlers } from "./jsx.ts";
import { noteFreeNames, noteJsxRuntime } from "./loads.ts";
import { markSyntax } from "./marks.ts";
import { type Markup, scanMarkup, walkComponent } from "./markup/component.ts";
import { nameStores } from "./markup/svelte.ts";
import type { Flavour } from "./markup/tree.ts";
import { moduleHandlers, settleModule } from "./modules.ts";
import { ScriptParser, type Syntax } from "./parse.ts";
import { statementHandlers } from "./statements.ts";
import { typeDeclarationHandlers } from "./type-declarations.ts";
import { valueFinder } from "./values.ts";
import { variableHandlers } from "./variables.ts";
import { dottedName, type Handlers, isCode, Walker } from "./walker.ts";

const handlers: Handlers = {
  ...expressionHandlers,
  ...callHandlers,
  ...jsxHandlers,
  ...statementHandlers,
  ...variableHandlers,
  ...functionHandlers,
  ...classHandlers,
  ...typeDeclarationHandlers,
  ...moduleHandlers,
};

function syntaxOf(extension: string, embedded: Embedded | undefined): Syntax {
  if (embedded) return embedded.typescript ? (embedded.jsx ? "tsx" : "ts") : "jsx";
  // JSX in a `.js` file is common, and reading for it costs plain JavaScript nothing.
  return extension === ".tsx" ? "tsx" : extension.endsWith("ts") ? "ts" : "jsx";
}

const MAIN_GUARD =
  /require\.main\s*===?\s*module|module\s*===?\s*require\.main|import\.meta\.main|import\.meta\.url.*process\.argv\[1\]|process\.argv\[1\].*import\.meta\.url/;

function mainOf(w: Walker, text: string, statements: Node[]): Facts["main"] {
  const guard = statements.find((each) => each.type === "IfStatement" && MAIN_GUARD.test(w.source(each.test)));
  if (guard) return { line: w.out.lines.line(guard.start), reason: "has a main guard" };
  return text.startsWith("#!") ? { line: 1, reason: "starts with a shebang line" } : undefined;
}

const declares = (node: Node): boolean =>
  node.type === "ExportNamedDeclaration"
    ? node.declaration !== null
    : /Declar/.test(node.type) && !/^(Import|ExportAll)/.test(node.type);

/** Whether a top-level statement does something of its own, besides declaring, importing or exporting. */
function isTopLevelCode(node: Node): boolean {
  if (node.type !== "ExpressionStatement") return !/Declar|Export/.test(node.type);
  const { expression } = node;
  if (expression.type !== "AssignmentExpression") return true;
  const target = dottedName(expression.left) ?? "";
  const { right } = expression;
  if (target !== "module.exports") return !(target && isCode(right)) && !/^(module\.)?exports\.[^.]+$/.test(target);
  return (
    right.type === "ObjectExpression" &&
    right.properties.some(
      (each) => each.type !== "Property" || !(each.value.type === "Identifier" || isCode(each.value)),
    )
  );
}

/** Puts the script that stands in markup back into a text from which all markup was blanked. */
function withCodeOf(markup: Markup | undefined, script: string): string {
  let result = "";
  for (const { start, end } of markup?.codes ?? [])
    result += script.slice(result.length, start) + markup?.text.slice(start, end);
  return result + script.slice(result.length);
}

export async function extractScript(text: string, extension: string): Promise<Facts> {
  const oxc = await import("oxc-parser");
  const parser = new ScriptParser(oxc);
  const embedded = isComponentFile(extension) ? embeddedScripts(text, extension) : undefined;
  const script = embedded?.script ?? text;
  const syntax = syntaxOf(extension, embedded);
  const { program, comments: all, errors, unread } = parser.parse(script, syntax);

  const out = new FactsBuilder(text);
  const { facts } = out;
  facts.exports = out.scope("module");
  const comments = new Comments(script, all);
  const typescript = syntax !== "jsx";
  const markup = embedded && scanMarkup(embedded.markup, extension.slice(1) as Flavour);
  // The script in markup is not in the tree that values are found in, so each piece of it counts as one.
  const values = valueFinder(program, oxc.visitorKeys, [...unread, ...(markup?.codes ?? [])]);
  const code = new SourceCode(withCodeOf(markup, blankRanges(script, all)), values);
  keepCodeOf(facts, code);
  const w = new Walker({ out, code, comments, parser, typescript }, handlers, oxc.visitorKeys);
  if (!typescript) bindDocDeclarations(w);
  for (const { specifier, start } of embedded?.sources ?? [])
    out.import({ specifier, timing: "load" }, start, { start, end: start + specifier.length });
  w.visitStatements(program.body);
  const flaws = markup ? walkComponent(w, markup, program.body) : [];
  settleModule(w, embedded?.markup);

  const [first] = program.body;
  const isModule =
    embedded ||
    facts.imports.some((each) => !each.silent) ||
    facts.exportValue ||
    program.body.some((each) => each.type.startsWith("Export"));
  facts.ambient =
    (!isModule && out.scopeAt(facts.exports).bindings.every((each) => each.space === "type")) || undefined;
  const topLevel = program.body.filter(isTopLevelCode);
  facts.codeHash = hashData([topLevel, undefined]);
  if (embedded) facts.wholeHash = hashData([topLevel, embedded.markup.replace(/<!--[\s\S]*?-->|\s+/g, "")]);
  facts.declaresExports = (!embedded && program.body.some((each) => each.type.startsWith("Export"))) || undefined;
  facts.main = mainOf(w, text, program.body);
  facts.doc = comments.fileDoc(first && { start: first.start, declares: declares(first) });
  facts.problems = [...errors, ...flaws].slice(0, 10).map(({ offset, message }) => ({
    line: out.lines.line(offset),
    message: `The parser could not read the code here: ${message}`,
  }));
  facts.writtenNames ??= inlineTemplateNames(code.text, out.lines);
  markSyntax(out, script, program, oxc.visitorKeys);
  out.finish();
  // The imports that no line of the file states stay out of its hashes.
  noteJsxRuntime(w, all);
  if (markup?.flavour === "svelte") nameStores(w, facts);
  noteFreeNames(out, facts);
  return facts;
}
