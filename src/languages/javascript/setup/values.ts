import { asRecord, asText, type Data } from "../../../model/data.ts";
import { Limit } from "../../../model/limits.ts";
import { folderOf, joinPath } from "../../../model/paths.ts";
import type { Binding, Expr, Facts, Use } from "../../contract/facts.ts";

// A config is code, and is never run. What it plainly states is worked out from its facts, and the rest is undefined.

/** Starts a text that is a path from the repository's root, as what is built on `__dirname` is. */
const ROOTED = "\0/";

/** The file or folder that a config's text names, where a relative one starts from `folder`. */
export function pathIn(value: unknown, folder: string): string | undefined {
  const text = asText(value);
  return text && (text.startsWith(ROOTED) ? joinPath(text.slice(ROOTED.length)) : joinPath(folder, text));
}

/** Whether a text is a path, and not a package's name. */
export const isPath = (text: string): boolean => /^[\0./]/.test(text);

/** A function of another module, or what a call of it gave: `AutoImport({ dirs })`. */
export class ImportedValue {
  constructor(
    readonly specifier: string,
    readonly name?: string,
    readonly args?: unknown[],
  ) {}
}

class Closure {
  constructor(
    readonly declaration: number,
    readonly given: Given,
  ) {}
}

type Given = ReadonlyMap<Binding, unknown>;

const isData = (value: unknown): value is Data => (value as object | undefined)?.constructor === Object;

function merged(values: unknown[]): unknown {
  const given = values.filter((value) => value !== undefined);
  if (given.length > 1 && given.every(Array.isArray)) return given.flat();
  if (given.length < 2 || !given.every(isData)) return given.at(-1);
  const keys = new Set(given.flatMap(Object.keys));
  return Object.fromEntries([...keys].map((key) => [key, merged(given.map((each) => each[key]))]));
}

const STEPS = new Limit(20_000, "steps to read a config", "its aliases and folders may be missed");

/** Reads one config. `exportsOf` gives those of another that it imports, and `root` is where it is run from. */
export class ConfigValues {
  private readonly open = new Set<Expr>();
  private steps = 0;

  constructor(
    private readonly path: string,
    private readonly facts: Facts,
    private readonly root: string,
    private readonly exportsOf: (specifier: string, name?: string) => unknown,
  ) {}

  /** The settings that it exports, also where a function gives them. */
  exported(name = "default"): unknown {
    const { scopes, exports, exportValue } = this.facts;
    const binding = scopes[exports]?.bindings.findLast((each) => each.name === name);
    if (binding) return this.settings(this.held(binding, new Map()));
    const whole = this.settings(this.value(exportValue, new Map()));
    return name === "default" ? whole : asRecord(whole)[name];
  }

  private settings(value: unknown): unknown {
    return value instanceof Closure ? this.apply(value, []) : value;
  }

  private held(binding: Binding, given: Given): unknown {
    if (given.has(binding)) return given.get(binding);
    if (binding.value || binding.declaration === undefined) return this.value(binding.value, given);
    return new Closure(binding.declaration, given);
  }

  private value(expr: Expr | undefined, given: Given): unknown {
    if (!expr || this.open.has(expr) || STEPS.isPassedBy(++this.steps)) return undefined;
    this.open.add(expr);
    const value = this.evaluate(expr, given);
    this.open.delete(expr);
    return value;
  }

  private evaluate(expr: Expr, given: Given): unknown {
    const inner = (part: Expr | undefined): unknown => this.value(part, given);
    switch (expr.is) {
      case "literal":
        return expr.value;
      case "template": {
        const parts = expr.parts.map(inner);
        return parts.every((part) => typeof part === "string") ? parts.join("") : undefined;
      }
      case "list":
        return expr.items.flatMap((item) => (item.is === "element" ? (inner(item.of) ?? []) : [inner(item)]));
      case "object": {
        const { bindings = [], wildcards = [] } = this.facts.scopes[expr.scope] ?? {};
        const entries = [...bindings, ...wildcards]
          .sort((a, b) => (a.at ?? 0) - (b.at ?? 0))
          .flatMap((each): [string, unknown][] =>
            "of" in each
              ? [inner(each.of)].filter(isData).flatMap(Object.entries)
              : [[each.name, this.held(each, given)]],
          );
        return Object.fromEntries(entries);
      }
      case "either":
        return this.agreed(expr.of.map(inner));
      case "typed":
      case "awaited":
      case "promise":
        return inner(expr.of);
      case "declaration":
        return new Closure(expr.declaration, given);
      case "import": {
        const specifier = this.facts.imports[expr.import]?.specifier ?? "";
        return this.exportsOf(specifier, expr.name) ?? new ImportedValue(specifier, expr.name);
      }
      case "name":
        return this.named(expr, given);
      case "member":
        return this.member(inner(expr.of), expr.name);
      case "result":
        return this.result(this.facts.uses[expr.use] as Use, given);
      default:
        return undefined;
    }
  }

