import type { TypeExpr } from "../contract/facts.ts";
import { typeOf, UNKNOWN_TYPE } from "./type-nodes.ts";
import type { Walker } from "./walker.ts";

// In JavaScript, JSDoc stands in for annotations, as it does for the TypeScript checker.

interface Tag {
  tag: string;
  type?: string;
  name: string;
}

function tagsIn(comment: string): Tag[] {
  const text = comment.replace(/^[ \t]*\*/gm, "");
  return [...text.matchAll(/@(param|arg|returns?|type|typedef|template|prop|property)\b\s*/g)].map((match) => {
    const start = match.index + match[0].length;
    let end = start;
    if (text[start] === "{") {
      for (let depth = 0; end < text.length && (end === start || depth > 0); end++)
        depth += text[end] === "{" ? 1 : text[end] === "}" ? -1 : 0;
    }
    const name = /^\s*\[?([\p{L}\p{N}_$.]+)/u.exec(text.slice(end, end + 200))?.[1] ?? "";
    return { tag: match[1] as string, type: end > start ? text.slice(start + 1, end - 1) : undefined, name };
  });
}

const CLOSURE_NAMES = new Map([
  ["String", "string"],
  ["Number", "number"],
  ["Boolean", "boolean"],
  ["Object", "any"],
  ["object", "any"],
]);

function parseType(w: Walker, written: string): TypeExpr {
  const text = written
    .trim()
    .replace(/^\.\.\.|=$/g, "")
    .replace(/\.</g, "<")
    .replace(/(^|[<,|(\s])[?!](?=\w)/g, "$1")
    .replace(/\*/g, "any");
  const plain = CLOSURE_NAMES.get(text) ?? text;
  if (/^(string|number|boolean)$/.test(plain)) return { is: "builtin" };
  if (/^[A-Z]\w*$/.test(plain)) return { is: "named", name: w.name(plain) };
  const [statement] = w.script.parser.attempt(`type T = ${plain}`, "ts").program.body;
  if (statement?.type !== "TSTypeAliasDeclaration") return UNKNOWN_TYPE;
  w.inComment = true;
  const type = typeOf(w, statement.typeAnnotation);
  w.inComment = false;
  return type;
}

/** The types that one JSDoc block gives. They are read when asked for, in the scope of that moment. */
export class DocTypes {
  private constructor(
    private readonly w: Walker,
    private readonly tags: Tag[],
  ) {}

  static at(w: Walker, offset: number): DocTypes | undefined {
    const comment = w.script.typescript ? undefined : w.script.comments.tagsAt(offset);
    return comment?.includes("@") ? new DocTypes(w, tagsIn(comment)) : undefined;
  }

  private first(matches: (tag: Tag) => boolean): TypeExpr | undefined {
    const type = this.tags.find(matches)?.type;
    return type ? parseType(this.w, type) : undefined;
  }

  parameter(name: string): TypeExpr | undefined {
    return this.first((each) => (each.tag === "param" || each.tag === "arg") && each.name === name);
  }

  result(): TypeExpr | undefined {
    return this.first((each) => each.tag.startsWith("return"));
  }

  type(): TypeExpr | undefined {
    return this.first((each) => each.tag === "type");
  }

  typeParameters(): string[] {
    return this.tags.flatMap((each) => (each.tag === "template" ? each.name : []));
  }
}

/** Binds the file's `@typedef` and `@import` names. */
export function bindDocDeclarations(w: Walker): void {
  for (const { value, type: kind } of w.script.comments.all) {
    if (kind !== "Block" || !value.startsWith("*")) continue;
    if (value.includes("@typedef")) bindTypedefs(w, tagsIn(value));
    for (const [, names = "", specifier = ""] of value.matchAll(/@import\s*\{([^}]*)\}\s*from\s*["']([^"']+)/g)) {
      const index = w.out.import({ specifier, timing: "type", silent: true }, 0);
      for (const [, name = "", local = name] of names.matchAll(/([\w$]+)(?:\s+as\s+([\w$]+))?/g)) {
        w.out.bind(0, { name: local, space: "type", alias: true, value: { is: "import", import: index, name } });
      }
    }
  }
}

function bindTypedefs(w: Walker, tags: Tag[]): void {
  let properties: number | undefined;
  for (const { tag, type: written, name } of tags) {
    if (tag.startsWith("prop") && written && properties !== undefined)
      w.out.bind(properties, { name, type: parseType(w, written) });
    if (tag !== "typedef" || !name) continue;
    properties = /^object$/i.test(written ?? "object") ? w.out.scope("block") : undefined;
    const type: TypeExpr = properties === undefined ? parseType(w, written ?? "") : { is: "object", scope: properties };
    w.out.bind(0, { name, space: "type", declaration: w.out.declare({ name, kind: "type", type }) });
    // Other files reach a typedef through `import("./file").Name`.
    w.out.bind(w.out.facts.exports, { name, space: "type", alias: true, value: w.name(name) });
  }
}
