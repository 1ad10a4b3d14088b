// Answer key for Rust from `rust-analyzer lsif` (resolution) and `rust-analyzer parse` (syntax).
// Usage: RUST_SRC_PATH=<sysroot>/library node rust.mjs CORPUS_DIR [DIR_OF_DEPENDENCY_CRATES] [EXTRA_CFG...] > key.tsv
// Nothing is built: no build scripts, no proc macros. LSIF_FILE, if set, keeps the index between runs.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { fileURLToPath } from "node:url";

const [corpus, vendor, ...extraCfg] = process.argv.slice(2);
const root = fs.realpathSync(corpus);
const tmp = fs.mkdtempSync(path.join(os.tmpdir(), "oracle-"));
const run = (cmd, args, options) => execFileSync(cmd, args, { maxBuffer: 1 << 30, encoding: "utf8", ...options });

// 1. The crate graph: all features for the corpus, default and requested ones for its dependencies.
function crateGraph() {
  const read = (manifest) =>
    JSON.parse(
      run("cargo", ["metadata", "--no-deps", "--offline", "--format-version=1", "--manifest-path", manifest]),
    ).packages.find((p) => p.manifest_path === manifest);
  const packages = new Map(),
    crates = [];
  const own = fs
    .readdirSync(root, { recursive: true })
    .filter((f) => path.basename(f) === "Cargo.toml")
    .sort()
    .map((f) => read(path.join(root, f)));
  for (const p of own) packages.set(p.name, { ...p, own: true, on: new Set(Object.keys(p.features)) });
  const isLib = (t) => t.kind.some((k) => k.endsWith("lib"));
  function load(name, features) {
    if (!packages.has(name)) {
      const dir =
        vendor &&
        fs
          .readdirSync(vendor)
          .sort()
          .find((d) => d.replace(/-\d+\.\d+\.\d.*$/, "") === name);
      if (!dir) return;
      packages.set(name, { ...read(path.resolve(vendor, dir, "Cargo.toml")), on: new Set() });
    }
    const p = packages.get(name);
    const enable = (f) => {
      if (!p.on.has(f)) {
        p.on.add(f);
        p.features[f]?.forEach(enable);
      }
    };
    features.forEach(enable);
    if (p.crate || !p.targets.some(isLib)) return p.crate;
    return add(p, p.targets.find(isLib));
  }
  function add(p, target) {
    const crate = {
      index: crates.length,
      p,
      display_name: target.name,
      root_module: target.src_path,
      edition: target.edition,
      is_workspace_member: !!p.own,
      deps: [],
    };
    crates.push(crate);
    if (isLib(target)) p.crate = crate;
    const wanted = p.dependencies.filter(
      (d) => (!d.kind || (d.kind === "dev" && !isLib(target))) && (p.own || !d.optional),
    );
    for (const d of isLib(target) ? wanted : [...wanted, { name: p.name, features: [] }]) {
      const forwarded = [...p.on]
        .flatMap((f) => p.features[f] ?? [])
        .map((f) => f.split(/\??\//))
        .filter(([dep, f]) => f && dep === (d.rename ?? d.name));
      const dep = load(d.name, [
        ...d.features,
        ...forwarded.map(([, f]) => f),
        ...(d.uses_default_features ? ["default"] : []),
      ]);
      if (dep) crate.deps.push({ crate: dep.index, name: (d.rename ?? dep.display_name).replaceAll("-", "_") });
    }
    return crate;
  }
  for (const { name, targets } of own) {
    load(name, []);
    for (const t of targets) if (!isLib(t) && fs.existsSync(t.src_path)) add(packages.get(name), t);
  }
  return crates.map(({ p, index, ...crate }) => ({
    ...crate,
    source: { include_dirs: [p.own ? root : path.dirname(p.manifest_path)], exclude_dirs: [] },
    cfg: [...[...p.on].map((f) => `feature="${f}"`), ...(p.own ? extraCfg : [])],
  }));
}
const lsif = process.env.LSIF_FILE ?? path.join(tmp, "index.lsif");
if (!fs.existsSync(lsif)) {
  const sysroot = run("rustc", ["--print", "sysroot"]).trim();
  const sysroot_src = process.env.RUST_SRC_PATH; // spelled out, because cargo cannot resolve the standard library offline
  const sysroot_project = {
    crates: ["core", "alloc", "std"].map((name, i, names) => ({
      display_name: name,
      root_module: path.join(sysroot_src, name, "src/lib.rs"),
      edition: "2024",
      is_workspace_member: false,
      source: { include_dirs: [sysroot_src], exclude_dirs: [] },
      deps: names.slice(0, i).map((name, crate) => ({ crate, name })),
    })),
  };
  fs.writeFileSync(
    path.join(tmp, "rust-project.json"),
    JSON.stringify({ sysroot, sysroot_src, sysroot_project, crates: crateGraph() }),
  );
  run("rust-analyzer", ["lsif", tmp], { stdio: ["ignore", fs.openSync(lsif, "w"), "inherit"] });
}

// 2. The index: for each file, "line:column" -> the symbol { file, line, column, kind } used there.
const vertices = new Map(),
  uses = new Map();
function kindOf(hover) {
  const blocks = [...hover.split("\n---")[0].matchAll(/```rust\n([\s\S]*?)\n```/g)].map((m) => m[1]);
  const text = (blocks[1] ?? blocks[0] ?? "").replace(/^(\/\/.*\n|#\[.*\n)+/, "").replace(/^pub(\([^)]*\))? /, "");
  if (/^(pub(\([^)]*\))? )?((const|async|unsafe|extern( "[^"]*")?) )*fn /m.test(text)) return "fn";
  if (/^(mod|extern crate) /.test(text)) return "mod";
  if (/^(macro_rules!|macro) /.test(text)) return "macro";
  if (/^(struct|union) /.test(text)) return "struct";
  if (/^(enum|(unsafe )?trait|type|const|static|impl)\b/.test(text)) return "item";
  if (/^Self\b/.test(text)) return "self";
  return /^(let |(mut |ref )*\w+: )/.test(text) ? "variable" : "variant";
}
for await (const line of readline.createInterface({ input: fs.createReadStream(lsif) })) {
  const o = JSON.parse(line),
    from = vertices.get(o.outV),
    to = vertices.get(o.inV);
  if (o.label === "document") vertices.set(o.id, { file: path.relative(root, fileURLToPath(o.uri)) });
  else if (o.label === "hoverResult") vertices.set(o.id, { kind: kindOf(o.result.contents.value) });
  else if (o.type === "vertex") vertices.set(o.id, o);
  else if (o.label === "next") from.symbol = to;
  else if (o.label === "textDocument/hover") from.kind = to.kind;
  else if (o.label === "textDocument/definition") Object.assign(from, to.site);
  else if (o.label === "item" && from.label === "definitionResult") {
    const { start } = vertices.get(o.inVs[0]);
    from.site = { file: vertices.get(o.document).file, line: start.line + 1, column: start.character };
  } else if (o.label === "contains" && !from.file.startsWith(".."))
    for (const r of o.inVs.map((id) => vertices.get(id)))
      if (r.symbol && r.start.line === r.end.line)
        uses.set(
          from.file,
          (uses.get(from.file) ?? new Map()).set(`${r.start.line + 1}:${r.start.character}`, r.symbol),
        );
}

// 3. The tokens of each file, with the syntax nodes around them (innermost first). One parse for all: `mod _N_ {file}`.
const files = new Map([...uses.keys()].map((file) => [file, []]));
{
  const names = [...files.keys()],
    stack = [];
  const source = Buffer.from(
    names.map((f, n) => `mod _${n}_ {\n${fs.readFileSync(path.join(root, f), "utf8")}\n}\n`).join(""),
  );
  let file,
    tokens = [],
    line = 0,
    column = 0;
  for (const [, indent, kind, start, end, leaf] of run("rust-analyzer", ["parse"], { input: source }).matchAll(
    /^( *)(\w+)@(\d+)\.\.(\d+)( ".*)?$/gm,
  )) {
    stack.length = indent.length / 2;
    if (!leaf) {
      stack.push(kind);
      continue;
    }
    const text = source.toString("utf8", +start, +end),
      parts = text.split("\n");
    if (stack.length === 3 && stack[2] === "NAME") {
      file = names[text.slice(1, -1)];
      [tokens, line] = [files.get(file), 0];
    } else if (kind === "COLON" && tokens.at(-1).text === ":" && tokens.at(-1).end === start) tokens.at(-1).text = "::";
    else if (kind !== "WHITESPACE" && kind !== "COMMENT")
      tokens.push({
        kind,
        text,
        line,
        column,
        end,
        up: stack.slice(-6).reverse(),
        symbol: uses.get(file)?.get(`${line}:${column}`),
      });
    line += parts.length - 1;
    column = (parts.length > 1 ? 0 : column) + parts.at(-1).length;
  }
}
const rows = new Set(),
  row = (...cells) => rows.add(cells.join("\t"));
const put = (map, key, value) => map.set(key, (map.get(key) ?? new Set()).add(value));
const declaredIn = new Map(),
  exportedBy = new Map(),
  written = new Set();
for (const [file, tokens] of files) {
  put(declaredIn, path.basename(file.replace(/\/mod\.rs$/, ""), ".rs"), file);
  let exporting = false;
  tokens.forEach((t, i) => {
    const before = tokens[i - 1]?.text;
    if (/^(fn|struct|union|enum|trait|type|const|static|mod)$/.test(before) || tokens[i - 2]?.text === "macro_rules") {
      put(declaredIn, t.text, file);
      written.add(`${file}:${t.line}:${t.column}`);
    }
    if (t.text === "use" || t.text === ";") exporting = t.text === "use" && (before === "pub" || before === ")");
    else if (exporting && files.has(t.symbol?.file) && (tokens[i + 1].text !== "::" || tokens[i + 2].text === "*"))
      put(exportedBy, t.symbol, file);
  });
}

// 4. The rows.
function afterTurbofish(tokens, i) {
  if (tokens[i]?.text !== "::" || tokens[i + 1].text !== "<") return i;
  for (let depth = 0, j = i + 1; j < tokens.length; j++) {
    depth += tokens[j].text === "<" ? 1 : tokens[j].text === ">" && tokens[j - 1].text !== "-" ? -1 : 0;
    if (!depth) return j + 1;
  }
}
for (const [file, tokens] of files) {
  row("file", file);
  const depend = (kind, to) => to !== file && files.has(to) && row(kind, file, to);
  let inUse = false,
    usePath;
  tokens.forEach((t, i) => {
    const s = t.symbol,
      at = (n) => tokens[i + n]?.text;
    if (t.text === "use" || t.text === ";") [inUse, usePath] = [t.text === "use", at(1)];
    if (
      !/^(IDENT|SELF_KW|SUPER_KW|CRATE_KW)$/.test(t.kind) ||
      t.up.includes("VISIBILITY") ||
      (at(-1) === "(" && at(-2) === "pub")
    )
      return;
    if (!s) {
      // cfg'd-out code or a macro_rules body: the toolchain is silent, so any file declaring that name is defensible
      let head = i;
      while (tokens[head - 1].text === "::") head -= 2;
      const outside =
        /^(std|core|alloc)$/.test(inUse ? usePath : tokens[head].text) || (at(-1) === "::" && /^[A-Z>]/.test(at(-2)));
      if (!outside && (inUse || at(-1) === "::" || at(1) === "::" || at(-1) === "mod"))
        for (const to of declaredIn.get(t.text) ?? []) depend("import-ok", to);
      return;
    }
    if (!s.file) return;
    const member =
      (at(-1) === "." && at(-2) !== ".") || (at(-1) === "::" && !inUse && tokens[i - 2].symbol?.kind !== "mod");
    const required =
      s.kind === "mod"
        ? at(1) !== "::" || at(2) === "*"
        : s.kind === "macro"
          ? inUse || at(-1) === "::"
          : !member &&
            !["variable", "self"].includes(s.kind) &&
            !["fn", "type", "const"].includes(at(-1)) &&
            !(at(1) === "=" && /^(<|,)$/.test(at(-1))) &&
            (s.kind !== "variant" || inUse);
    depend(required ? "import" : "import-ok", s.file);
    if (required) for (const to of exportedBy.get(s) ?? []) depend("import-ok", to);

    const applied = tokens[afterTurbofish(tokens, i + 1)]?.text === "(" && at(-1) !== "fn";
    const built = /^NAME_REF PATH_SEGMENT PATH (PATH_EXPR CALL_EXPR|RECORD_EXPR)/.test(t.up.join(" "));
    const callback =
      s.kind === "variable" &&
      t.kind === "IDENT" &&
      (applied ? at(-1) !== "." : at(-1) !== "(" && at(1) === ")" && at(2) === "(" && t.up[1] === "FIELD_EXPR");
    if (callback) row("call", file, t.line, t.text, "?", "?");
    else if (s.kind === "fn" ? applied : built && (s.kind === "struct" || s.kind === "variant")) {
      if (s.file.startsWith("..")) row("call", file, t.line, t.text, "-", "-");
      else if (written.has(`${s.file}:${s.line}:${s.column}`)) row("call", file, t.line, t.text, s.file, s.line);
    }
  });
}
fs.rmSync(tmp, { recursive: true });
console.log(
  [...rows]
    .filter((r) => !(r.startsWith("import-ok\t") && rows.has(`import${r.slice(9)}`)))
    .sort()
    .join("\n"),
);
