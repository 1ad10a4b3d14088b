import { folderOf, foldersAbove } from "../../../model/paths.ts";
import { closesAll, SINGLE_QUOTED } from "../../../model/syntax-checks.ts";
import type { ManifestReader } from "../../shared/manifests.ts";
import { absolute, type BuildFacts, foldersInFlags, placed, UNSET } from "./build.ts";

const [LONG_TEXT, COMMENT] = [/'''[\s\S]*?'''/, /#.*/];
const TOKEN = new RegExp(
  `${[LONG_TEXT, SINGLE_QUOTED, COMMENT].map(({ source }) => source).join("|")}|[\\w.]+|\\+?=+|\\S`,
  "g",
);
const isWhole = closesAll([LONG_TEXT, SINGLE_QUOTED, COMMENT], /['()[\]]/);

/** Bounds on nesting and on the number of values, which no real build reaches. */
const [DEEPEST, MOST_VALUES] = [20, 2000];

/** The texts that expressions plainly give: literals, lists, variables and joined paths. */
class Texts {
  /** Where the last expression ended. */
  at = 0;

  constructor(
    private readonly tokens: string[],
    private readonly variables: Map<string, string[]>,
  ) {}

  from(start: number, depth = 0): string[] {
    this.at = start;
    let texts = this.operand(depth);
    for (let mark = this.tokens[this.at]; mark === "/" || mark === "+"; mark = this.tokens[this.at]) {
      this.at++;
      const right = this.operand(depth);
      texts =
        mark === "/" ? texts.map((left) => `${left}/${right[0] ?? UNSET}`) : [...texts, ...right].slice(0, MOST_VALUES);
    }
    return texts;
  }

  /** The positional arguments in the brackets that open at a place. */
  list(open: number, depth = 0): string[] {
    const texts: string[] = [];
    for (this.at = open + 1; this.at < this.tokens.length && !/^[)\]]$/.test(this.tokens[this.at] ?? ""); ) {
      const isKeyword = this.tokens[this.at + 1] === ":";
      const found = this.from(this.at + (isKeyword ? 2 : 0), depth + 1);
      if (!isKeyword && texts.length < MOST_VALUES) texts.push(...found);
      if (this.tokens[this.at] === ",") this.at++;
    }
    this.at++;
    return texts;
  }

  private operand(depth: number): string[] {
    const token = this.tokens[this.at++] ?? "";
    if (depth > DEEPEST) return [UNSET];
    if (token.startsWith("'")) return [token.slice(1, -1)];
    if (token === "[" || token === "(") return this.list(this.at - 1, depth);
    if (this.tokens[this.at] !== "(") return this.variables.get(token) ?? [UNSET];
    const args = this.list(this.at, depth);
    if (token === "join_paths") return [args.join("/")];
    return token === "files" ? args : (this.variables.get(`${token}()`) ?? [UNSET]);
  }
}

export function readMeson(reader: ManifestReader, build: BuildFacts): void {
  // Meson's variables are shared by a project's folders.
  const variables = new Map<string, string[]>();
  for (const manifest of reader
    .named(/^meson\.build$/)
    .sort((a, b) => foldersAbove(a).length - foldersAbove(b).length)) {
    const scope = folderOf(manifest);
    const tokens = (reader.text(manifest, isWhole).match(TOKEN) ?? []).filter((token) => !token.startsWith("#"));
    const texts = new Texts(tokens, variables);
    const pathsOf = (list: string[]): string[] => list.flatMap((each) => placed(each, scope) ?? []);
    let branches = 0;
    // Any target in the project may be given this object, so its folders apply everywhere.
    const search = (list: string[]): void =>
      void build.searchPaths.push(
        ...pathsOf(list).map((folder) => ({ folder, scope, isPublic: true, isConditional: branches > 0 })),
      );
    variables.set("meson.current_source_dir()", [absolute(scope)]);
    for (const [at, token] of tokens.entries()) {
      const next = tokens[at + 1];
      branches += Number(token === "if") - Number(token === "endif");
      if (next === "=" || next === "+=")
        variables.set(
          token,
          [...(next === "+=" ? (variables.get(token) ?? []) : []), ...texts.from(at + 2)].slice(0, MOST_VALUES),
        );
      else if (token === "include_directories") search(next === "(" ? texts.list(at + 1) : texts.from(at + 2));
      else if (token.startsWith("'-I")) search(foldersInFlags([token.slice(1, -1)]));
      else if (next !== "(") continue;
      else if (token === "project") {
        const [name] = texts.list(at + 1);
        for (const each of ["source_root", "project_source_root"]) variables.set(`meson.${each}()`, [absolute(scope)]);
        if (!build.projects.some(({ folder }) => folder === scope))
          build.projects.push({
            manifest,
            folder: scope,
            family: "c",
            name: name === UNSET ? undefined : name,
            dependencies: [],
          });
      } else if (token === "dependency") {
        const [name = UNSET] = texts.list(at + 1);
        const { dependencies } =
          build.projects.findLast(
            (each) => each.manifest.endsWith("meson.build") && [scope, ...foldersAbove(scope)].includes(each.folder),
          ) ?? {};
        if (name && !name.includes(UNSET) && !dependencies?.includes(name)) dependencies?.push(name);
      } else if (/^(executable|(static_|shared_)?library|both_libraries|shared_module)$/.test(token)) {
        const [name = UNSET, ...files] = texts.list(at + 1);
        const sources = new Set(pathsOf(files));
        // Meson adds a target's own folder to its search path.
        build.searchPaths.push({ folder: scope, scope, sources });
        if (token !== "executable") build.offersLibrary = true;
        else if (!name.includes(UNSET)) build.executables.push({ name, sources, manifest });
      }
    }
  }
}
