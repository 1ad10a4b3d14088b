import type { ExportNamedDeclaration, ImportDeclaration, Node, StringLiteral } from "oxc-parser";
import type { Binding, Expr, Import } from "../contract/facts.ts";
import { either, UNKNOWN } from "../shared/facts-builder.ts";
import { INERT_SPECIFIER, NUXT_BARRELS } from "./forms.ts";
import { typeName } from "./type-nodes.ts";
import { exportValue } from "./variables.ts";
import { type Handlers, type Hint, keyName, type Walker } from "./walker.ts";

const exportName = (node: Node): string => keyName(node, false) ?? "";

function request(w: Walker, statement: Node, source: StringLiteral, typeOnly: boolean, more?: Partial<Import>): number {
  const timing = typeOnly ? "type" : "load";
  return w.out.import({ specifier: source.value, timing, ...more }, statement.start, {
    start: source.start + 1,
    end: source.end - 1,
  });
}

/** In TypeScript, an import whose names are never read as values is dropped. `settleModule` finds out which are. */
const erasable = (w: Walker, names: string[] = []): Partial<Import> =>
  w.script.typescript ? { erasedUnless: names } : {};

/** Each name comes from a file of its own. */
function importFromBarrel(w: Walker, node: ImportDeclaration): void {
  for (const specifier of node.specifiers) {
    const member = specifier.type === "ImportSpecifier" ? exportName(specifier.imported) : undefined;
    const value: Expr = { is: "import", import: request(w, node, node.source, node.importKind === "type", { member }) };
    w.out.bind(w.context.scope, { name: specifier.local.name, alias: true, value });
  }
}

/** What it gives is the bundler's making, and none of the file's exports. */
function importInert(w: Walker, node: ImportDeclaration): void {
  request(w, node, node.source, false, { timing: "deferred" });
  for (const { local } of node.specifiers) w.out.bind(w.context.scope, { name: local.name, value: UNKNOWN });
}

function importModule(w: Walker, node: ImportDeclaration): void {
  const forEffectOnly =
    node.specifiers.length === 0 && !w.source({ start: node.start, end: node.source.start }).includes("{");
  const index = request(w, node, node.source, node.importKind === "type", forEffectOnly ? {} : erasable(w));
  for (const specifier of node.specifiers) {
    const written = specifier.type === "ImportSpecifier" ? specifier.imported : specifier.local;
    const name =
      specifier.type === "ImportSpecifier"
        ? exportName(written)
        : specifier.type === "ImportDefaultSpecifier"
          ? "default"
          : undefined;
    const value: Expr = { is: "import", import: index, name };
    w.out.bind(w.context.scope, { name: specifier.local.name, alias: true, value });
    if (written.type === "Identifier") w.mention("link", value, written.name, written.start);
  }
}

function importStatement(w: Walker, node: ImportDeclaration): void {
  const { source, specifiers, attributes } = node;
  const isText = attributes.some(({ value }) => /^(text|bytes|file)$/.test(value.value));
  if (isText || INERT_SPECIFIER.test(source.value)) importInert(w, node);
  else if (NUXT_BARRELS.test(source.value) && specifiers[0]?.type === "ImportSpecifier") importFromBarrel(w, node);
  else importModule(w, node);
}

function bindExport(w: Walker, name: string, binding: Omit<Binding, "name">): void {
  if (!w.context.namespace) w.out.bind(w.out.facts.exports, { name, ...binding });
}

function exportStatement(w: Walker, node: ExportNamedDeclaration, hint: Hint): void {
  if (node.declaration) {
    const { bindings } = w.out.scopeAt(w.context.scope);
    const before = bindings.length;
    w.visit(node.declaration, { ...hint, exportedBy: node });
    for (const { name, space } of bindings.slice(before))
      bindExport(w, name, { space, alias: true, value: w.name(name) });
    return;
  }
  const valueNames = node.specifiers.filter((each) => each.exportKind !== "type").map((each) => exportName(each.local));
  const index = node.source
    ? request(w, node, node.source, node.exportKind === "type", erasable(w, valueNames))
    : undefined;
  for (const { local, exported, exportKind } of node.specifiers) {
    const name = exportName(local);
    const value: Expr = index === undefined ? w.name(name) : { is: "import", import: index, name };
    bindExport(w, exportName(exported), { alias: true, value });
    if (index === undefined && node.exportKind !== "type" && exportKind !== "type") w.passedOnNames.push(name);
    if (local.type === "Identifier") w.mention("link", value, name, local.start);
  }
}