  /** Of a condition's branches, settings add up; but two texts that differ state nothing. */
  private agreed(values: unknown[]): unknown {
    return new Set(values.filter((each) => typeof each === "string")).size > 1 ? undefined : merged(values);
  }

  private named({ name, scope: start }: Extract<Expr, { is: "name" }>, given: Given): unknown {
    for (let scope = this.facts.scopes[start]; scope; scope = this.facts.scopes[scope.parent ?? -1]) {
      const found = scope.bindings.filter((each) => each.name === name && each.space !== "type");
      if (found.length > 0) return this.agreed(found.map((each) => this.held(each, given)));
    }
    const [file, folder] = [ROOTED + this.path, ROOTED + folderOf(this.path)];
    if (name === "import.meta") return { url: file, filename: file, dirname: folder, dir: folder };
    return name === "__dirname" ? folder : name === "__filename" ? file : new ImportedValue("", name);
  }

  private member(of: unknown, name: string): unknown {
    if (of instanceof ImportedValue) return of.args ? undefined : new ImportedValue(of.specifier, name);
    if (typeof of === "string") return /^(pathname|href)$/.test(name) ? of : undefined;
    return isData(of) && Object.hasOwn(of, name) ? of[name] : undefined;
  }

  private apply({ declaration, given }: Closure, args: unknown[]): unknown {
    const { parameters = [], scope = -1, returned = [] } = this.facts.declarations[declaration] ?? {};
    const inside = new Map(given);
    for (const binding of this.facts.scopes[scope]?.bindings ?? []) {
      const position = parameters.findIndex(({ name }) => name === binding.name);
      if (position >= 0) inside.set(binding, parameters[position]?.rest ? args.slice(position) : args[position]);
    }
    return this.agreed(returned.map((each) => this.value(each, inside)));
  }

  private result(use: Use, given: Given): unknown {
    const callee = this.value(use.target, given);
    const args = (use.args ?? []).flatMap(({ value, spread }) =>
      spread ? this.value(value, given) : [this.value(value, given)],
    );
    if (callee instanceof Closure) return this.apply(callee, args);
    const name = callee instanceof ImportedValue && callee.name !== "default" ? (callee.name ?? use.name) : use.name;
    if (/^(define\w*(Config|Project|Workspace)|with[A-Z]\w*|createJestConfig)$/.test(name))
      return this.settings(args[0]);
    if (/^(merge|mergeConfig)$/.test(name)) return merged(args.map((each) => this.settings(each)));
    if (!(callee instanceof ImportedValue)) return undefined;
    const isOfNode = /^((node:)?(path|url|process)(\/posix)?|pathe|)$/.test(callee.specifier);
    return isOfNode ? this.pathResult(name, args) : new ImportedValue(callee.specifier, callee.name, args);
  }

  private pathResult(name: string, args: unknown[]): string | undefined {
    if (!args.every((each) => typeof each === "string")) return undefined;
    const [first = "", second] = args;
    const rooted = (path: string | undefined): string => ROOTED + (path ?? "");
    if (name === "cwd") return rooted(this.root);
    if (name === "resolve") return rooted(args.reduce((folder, part) => pathIn(part, folder) ?? folder, this.root));
    if (name === "join") return args.join("/");
    if (name === "dirname") return rooted(folderOf(pathIn(first, this.root) ?? ""));
    if (name === "URL" && second?.startsWith(ROOTED))
      return rooted(pathIn(first, folderOf(pathIn(second, "") ?? ""))) + (first.endsWith("/") ? "/" : "");
    return /^(fileURLToPath|normalize)$/.test(name) ? first : undefined;
  }
}
