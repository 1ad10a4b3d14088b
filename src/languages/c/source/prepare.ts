import { by, once } from "../../../model/collections.ts";
import { blankRanges } from "../../shared/lines.ts";
import type { Parse, SyntaxTree } from "../../shared/syntax.ts";
import { isSource } from "../files.ts";
import { type Conditions, readConditions } from "./conditions.ts";
import { DeclarationRepairs } from "./declarations.ts";
import { MaskedSource, type SkippedTokens } from "./masked-source.ts";
import { parseMasked } from "./recovery.ts";
import { type Scanned, scan, type Token } from "./tokens.ts";

/** A file, with what the preprocessor would deal with set apart from what the grammar can read. */
export interface Prepared extends Scanned {
  source: string;
  /** The source, with comments blanked. */
  text: string;
  tree: SyntaxTree;
  conditions: Conditions;
  /** In the order of the file. */
  skipped: SkippedTokens[];
  /** It is a `.c` file, which no C++ compiler reads. */
  isPlainC: boolean;
  /** It is a `.c` file, or a header that uses no C++ syntax. */
  isC: boolean;
  isHeader: boolean;
  /** The names that the file shows to be those of classes, and of namespaces. */
  scopeNames(): Record<"classes" | "namespaces", Set<string>>;
}

function hasCpp(tokens: Token[]): boolean {
  return tokens.some(({ text }, at) => {
    const [next, second] = [tokens[at + 1], tokens[at + 2]?.text ?? ""];
    if (text === "::") return tokens[at - 1]?.kind === "word" && next?.kind === "word";
    if (text === "template") return next?.text === "<";
    if (text === "namespace") return next?.text === "{" || (next?.kind === "word" && /^([{;=]|::)$/.test(second));
    if (/^(public|private|protected)$/.test(text)) return next?.text === ":" && tokens[at + 2]?.kind !== "number";
    if (text === "operator") return /^(==|=|<<?|\[|bool)$/.test(next?.text ?? "") && /^[(\]]$/.test(second);
    return /^(class|virtual|using|explicit|constexpr)$/.test(text) && next?.kind === "word";
  });
}

function scopeNamesIn(tokens: Token[]): ReturnType<Prepared["scopeNames"]> {
  const [classes, namespaces] = [new Set<string>(), new Set(["std"])];
  const textAt = (at: number): string => tokens[at]?.text ?? "";
  for (const [at, { text }] of tokens.entries()) {
    if (/^(class|struct|union)$/.test(text)) classes.add(textAt(at + 1));
    else if (text === "::" && (textAt(at + 1) === "~" || textAt(at + 1) === textAt(at - 1)))
      classes.add(textAt(at - 1));
    else if (text === "namespace")
      for (let step = at + 1; tokens[step]?.kind === "word"; step += 2) {
        namespaces.add(textAt(step));
        if (textAt(step + 1) !== "::") break;
      }
  }
  return { classes, namespaces };
}

export function prepare(parse: Parse, source: string, extension: string): Prepared {
  const scanned = scan(source);
  const [isPlainC, isHeader] = [extension === ".c", !isSource(`file${extension}`)];
  const conditions = readConditions(scanned, isPlainC, isHeader, source.length);
  const isC = isPlainC || (extension === ".h" && !hasCpp(conditions.kept));
  const masked = new MaskedSource(conditions.kept, source, isC);
  const repairs = new DeclarationRepairs(masked);
  repairs.all(0, masked.tokens.length);
  const tree = parseMasked(parse, masked, repairs.extents);
  const tests = scanned.directives
    .filter(({ name }) => /^(el)?if/.test(name))
    .map(({ tokens }): SkippedTokens => ({ tokens, role: "condition" }));
  const skipped = [
    ...masked.skipped,
    ...tests,
    ...conditions.setAside.map((tokens): SkippedTokens => ({ tokens, role: "code" })),
  ]
    .filter(({ tokens }) => tokens.length > 0)
    .sort(
      by(
        ({ tokens }) => tokens[0]?.start ?? 0,
        ({ tokens }) => -tokens.length,
      ),
    );
  return {
    ...scanned,
    source,
    scopeNames: once(() => scopeNamesIn(conditions.kept)),
    text: blankRanges(source, scanned.comments),
    tree,
    conditions,
    skipped,
    isPlainC,
    isC,
    isHeader,
  };
}