export const moduleHandlers: Handlers = {
  ImportDeclaration: importStatement,
  ExportNamedDeclaration: exportStatement,
  ExportAllDeclaration: (w, node) => {
    const module: Expr = { is: "import", import: request(w, node, node.source, node.exportKind === "type") };
    if (node.exported) bindExport(w, exportName(node.exported), { alias: true, value: module });
    else if (!w.context.namespace) w.out.wildcard(w.out.facts.exports, { of: module });
  },
  ExportDefaultDeclaration: (w, node, hint) => {
    const { declaration } = node;
    if (/Declar/.test(declaration.type)) {
      bindExport(w, "default", { alias: true, value: w.visit(declaration, { ...hint, exportedBy: node }) });
    } else if (declaration.type === "Identifier") {
      const value = w.name(declaration.name);
      w.passedOnNames.push(declaration.name);
      w.mention("link", value, declaration.name, declaration.start);
      bindExport(w, "default", { alias: true, value });
    } else {
      bindExport(
        w,
        "default",
        exportValue(w, declaration, { name: "default", at: node.start, whole: node, exported: true }, () => "default"),
      );
    }
  },
  TSExportAssignment: (w, node) => {
    w.exportValues.push(w.visit(node.expression));
  },
  TSImportEqualsDeclaration: (w, node, hint) => {
    const reference = node.moduleReference;
    const value: Expr =
      reference.type === "TSExternalModuleReference"
        ? {
            is: "import",
            import: request(w, node, reference.expression, node.importKind === "type", {
              form: "require",
              ...(hint.exportedBy ? {} : erasable(w)),
            }),
          }
        : typeName(w, reference, "reference");
    if (reference.type !== "TSExternalModuleReference") w.valueName(w.source(reference).split(".")[0] ?? "");
    w.out.bind(w.context.scope, { name: node.id.name, alias: true, value });
  },
  TSNamespaceExportDeclaration: () => undefined,
};

/** Decides which imports the compiler may drop. `markup` is a component's template, which uses names too. */
function settleErasure(w: Walker, markup: string | undefined): void {
  const { facts } = w.out;
  const read = new Set(
    w.valueNames.filter(({ scope, name }) => w.out.find(scope, name)?.scope === 0).map(({ name }) => name),
  );
  if (w.hasJsx) for (const factory of ["React", "h", "jsx"]) read.add(factory);
  const comparable = (name: string): string => name.replace(/-|^v-|^\$/g, "").toLowerCase();
  const markupWords = new Set(
    markup?.match(/[\p{L}\p{N}_$-]+/gu)?.flatMap((word) => [comparable(word), word.replace(/-/g, "").toLowerCase()]),
  );
  const passedOn = new Set(w.passedOnNames);
  for (const { name, value } of facts.scopes[0]?.bindings ?? []) {
    const from = value?.is === "import" ? facts.imports[value.import] : undefined;
    if (!from?.erasedUnless || value?.is !== "import") continue;
    const inComponent = markup !== undefined && (markupWords.has(comparable(name)) || read.has(`$${name}`));
    if (!value.name && (read.has(name) || passedOn.has(name) || inComponent)) from.erasedUnless = undefined;
    else if (value.name && read.has(name)) from.readNames = [...(from.readNames ?? []), value.name];
    else if (value.name && (passedOn.has(name) || inComponent)) from.erasedUnless.push(value.name);
    else if (value.name && w.metadataNames.has(name)) from.metadataNames = [...(from.metadataNames ?? []), value.name];
  }
}

/** Marks what the exports name as exported, and says of each whether it is a type or a value. */
function settleExports(w: Walker): void {
  const { facts } = w.out;
  const markExported = (value: Expr | undefined): Binding[] => {
    const found = value?.is === "name" ? (w.out.find(value.scope, value.name)?.bindings ?? []) : [];
    for (const { declaration } of found) {
      const listing = declaration === undefined ? undefined : w.out.declarationAt(declaration).listing;
      if (listing) listing.exported = true;
    }
    return found;
  };
  for (const binding of w.out.scopeAt(facts.exports).bindings) {
    const spaces = new Set(markExported(binding.value).map((local) => local.space));
    if (spaces.size === 1) binding.space ??= [...spaces][0];
  }
  for (const value of w.exportValues) {
    markExported(value);
    if (value.is !== "object") continue;
    for (const binding of w.out.scopeAt(value.scope).bindings) markExported(binding.value);
  }
  if (w.exportValues.length === 0) return;
  facts.exportValue = either(w.exportValues);
  w.out.wildcard(facts.exports, { of: facts.exportValue });
}

export function settleModule(w: Walker, markup: string | undefined): void {
  if (w.script.typescript) settleErasure(w, markup);
  settleExports(w);
}
