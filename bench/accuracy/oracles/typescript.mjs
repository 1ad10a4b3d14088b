// Answer key for a TypeScript or JavaScript corpus, from the TypeScript checker.
// Usage: node typescript.mjs CORPUS_DIR | gzip -n > NAME.tsv.gz
// Run it from a folder where `npm install typescript@5.9.3` was done.
import { createRequire } from "node:module";
import path from "node:path";

const ts = createRequire(path.resolve("package.json"))("typescript");
const root = path.resolve(process.argv[2]);
const configFile = path.join(root, "tsconfig.json");
const self = JSON.parse(ts.sys.readFile(path.join(root, "package.json"))).name;
const config = ts.sys.fileExists(configFile)
  ? ts.readConfigFile(configFile, ts.sys.readFile).config
  : {
      // A package that imports itself by name means its src/, as the compiled copies are left out.
      compilerOptions: {
        strict: true,
        target: "esnext",
        module: "esnext",
        moduleResolution: "bundler",
        paths: { [`${self}/*`]: ["./src/*"] },
      },
    };
const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, root, {
  allowJs: true,
  noEmit: true,
  types: [],
});
const program = ts.createProgram(fileNames, options);
const checker = program.getTypeChecker();
const project = new Set(fileNames);

const OUTSIDE = "-\t-";
const VALUE = "?\t?";
const rel = (file) => path.relative(root, file).split(path.sep).join("/");
const inProject = (node) => project.has(node.getSourceFile().fileName);
const lineOf = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;
const place = (node) => `${rel(node.getSourceFile().fileName)}\t${lineOf(node)}`;
const isPlace = (target) => target !== OUTSIDE && target !== VALUE;
const isLocal = (node) => !!ts.findAncestor(node.parent, ts.isFunctionLike);

/** Strips parentheses, `!`, casts and type arguments. */
function bare(e) {
  while (
    e &&
    (ts.isParenthesizedExpression(e) ||
      ts.isNonNullExpression(e) ||
      ts.isAssertionExpression(e) ||
      ts.isSatisfiesExpression(e) ||
      ts.isExpressionWithTypeArguments(e))
  )
    e = e.expression;
  return e;
}

function nameToken(expression) {
  const e = bare(expression);
  if (ts.isPropertyAccessExpression(e)) return e.name;
  return ts.isIdentifier(e) || e.kind === ts.SyntaxKind.SuperKeyword ? e : undefined;
}

/** The constructors, own or inherited, that building this class runs first. */
function constructors(cls) {
  const type = checker.getTypeOfSymbolAtLocation(cls.symbol, cls);
  const signature = type.getConstructSignatures()[0]?.declaration;
  if (!signature || !ts.isConstructorDeclaration(signature) || !inProject(signature)) return [];
  return signature.parent.members
    .filter(ts.isConstructorDeclaration)
    .map((c) => place(c.getChildren().find((t) => t.kind === ts.SyntaxKind.ConstructorKeyword) ?? c));
}

function ofSymbol(symbol, seen) {
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  if (!symbol || seen.includes(symbol)) return [];
  return (symbol.declarations ?? []).flatMap((d) => ofDeclaration(d, [...seen, symbol]));
}

/** `const a = b` or `{ a: b }`: both `a` and what `b` names are right, if that is a project function. */
function ofAlias(name, symbol, seen) {
  const targets = ofSymbol(symbol, seen).filter(isPlace);
  return targets.length ? [place(name), ...targets] : [];
}

function ofDeclaration(d, seen) {
  if (ts.isInterfaceDeclaration(d) || ts.isTypeAliasDeclaration(d) || ts.isModuleDeclaration(d)) return [];
  if (!inProject(d)) return [OUTSIDE];
  const name = ts.getNameOfDeclaration(d);
  if (!name) return [];
  if (ts.isClassLike(d)) return [place(name), ...constructors(d)];
  if (ts.isFunctionDeclaration(d) || ts.isFunctionExpression(d) || ts.isMethodDeclaration(d) || ts.isMethodSignature(d))
    return [place(name)];
  if (ts.isParameter(d)) return [VALUE];
  if (ts.isBindingElement(d)) {
    if (isLocal(d)) return [VALUE];
    return ofSymbol(checker.getTypeAtLocation(d.parent).getProperty((d.propertyName ?? name).getText()), seen);
  }
  // In JavaScript an assignment (`this.f = ...`, `A.prototype.f = ...`) declares a member.
  const assignment = [d, d.parent].find(ts.isBinaryExpression);
  const value = bare(assignment ? assignment.right : d.initializer);
  if (value && (ts.isArrowFunction(value) || ts.isFunctionExpression(value))) return [place(name)];
  if (value && ts.isClassExpression(value)) return [place(name), ...constructors(value)];
  const aliased = ts.isShorthandPropertyAssignment(d)
    ? checker.getShorthandAssignmentValueSymbol(d)
    : value && nameToken(value) && checker.getSymbolAtLocation(nameToken(value));
  if (ts.isVariableDeclaration(d) && !isLocal(d)) {
    return value && ts.isCallExpression(value) ? [place(name)] : ofAlias(name, aliased, seen);
  }
  const targets = ts.isObjectLiteralElement(d) || (assignment && !isLocal(d)) ? ofAlias(name, aliased, seen) : [];
  return targets.length ? targets : [VALUE];
}

function specifierOf(n) {
  if (ts.isImportDeclaration(n) || ts.isExportDeclaration(n)) return n.moduleSpecifier;
  if (ts.isExternalModuleReference(n)) return n.expression;
  if (ts.isImportTypeNode(n)) return n.argument.literal;
  if (
    ts.isCallExpression(n) &&
    (n.expression.kind === ts.SyntaxKind.ImportKeyword ||
      (ts.isIdentifier(n.expression) && n.expression.text === "require"))
  )
    return n.arguments[0];
}

function calleeOf(n) {
  if (ts.isCallExpression(n) || ts.isNewExpression(n) || ts.isDecorator(n)) return n.expression;
  if (ts.isTaggedTemplateExpression(n)) return n.tag;
}

const rows = new Set();
for (const file of fileNames) {
  rows.add(`file\t${rel(file)}`);
  const visit = (node) => {
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteralLike(specifier)) {
      const to = ts.resolveModuleName(specifier.text, file, options, ts.sys).resolvedModule?.resolvedFileName;
      if (project.has(to)) rows.add(`import\t${rel(file)}\t${rel(to)}`);
    }
    const token = calleeOf(node) && nameToken(calleeOf(node));
    if (token) {
      let symbol = checker.getSymbolAtLocation(token);
      if (token.kind === ts.SyntaxKind.SuperKeyword) symbol = checker.getTypeAtLocation(token).symbol;
      const targets = ofSymbol(symbol, []);
      const named = targets.filter((t) => t !== VALUE);
      for (const to of targets.some(isPlace) ? named : targets)
        rows.add(`call\t${place(token)}\t${token.getText()}\t${to}`);
    }
    ts.forEachChild(node, visit);
  };
  visit(program.getSourceFile(file));
}
process.stdout.write(`${[...rows].sort().join("\n")}\n`);
