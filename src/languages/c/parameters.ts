import type { Binding, Parameter } from "../contract/facts.ts";
import type { Span } from "../shared/facts-builder.ts";
import { child, type SyntaxNode } from "../shared/syntax.ts";
import { CLASS_KEYS } from "./source/keywords.ts";
import { numberType } from "./standard.ts";
import { type Declarator, declaratorOf, derivedType, hasWord, typeOf } from "./types.ts";
import type { Walker } from "./walker.ts";

export interface ReadParameter extends Parameter {
  /** Its type, spelt alike in a prototype and its definition. A template's parameter is `#`. */
  key: string;
  /** Its type as an id has it. */
  tag: string;
  id?: Span;
}

const LONGEST_TAG = 40;

/** A type's words without its qualifiers, which a prototype and its definition may write differently. */
function spellingOf(w: Walker, type: SyntaxNode | undefined): { written: string; key: string } {
  if (!type) return { written: "", key: "" };
  const words = w.tokens.in(type).map(({ text }) => text);
  const kept = words.filter(
    (word, at) => word !== "::" && words[at + 1] !== "::" && word !== "typename" && !CLASS_KEYS.has(word),
  );
  const join = (parts: string[]): string => parts.join(" ").replace(/ (?!\w)|(?<!\w) /g, "");
  const isOpen = (word: string): boolean =>
    word === "auto" || (w.out.find(w.context.scope, word)?.bindings[0]?.typeParameter ?? false);
  if (/^(primitive_type|sized_type_specifier)$/.test(type.type))
    return { written: join(kept), key: numberType(join(kept), true) };
  const key = join(kept.map((word) => (isOpen(word) ? "#" : word)));
  // `Kind::value` says nothing without its qualifier.
  const written = join(/^(value|type)$/.test(words.at(-1) ?? "") ? words.filter((word) => word !== "typename") : kept);
  return { written: written.slice(0, LONGEST_TAG), key: words.some(isOpen) && !key.includes("#") ? `#${key}` : key };
}

function marksOf({ pointers, arrays, isCallable, function: own }: Declarator): string {
  return isCallable || own ? "(*)" : "*".repeat(pointers + arrays);
}

/** Reads a parameter, and binds it in the scope where the walk stands. */
function readParameter(w: Walker, node: SyntaxNode): ReadParameter {
  const [written, given] = [child(node, "type"), child(node, "default_value")];
  const declarator = declaratorOf(child(node, "declarator"));
  const { name: id, reference, pointers } = declarator;
  const type = derivedType(typeOf(w, written), declarator);
  for (const each of [...declarator.others, given]) w.visit(each);
  const [spelling, marks, isConst] = [spellingOf(w, written), marksOf(declarator), hasWord(w, node, "const")];
  // In an old-style list, `int a, b;` leaves the second name where a type would stand.
  const name = id
    ? w.text(id)
    : w.file.isC && written?.type === "type_identifier" && w.context.isLocal
      ? w.text(written)
      : "";
  const binding: Binding = { name, space: "value", type: id ? type : undefined };
  if (name) w.out.bind(w.context.scope, binding);
  if (!spelling.key.includes("#")) w.holdings.set(binding, { isConst, pointers });
  return {
    name,
    // A template takes any type, and so does nothing to choose among overloads.
    type: spelling.key.includes("#") || w.file.isPlainC ? undefined : type,
    optional: given && true,
    rest: node.type.startsWith("variadic") ? "positional" : undefined,
    key: `${isConst && (marks || reference) ? "const " : ""}${spelling.key}${marks}${reference}`,
    tag: `${spelling.written}${marks}${reference === "&&" ? reference : ""}`,
    id,
  };
}

export function readParameters(w: Walker, list: SyntaxNode | undefined): ReadParameter[] {
  const read = (list?.children ?? [])
    .filter(({ type }) => type.endsWith("parameter_declaration"))
    .map((each) => readParameter(w, each));
  if (list?.tokens.includes("...")) read.push({ name: "...", rest: "positional", key: "...", tag: "..." });
  return read.length === 1 && read[0]?.key === "void" ? [] : read;
}
